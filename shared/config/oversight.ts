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
