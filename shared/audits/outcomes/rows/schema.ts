import { z } from 'zod';

export const intervalSchema = z.tuple([z.number(), z.number()]);
export const figure = z.number().nullable();
export const figureInterval = intervalSchema.nullable();

/** Why each figure that is null could not be computed, by the figure's name. */
export const reasonsSchema = z.record(z.string(), z.string());

export const comparisonShape = { attribute: z.string(), value: z.string(), reference: z.string() };

const adjustedShape = { ...comparisonShape, n: z.number(), controls: z.array(z.string()), pValue: figure };

const adjustedSchema = z.object({
  ...adjustedShape,
  coefficient: figure,
  standardError: figure,
  oddsRatio: figure,
  oddsRatioInterval: figureInterval,
  /** The mean change in the chance of a favorable decision, were every row of this group and not the reference. */
  marginalEffect: figure,
  marginalEffectInterval: figureInterval,
  /** The ratio of those two mean chances. */
  impactRatio: figure,
  reasons: reasonsSchema,
});
export type Adjusted = z.infer<typeof adjustedSchema>;

const adjustedPriceSchema = z.object({
  ...adjustedShape,
  column: z.string().optional(),
  gap: figure,
  gapInterval: figureInterval,
  /** The gap over the standard deviation of all prices. */
  standardizedDifference: figure,
  reasons: reasonsSchema,
});
export type AdjustedPrice = z.infer<typeof adjustedPriceSchema>;

export const adjustmentsSchema = z.object({
  adjusted: z.array(adjustedSchema),
  adjustedPrice: z.array(adjustedPriceSchema),
});
export type Adjustments = z.infer<typeof adjustmentsSchema>;

const texts = z.array(z.string());

/** The loans priced furthest above what the controls predict, among `n`. */
const overpricedSchema = z.object({
  column: z.string(),
  n: z.int(),
  /** The order of each loan's `groups`, `segments` and `values`. */
  attributes: texts,
  by: texts,
  controls: texts,
  loans: z.array(
    z.object({
      ...{ id: z.string(), line: z.int(), groups: texts, segments: texts, values: texts },
      ...{ price: z.number(), predicted: z.number(), excess: z.number() },
    }),
  ),
});
export type Overpriced = z.infer<typeof overpricedSchema>;

const fileSchema = z.object({
  id: z.string(),
  line: z.int(),
  qualifications: z.array(figure),
  /** The qualifications, and then the columns of `same`, as the file writes them. */
  values: texts.optional(),
});
export type MatchedFile = z.infer<typeof fileSchema>;

const matchedSchema = z.object({
  /** The order of each file's `qualifications`. */
  qualifications: z.array(z.object({ column: z.string(), better: z.enum(['higher', 'lower']) })),
  same: z.array(z.string()),
  groups: z.array(z.object({ ...comparisonShape, denied: z.int(), comparable: z.int(), matched: z.int() })),
  /** The denied files with the most matches, each with its closest ones. */
  files: z.array(
    fileSchema.extend({
      ...comparisonShape,
      matches: z.int(),
      closest: z.array(fileSchema),
      /** It is its group's best-qualified denied file. */
      isBenchmark: z.boolean().optional(),
      denialReasons: texts.optional(),
    }),
  ),
});
export type Matched = z.infer<typeof matchedSchema>;

const proxySchema = z.object({
  ...comparisonShape,
  features: z.array(z.string()),
  /** Held-out AUC for telling the group from the reference, and for predicting the outcome. */
  attributeAuc: z.number(),
  outcomeAuc: z.number(),
  score: z.number(),
  nextStep: z.string(),
});
export type Proxy = z.infer<typeof proxySchema>;

const graphSchema = z.object({
  nodes: z.array(z.object({ name: z.string(), role: z.enum(['attribute', 'feature', 'outcome']) })),
  /** `strength` is Cramér's V. */
  edges: z.array(z.object({ from: z.string(), to: z.string(), strength: z.number() })),
});
export type AssociationGraph = z.infer<typeof graphSchema>;

const proxiesSchema = z.object({
  n: z.int(),
  features: z.array(z.string()),
  ranking: z.array(proxySchema),
  leakage: z.array(z.object({ feature: z.string(), outcomeAuc: figure, reason: z.string() })),
  graph: graphSchema,
});
export type Proxies = z.infer<typeof proxiesSchema>;

const candidateSchema = z.object({
  name: z.string(),
  dropped: z.array(z.string()),
  reweighed: z.boolean(),
  /** It learned the truth, and not today's decisions. */
  retrained: z.boolean(),
  /** How much the common cutoff raises the share approved. */
  approvalShift: z.number(),
  accuracy: z.number(),
  accuracyInterval: intervalSchema,
  approvalRate: z.number(),
  impactRatio: figure,
  impactRatioInterval: figureInterval,
});
export type Candidate = z.infer<typeof candidateSchema>;

const alternativesSchema = z.object({
  ...comparisonShape,
  /** The column that accuracy is measured against. */
  target: z.string(),
  heldOutRows: z.int(),
  /** The first is the surrogate of today's decisions. */
  candidates: z.array(candidateSchema),
  /** The name of a candidate. */
  recommended: z.string().nullable(),
  nextStep: z.string(),
});
export type Alternatives = z.infer<typeof alternativesSchema>;

/** What needs the rows themselves, and not only their sums. Each part is null or empty unless it was asked for. */
export const rowAnalysesShape = {
  ...adjustmentsSchema.shape,
  overpriced: z.array(overpricedSchema).optional(),
  matched: matchedSchema.nullable(),
  proxies: proxiesSchema.nullable(),
  alternatives: z.array(alternativesSchema),
};
