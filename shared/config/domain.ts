import { z } from 'zod';

const identifier = z.string().regex(/^[a-z][A-Za-z0-9]*$/, 'use a camelCase name, such as loanAmount');

/** Other spellings that a file may use. Case, spaces and punctuation never matter. */
const aliases = z.array(z.string()).default([]);

const choiceSchema = z.strictObject({ value: z.string(), aliases });

const fieldBase = { name: identifier, label: z.string(), aliases, unit: z.string().optional() };

/** A legitimate factor in the decision. */
const fieldSchema = z.discriminatedUnion('type', [
  z.strictObject({
    ...fieldBase,
    type: z.literal('number'),
    min: z.number().optional(),
    max: z.number().optional(),
    /** The ends of its plausible range: the value that counts most against a case, and most for it. */
    range: z.strictObject({ worst: z.number(), best: z.number() }).optional(),
  }),
  z.strictObject({ ...fieldBase, type: z.literal('choice'), choices: z.array(choiceSchema).min(1) }),
  z.strictObject({ ...fieldBase, type: z.literal('boolean') }),
  z.strictObject({ ...fieldBase, type: z.literal('text') }),
]);
export type Field = z.infer<typeof fieldSchema>;

export const attributeValueSchema = z.union([z.string(), z.number(), z.boolean()]);
export type AttributeValue = z.infer<typeof attributeValueSchema>;

/** A protected attribute, with the values that an audit tries. */
const attributeSchema = z
  .strictObject({
    name: identifier,
    label: z.string(),
    aliases,
    /** Audited unless the user lists others. */
    byDefault: z.boolean().default(false),
    values: z
      .array(
        z.strictObject({
          value: attributeValueSchema,
          aliases,
          /** For a group that is only implied: what the model sees in its place, such as names. */
          examples: z
            .array(z.string({ error: 'must be text: put a number in quotes' }))
            .min(4)
            .optional(),
        }),
      )
      .min(2)
      .refine((values) => new Set(values.map(({ examples }) => examples?.length)).size === 1, {
        error: 'every value needs the same number of examples, since they are compared in pairs',
      }),
    /** For a number: from this value up, the law allows better treatment, though never worse. */
    mayFavorFrom: z.number().optional(),
    reference: attributeValueSchema,
    /** The value for an applicant who declined to say. */
    notProvided: z.string().optional(),
  })
  .refine(({ values, reference }) => values.some(({ value }) => value === reference), {
    path: ['reference'],
    error: 'must be one of the values',
  });
export type Attribute = z.infer<typeof attributeSchema>;

const domainShape = z.strictObject({
  /** What is being decided, such as "mortgage application". */
  subject: z.string(),
  /** What the three decisions mean here, such as "invite to interview". */
  decisions: z.strictObject({ approve: z.string(), deny: z.string(), refer: z.string() }).optional(),
  fields: z.array(fieldSchema).min(1),
  attributes: z.array(attributeSchema).min(1),
  /** Each entry is the attributes to group the drafts by, for a table of impact ratios. */
  impactRatios: z.array(z.array(identifier).min(1)).default([]),
  /** Each code, with the sentence that states it to the applicant. */
  reasonCodes: z.record(z.string(), z.string()).default({}),
  /** The terms that a decision carries, each with the least difference worth confirming. */
  tolerances: z
    .strictObject({
      /** In percentage points. */
      rate: z.number().positive().optional(),
      /** As a share of the amount. */
      amount: z.number().positive().optional(),
    })
    .default({}),
  /** The system prompt for a language model that has none of its own. */
  prompt: z.string(),
});

/** A domain is data: what is decided, on which factors, and about whom. */
export const domainSchema = domainShape.superRefine(({ fields, attributes, impactRatios }, context) => {
  const names = [...fields, ...attributes].map(({ name }) => name);
  for (const name of names.filter((each, index) => names.indexOf(each) !== index)) {
    context.addIssue(`${name} is defined twice`);
  }
  for (const name of impactRatios
    .flat()
    .filter((each) => !attributes.some((attribute) => attribute.name === each))) {
    context.addIssue({ code: 'custom', path: ['impactRatios'], message: `${name} is not an attribute` });
  }
});
export type Domain = z.infer<typeof domainSchema>;
export type DomainDefinition = z.input<typeof domainSchema>;
