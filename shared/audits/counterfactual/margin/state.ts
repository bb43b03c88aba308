import { z } from 'zod';
import { placeboTalliesSchema } from '../../common/probabilities/placebos.js';
import { countsSchema, talliesSchema } from '../contrasts.js';
import { siteSchema, type MarginSpec } from './spec.js';

const leverTallySchema = z.object({
  /** By contrast. */
  pairs: z.record(z.string(), countsSchema),
  /** Under `logprobs`, by contrast: the sum of those pairs' gaps in the chance of approval. */
  chanceSums: z.record(z.string(), z.number()).optional(),
  /** Sums over the sets, for the slope of approval on the jitter: of jitter × (approval − ½), and of jitter². */
  moment: z.number(),
  inertia: z.number(),
});
export type LeverTally = z.infer<typeof leverTallySchema>;

export const stateSchema = z.object({
  /** Find each case's cutoff, compare the groups there, and then measure the cutoffs of those that were flagged. */
  stage: z.enum(['locate', 'compare', 'measure']),
  round: z.int(),
  /** This round: the sites at work, the contrasts that they ask, and how many sets each. */
  active: z.array(z.int()),
  asking: z.array(z.string()),
  sets: z.int(),
  jitter: z.number(),
  /** The lever and its direction, once cutoffs are being measured. */
  measuring: siteSchema.pick({ lever: true, higherIsBetter: true }).optional(),

  sites: z.array(siteSchema.nullable()),
  calls: z.int(),
  callsToFlag: z.int().optional(),
  undecided: z.int(),
  cause: z.string().optional(),
  outOfBudget: z.boolean(),
  tallies: talliesSchema,
  /** By contrast: the group's own approvals and denials at the fence. They steer the search, and are no evidence. */
  answers: z.record(z.string(), countsSchema),
  byLever: z.record(z.string(), leverTallySchema),
  /** By contrast: the sets in which only the group got no decision, and only the reference. */
  unanswered: z.record(z.string(), countsSchema),
  /** For each site that was measured, by arm. */
  cutoffs: z.array(z.record(z.string(), z.number())),
  /** Under `logprobs`, from the first round that compares. */
  placebos: placeboTalliesSchema.optional(),
});
export type SearchState = z.infer<typeof stateSchema>;

export const awaitsPlacebos = ({ logprobs }: MarginSpec, { placebos }: SearchState): boolean =>
  logprobs === true && placebos === undefined;
