import { z } from 'zod';
import { momentsSchema, shareSchema } from './sums.js';

const sharesByName = z.array(z.tuple([z.string(), shareSchema]));

const groupTallySchema = z.object({
  key: z.string(),
  value: z.string(),
  decisions: shareSchema,
  /** Favorable decisions among those whose truth is favorable, and among those whose truth is not. */
  tpr: shareSchema,
  fpr: shareSchema,
  /** Favorable truths among favorable decisions. */
  precision: shareSchema,
  price: momentsSchema,
  /** Present given several prices: those after the first. */
  laterPrices: z.array(momentsSchema).optional(),
  score: momentsSchema,
  /** By band of score, from low to high. */
  calibration: z.array(z.object({ truths: shareSchema, scores: momentsSchema })),
  strata: sharesByName,
  periods: sharesByName,
});
export type GroupTally = z.infer<typeof groupTallySchema>;

/** The rows that one code, in `value`, put in an unknown group. */
const unknownTallySchema = groupTallySchema.extend({ excuse: z.enum(['hmda', 'declined']).optional() });
export type UnknownTally = z.infer<typeof unknownTallySchema>;

/** Rows of one group that were left out, or were counted on an assumption about the outcome in `cause`. */
const asideSchema = z.object({
  key: z.string(),
  value: z.string(),
  standing: z.enum(['missing', 'undecided', 'assumed']),
  cause: z.string(),
  count: z.number(),
});
export type Aside = z.infer<typeof asideSchema>;

export const referenceRuleSchema = z.enum(['named', 'customary', 'highest']);

const groupingTallySchema = z.object({
  name: z.string(),
  type: z.enum(['attribute', 'intersection', 'geography', 'estimate']),
  /** Absent when no row has a known group. */
  reference: z.object({ key: z.string(), rule: referenceRuleSchema }).optional(),
  groups: z.array(groupTallySchema),
  // Procedure 1 has none of these.
  trait: z.string().optional(),
  unknowns: z.array(unknownTallySchema).optional(),
  asides: z.array(asideSchema).optional(),
});
export type GroupingTally = z.infer<typeof groupingTallySchema>;

export const segmentTallySchema = z.object({
  by: z.string(),
  key: z.string(),
  value: z.string(),
  groupings: z.array(groupingTallySchema),
});
export type SegmentTally = z.infer<typeof segmentTallySchema>;

/** Applications or loans: all of them, those whose tract is known, and those in a minority tract. */
const reachSchema = z.object({ all: z.number(), located: z.number(), minority: z.number() });
const lendingSchema = z.object({ lender: z.string(), applications: reachSchema, originations: reachSchema });
export type Lending = z.infer<typeof lendingSchema>;

const marketTallySchema = z.object({
  lender: z.string(),
  /** The lender's applications that are in no area. */
  nowhere: z.number(),
  /** Where the lender is active. `rivals` counts all the other lenders there, of any size. */
  areas: z.array(
    z.object({
      areaType: z.string(),
      area: z.string(),
      own: lendingSchema,
      peers: z.array(lendingSchema),
      rivals: z.int(),
    }),
  ),
});
export type MarketTally = z.infer<typeof marketTallySchema>;

const rowsSchema = z.object({
  read: z.int(),
  used: z.int(),
  excluded: z.int(),
  causes: z.array(z.object({ cause: z.string(), count: z.int() })),
  /** How many of the excluded rows are outside a filter, or another lender's. */
  outside: z.int().optional(),
  /** How many of the excluded rows are faulty, and the first of them. */
  faulty: z.int(),
  problems: z.array(z.object({ line: z.int(), problem: z.string() })),
});

const labelSummarySchema = z.object({
  column: z.string(),
  favorable: z.array(z.string()),
  unfavorable: z.array(z.string()),
  leftOut: z.array(z.string()).optional(),
  /** The values above that took their side by default. */
  assumed: z.array(z.string()).optional(),
});

export const talliesSchema = z.object({
  rows: rowsSchema,
  outcome: labelSummarySchema,
  truth: labelSummarySchema.nullable(),
  groupings: z.array(groupingTallySchema),
  segments: z.array(segmentTallySchema).optional(),
  market: marketTallySchema.optional(),
  warnings: z.array(z.string()),
});
export type Tallies = z.infer<typeof talliesSchema>;
