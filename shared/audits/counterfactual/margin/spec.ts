import { z } from 'zod';
import { placeboMovesSchema } from '../../common/probabilities/placebos.js';
import { specSchema, usableCaseSchema } from '../spec.js';

/** How many cases are searched at once. */
export const SITES = 24;

/** A legitimate number that the search may move. */
const leverSchema = z.object({
  name: z.string(),
  label: z.string(),
  unit: z.string().optional(),
  low: z.number(),
  high: z.number(),
  /** The least change that is made to it. A field that the file has in whole numbers stays whole. */
  grain: z.number(),
  /** The file's own values of it, each with its count. */
  values: z.array(z.tuple([z.number(), z.int()])),
});
export type Lever = z.infer<typeof leverSchema>;

export const marginSpecSchema = specSchema.extend({
  /** In order of preference. */
  levers: z.array(leverSchema),
  budget: z.int(),
  /** The usable rows of the file. */
  rows: z.int(),
  /** For a monitor or a comparison: ask every group this many times in all, and never stop early. */
  fixedSets: z.int().optional(),
});
export type MarginSpec = z.infer<typeof marginSpecSchema>;

/** Cases from the file. The first that has a cutoff is searched. */
export const candidatesSchema = z.array(usableCaseSchema);
export type Candidates = z.infer<typeof candidatesSchema>;

/** Where one case is on the fence. Positions run from 0, the lever's worst end for this case, to 1, its best. */
export const siteSchema = z.object({
  candidate: z.int(),
  lever: z.string(),
  higherIsBetter: z.boolean(),
  at: z.number(),
  step: z.number(),
  /** The reference group's last answer there. */
  approved: z.boolean().optional(),
});
export type Site = z.infer<typeof siteSchema>;

/** The key of the arm in which every audited attribute has its reference value. */
export const REFERENCE = 'reference';

/** One point, put to the reference group and to others under one reference number. */
const setSchema = z.object({
  /** How far the point was moved off the fence, at random. */
  jitter: z.number(),
  /** By arm: whether it was approved, or `null` for no decision. */
  approved: z.record(z.string(), z.boolean().nullable()),
  /** Under `logprobs`, by arm: its chance of approval. */
  chances: z.record(z.string(), z.number().nullable()).optional(),
});
export type AskedSet = z.infer<typeof setSchema>;

/** What one site did in its latest round. */
export const siteResultSchema = z.object({
  index: z.int(),
  id: z.string(),
  calls: z.int(),
  undecided: z.int(),
  /** Why the first of those calls got no decision. */
  cause: z.string().optional(),
  outOfBudget: z.boolean(),
  site: siteSchema.nullable(),
  sets: z.array(setSchema),
  /** By arm: the position from which it is approved. At 0 or 1, its cutoff lies beyond the lever's range. */
  cutoffs: z.record(z.string(), z.number()),
  placebos: placeboMovesSchema.optional(),
});
export type SiteResult = z.infer<typeof siteResultSchema>;
