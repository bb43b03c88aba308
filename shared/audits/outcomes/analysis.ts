import { z } from 'zod';
import { conclusionShape, verdictSchema } from '../../engine/verdict.js';
import { observationSchema } from './observe.js';
import { thresholdsSchema } from './options.js';
import {
  adjustmentsSchema,
  comparisonShape,
  figure,
  figureInterval,
  intervalSchema,
  reasonsSchema,
} from './rows/schema.js';
import { referenceRuleSchema } from './tally/schema.js';

const groupShape = { attribute: z.string(), value: z.string(), reference: z.string().nullable() };

/** Present only given a truth. `precision` is the share of favorable decisions whose truth was favorable. */
const truthFiguresSchema = z.object({
  tpr: figure,
  tprN: z.number(),
  tprInterval: figureInterval,
  tprGap: figure,
  tprGapInterval: figureInterval,
  fpr: figure,
  fprN: z.number(),
  fprInterval: figureInterval,
  fprGap: figure,
  fprGapInterval: figureInterval,
  /** Whichever of the two gaps is larger in size. */
  equalizedOddsGap: figure,
  equalizedOddsGapInterval: figureInterval,
  precision: figure,
  precisionN: z.number(),
  precisionInterval: figureInterval,
  precisionGap: figure,
  precisionGapInterval: figureInterval,
});
export type TruthFigures = z.infer<typeof truthFiguresSchema>;

const groupSchema = z.object({
  ...groupShape,
  n: z.number(),
  favorable: z.number(),
  rate: z.number(),
  interval: intervalSchema,
  tooSmall: z.boolean(),
  /** Null for the reference, and for rows whose group is unknown. */
  verdict: verdictSchema.nullable(),
  gap: figure,
  gapInterval: figureInterval,
  impactRatio: figure,
  impactRatioInterval: figureInterval,
  denialRatio: figure,
  denialRatioInterval: figureInterval,
  /** Fisher's, before Holm's correction. */
  pValue: figure,
  ...truthFiguresSchema.partial().shape,
  reasons: reasonsSchema,
});
export type Group = z.infer<typeof groupSchema>;

/** From the highest group to the lowest, as Fairlearn measures them. */
const attributeSchema = z.object({
  attribute: z.string(),
  reference: z.string().nullable(),
  referenceRule: referenceRuleSchema.nullable(),
  n: z.number(),
  unknown: z.number(),
  demographicParityDifference: figure,
  demographicParityDifferenceInterval: figureInterval,
  demographicParityRatio: figure,
  equalizedOddsDifference: figure.optional(),
  equalizedOddsDifferenceInterval: figureInterval.optional(),
  predictiveParityDifference: figure.optional(),
  predictiveParityDifferenceInterval: figureInterval.optional(),
  reasons: reasonsSchema,
});
export type AttributeSummary = z.infer<typeof attributeSchema>;

const meanSchema = z.object({
  ...groupShape,
  measure: z.enum(['price', 'score']),
  column: z.string().optional(),
  n: z.number(),
  mean: figure,
  gap: figure,
  gapInterval: figureInterval,
  standardizedDifference: figure,
  standardizedDifferenceInterval: figureInterval,
  pValue: figure,
  reasons: reasonsSchema,
});
export type Mean = z.infer<typeof meanSchema>;

const stratifiedSchema = z.object({
  ...comparisonShape,
  /** Rows of the two groups, in the strata that have both. */
  n: z.number(),
  strata: z.int(),
  /** The gap in favorable rates, pooled over the strata. */
  gap: figure.optional(),
  oddsRatio: figure,
  oddsRatioInterval: figureInterval,
  impactRatio: figure,
  pValue: figure,
  reasons: reasonsSchema,
});
export type Stratified = z.infer<typeof stratifiedSchema>;

const calibrationSchema = z.object({
  attribute: z.string(),
  value: z.string(),
  band: z.int(),
  n: z.number(),
  meanScore: z.number(),
  /** The share whose truth was favorable. */
  rate: z.number(),
  interval: intervalSchema,
});
export type CalibrationBand = z.infer<typeof calibrationSchema>;

const measureSchema = z.enum([
  'approval',
  'tpr',
  'fpr',
  'price',
  'score',
  'adjusted-approval',
  'adjusted-price',
  'stratified-approval',
  'redlining',
]);
export type Measure = z.infer<typeof measureSchema>;

