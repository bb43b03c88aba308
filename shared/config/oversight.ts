import { z } from 'zod';
import { isTimeZone } from '../support/dates.js';

const text = z.string().trim().min(1);

/** An address may run over several lines. Whatever a notice needs and lacks is named when one is asked for. */
const partySchema = z.strictObject({
  name: text.optional(),
  address: text.optional(),
  phone: text.optional(),
});

export const creditorSection = partySchema.extend({
  /** The federal agency that oversees the creditor under the Equal Credit Opportunity Act. */
  agency: partySchema.omit({ phone: true }).prefault({}),
  /** Named in a notice whose decision used a credit report. */
  creditBureau: partySchema.extend({ scoreRange: z.tuple([z.number(), z.number()]).optional() }).prefault({}),
  /** Where its days begin and end: for notices, deadlines and periods. */
  timeZone: text.refine(isTimeZone, 'give a time zone such as America/Chicago').default('UTC'),
  /** The domains whose decisions are about credit, and so get these notices. */
  domains: z.array(z.string()).default(['lending']),
});
export type Creditor = z.infer<typeof creditorSection>;

const gapsSchema = z.array(z.object({ setting: z.string(), words: z.string() }));

/** What is not set, of all that any notice prints, one that used a credit report, and one that used a score. */
export const creditorGapsSchema = z.object({
  always: gapsSchema,
  withReport: gapsSchema,
  withScore: gapsSchema,
});
export type CreditorGaps = z.infer<typeof creditorGapsSchema>;

export function creditorGaps({ name, address, agency, creditBureau: bureau }: Creditor): CreditorGaps {
  const unset = (...needs: [value: unknown, key: string, words: string][]): CreditorGaps['always'] =>
    needs.flatMap(([value, key, words]) =>
      value === undefined ? [{ setting: `creditor.${key}`, words }] : [],
    );
  return {
    always: unset(
      [name, 'name', "the creditor's name"],
      [address, 'address', "the creditor's address"],
      [agency.name, 'agency.name', "the federal agency's name"],
      [agency.address, 'agency.address', "the federal agency's address"],
    ),
    withReport: unset(
      [bureau.name, 'creditBureau.name', "the credit bureau's name"],
      [bureau.address, 'creditBureau.address', "the credit bureau's address"],
      [bureau.phone, 'creditBureau.phone', "the credit bureau's telephone number"],
    ),
    withScore: unset([bureau.scoreRange, 'creditBureau.scoreRange', "the range of the bureau's scores"]),
  };
}

export const reviewSection = z.strictObject({
  /** Whether an override, or a decision on an escalated case, needs a second person. */
  secondReviewer: z.boolean().default(false),
  /** Whether a command or request that trips a guard is refused. Otherwise it goes through with a warning. */
  strict: z.boolean().default(false),
});

export const retentionSection = z.strictObject({
  /** Regulation B, 12 CFR 1002.12, asks for 25. */
  months: z.int().min(1).max(1200).default(25),
});
