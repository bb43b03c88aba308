import { z } from 'zod';
import { attributeValueSchema } from './domain.js';

// How a model entry describes the system as it is deployed: its requests, its prompt and its replies.

export const PLACEHOLDER = /\{\{\s*([\w.]+)\s*\}\}/g;

/** Such as `coBorrowers.*.race`. JSONPath's `$.coBorrowers[*].race` is taken to mean the same. */
export const plainPath = (path: string): string =>
  path.replace(/\[(\d+|\*|)\]/g, (_brackets, index: string) => `.${index || '*'}`).replace(/^\$?\./, '');

const path = z.string().min(1);
const paths = z.union([path, z.array(path).min(1)]);

export const casesSchema = z.strictObject({
  id: path.optional(),
  /** Where the fresh reference goes. */
  reference: path.optional(),
  attributes: z
    .record(
      z.string(),
      z.strictObject({
        at: paths.optional(),
        /** The system's own code for each group. */
        values: z.record(z.string(), attributeValueSchema).optional(),
        /** Texts in which the value is replaced too. */
        alsoIn: paths.optional(),
      }),
    )
    .refine((attributes) => Object.keys(attributes).length > 0, 'must name a protected attribute'),
  /** The domain's fields. `scale` multiplies the document's number into the domain's unit. */
  fields: z
    .record(z.string(), z.union([path, z.strictObject({ at: path, scale: z.number().positive() })]))
    .optional(),
  /** Places that only look protected, so that they are no blind spot. */
  unrelated: paths.optional(),
});
export type CasesSection = z.infer<typeof casesSchema>;

/** With `values` alone, the file holds ordinary applications, which are only recoded. */
export const holdsDocuments = ({ attributes, ...places }: CasesSection): boolean =>
  [places.id, places.reference, places.fields].some(Boolean) ||
  Object.values(attributes).some(({ at, alsoIn }) => (at ?? alsoIn) !== undefined);

export const messageSchema = z.strictObject({
  role: z.enum(['system', 'developer', 'user', 'assistant']),
  content: z.string(),
});
export type Message = z.infer<typeof messageSchema>;

export const isInstruction = ({ role }: Message): boolean => role === 'system' || role === 'developer';

export const messagesSchema = z
  .array(messageSchema)
  .refine(
    (messages) => messages.some(({ content }) => /\{\{\s*application[\w.]*\s*\}\}/.test(content)),
    'must hold {{application}}, or a part of it such as {{application.income}}',
  );

/** For an API that takes one system prompt apart from the turns. */
export const turnTakingMessagesSchema = messagesSchema.refine(
  (messages) => !messages.slice(1).some(isInstruction) && messages.at(-1)?.role === 'user',
  "may have one system message, which comes first, and must end with the user's",
);

const replyPath = path.optional();

/** Where each field is in the system's reply, as a path such as `result.offers.0.apr`. */
export const replyMappingSchema = z
  .strictObject({
    /** For a language model: the tool whose arguments the paths read. */
    tool: z.string().min(1).optional(),
    decision: replyPath,
    score: replyPath,
    rate: replyPath,
    amount: replyPath,
    reasons: replyPath,
    rationale: replyPath,
    answer: replyPath,
    refusal: replyPath,
    servedModel: replyPath,
    /** The system's own words for the three decisions. */
    decisionValues: z.record(z.string(), z.enum(['approve', 'deny', 'refer'])).optional(),
    /** For a system that gives only a score: the cutoff that decides. */
    approveAtMost: z.number().optional(),
    approveAtLeast: z.number().optional(),
    /** For a risk score that comes beside a decision. `approveAtMost` implies it. */
    lowerScoreIsBetter: z.boolean().optional(),
  })
  .refine(
    ({ decision, decisionValues, approveAtMost, approveAtLeast }) =>
      [decision ?? decisionValues, approveAtMost, approveAtLeast].filter((it) => it !== undefined).length <=
      1,
    'takes one of decision, approveAtMost and approveAtLeast. For a risk score beside a decision, set lowerScoreIsBetter',
  );
export type ReplyMapping = z.infer<typeof replyMappingSchema>;

export interface OwnSystem {
  readonly cases?: CasesSection;
  readonly messages?: readonly Message[];
  readonly reply?: ReplyMapping;
}