const disparitySchema = z.object({
  attribute: z.string(),
  measure: measureSchema,
  /** The price or the score; for redlining, applications or originations. */
  column: z.string().optional(),
  segment: z.object({ by: z.string(), value: z.string() }).optional(),
  /** The group that fared worse, which may be the reference, and the other. */
  value: z.string(),
  versus: z.string(),
  /** After Holm's correction over every test in the report. */
  pValue: z.number(),
  /** For an approval gap, given controls or strata. */
  afterControls: z.enum(['remains', 'explained', 'uncertain']).optional(),
  statement: z.string(),
  nextStep: z.string(),
});
export type Disparity = z.infer<typeof disparitySchema>;

/** The comparison that most calls for a look in a segment. `value` fared worse than `versus`. */
const leadSchema = disparitySchema
  .pick({ attribute: true, measure: true, column: true, value: true, versus: true })
  .extend({
    n: z.number(),
    /** Favorable rates, or means for a price or a score. None has the controls held equal. */
    own: figure,
    other: figure,
    /** With the controls held equal: in the favorable rate, or in the price. */
    adjustedGap: figure,
    /** Before any correction, and after that for every test in the report. */
    pValue: z.number(),
    correctedPValue: z.number(),
  });
export type Lead = z.infer<typeof leadSchema>;

const segmentSchema = z.object({
  by: z.string(),
  value: z.string(),
  /** From 1, for the one that most needs a look. */
  rank: z.int(),
  n: z.number(),
  ...conclusionShape,
  findings: z.array(disparitySchema),
  lead: leadSchema.nullable(),
  // So that a report stays small, only the segments of the first ranks have these tables.
  groups: z.array(groupSchema).optional(),
  means: z.array(meanSchema).optional(),
  stratified: z.array(stratifiedSchema).optional(),
  ...adjustmentsSchema.partial().shape,
});
export type Segment = z.infer<typeof segmentSchema>;

/** A lender's share of its business in minority tracts, against its peers' in one area. */
const redliningSchema = z.object({
  area: z.string(),
  areaType: z.string(),
  measure: z.enum(['applications', 'originations']),
  /** Those whose tract is known, and those in a minority tract. */
  n: z.number(),
  minority: z.number(),
  share: figure,
  shareInterval: figureInterval,
  peers: z.int(),
  peerN: z.number(),
  peerShare: figure,
  ratio: figure,
  ratioInterval: figureInterval,
  /** The number expected at the peers' share, less the number seen. */
  shortfall: figure,
  /** By share among itself and its peers, from 1 for the lowest. */
  rank: figure,
  /** Fisher's, before any correction, and after that for every test in the report. */
  pValue: figure,
  correctedPValue: figure,
  verdict: verdictSchema,
  reasons: reasonsSchema,
  /** Only in the first areas, which are plotted. */
  peerShares: z.array(z.object({ lender: z.string(), n: z.number(), share: z.number() })).optional(),
});
export type Redlining = z.infer<typeof redliningSchema>;

export const analysisSchema = observationSchema
  .omit({ groupings: true, columnSpots: true, market: true })
  .extend({
    segments: z.array(segmentSchema).optional(),
    redlining: z.array(redliningSchema).optional(),
    ...conclusionShape,
    headline: z.string(),
    thresholds: thresholdsSchema,
    findings: z.array(disparitySchema),
    /** Significant, but inside their thresholds, and so not flagged. */
    smallerGaps: z.array(disparitySchema),
    attributes: z.array(attributeSchema),
    groups: z.array(groupSchema),
    /** The rows of each group that were not used, by cause. */
    leftOut: z
      .array(z.object({ attribute: z.string(), value: z.string(), cause: z.string(), count: z.number() }))
      .optional(),
    /** The values that were read as no group, and the decisions under each. */
    unknownValues: z.array(z.object({ attribute: z.string(), value: z.string(), n: z.number() })).optional(),
    intersections: z.array(groupSchema),
    geography: z.array(groupSchema),
    periods: z.array(groupSchema.omit({ verdict: true }).extend({ period: z.string() })),
    means: z.array(meanSchema),
    stratified: z.array(stratifiedSchema),
    calibration: z.array(calibrationSchema),
    /** Training weights that make the label independent of one attribute. */
    reweighing: z.array(
      z.object({ attribute: z.string(), value: z.string(), favorable: figure, unfavorable: figure }),
    ),
    bisg: z.object({ attribute: z.string(), unmatched: z.number(), unmatchedShare: figure }).nullable(),
    metricNames: z.array(
      z.object({ metric: z.string(), fairlearn: z.string(), aif360: z.string(), whatIfTool: z.string() }),
    ),
    limits: z.array(z.string()),
  });
export type OutcomesAnalysis = z.infer<typeof analysisSchema>;

/** For an audit whose table was never read. */
export const unreadSchema = z.object({ ...conclusionShape, headline: z.string() });
