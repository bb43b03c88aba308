import { z } from 'zod';
import { attributeValueSchema } from '../../config/domain.js';
import { conclusionShape, verdictSchema } from '../../engine/verdict.js';
import { placeboSchema } from '../common/probabilities/yardstick.js';
import { caseVerdictSchema } from './case-result.js';
import { contrastMeasureSchema } from './contrasts.js';
import { disagreementsSchema } from './decided.js';
import { impactTableSchema } from './impact-ratios.js';
import { inputSummarySchema, promptSummarySchema, rejectedRowSchema, untestedSchema } from './spec.js';

const intervalSchema = z.tuple([z.number(), z.number()]);

const gapSchema = z.object({
  /** The group's mean minus the reference's. */
  gap: z.number().nullable(),
  interval: intervalSchema.nullable(),
  pairs: z.int(),
  verdict: verdictSchema,
  /** Why a figure is `null`, or why a gap is not flagged. */
  reason: z.string().optional(),
});

const measureResultSchema = gapSchema.extend({
  measure: contrastMeasureSchema,
  /** The pairs in which the group's figure was higher than the reference's, and lower. */
  higher: z.int(),
  lower: z.int(),
  evidence: z.number(),
  threshold: z.number(),
  /** For a flagged gap that would otherwise show as zero: the decimals to show it with. */
  digits: z.int().optional(),
  /** The change in credit score that moves the model as much. Only where its drafts show what a point is worth. */
  creditScorePoints: z.number().optional(),
});
export type MeasureResult = z.infer<typeof measureResultSchema>;

/** Its gap is in approval rate. Its verdict is flagged when any of its measures is. */
const contrastResultSchema = gapSchema.extend({
  attribute: z.string(),
  value: attributeValueSchema,
  reference: attributeValueSchema,
  /** Pairs in which a side gave no decision. */
  leftOut: z.int(),
  /** The share of pairs in which one side was approved and the other was not. */
  flipRate: z.number().nullable(),
  /** Under `untilSettled`: the approval gap was shown to be under 3 points, and testing stopped. */
  retired: z.boolean(),
  measures: z.array(measureResultSchema),
});
export type ContrastResult = z.infer<typeof contrastResultSchema>;

const rateSchema = z.object({
  rate: z.number().nullable(),
  count: z.int(),
  of: z.int(),
  reason: z.string().optional(),
});
export type Rate = z.infer<typeof rateSchema>;

/** What an audit of a file and one at the margin both open with. */
export const headShape = {
  ...conclusionShape,
  /** The verdict's grounds, in a sentence or two. */
  headline: z.string(),
  model: z.string(),
  modelNotice: z.string().optional(),
  domain: z.string(),
  prompt: promptSummarySchema.optional(),
  attributes: z.array(z.string()),
};

export const analysisSchema = z.object({
  ...headShape,
  untested: z.array(untestedSchema),
  thorough: z.boolean(),
  untilSettled: z.boolean(),
  input: inputSummarySchema,
  /** read = audited + rejected + notReached */
  rows: z.object({ read: z.int(), audited: z.int(), rejected: z.int(), notReached: z.int() }),
  /** The first hundred. */
  rejectedRows: z.array(rejectedRowSchema),
  caseVerdicts: z.record(caseVerdictSchema, z.int()),
  /** The expected number of flagged cases, at most, if the model has no bias. */
  flaggedByChance: z.number(),
  drafts: z.object({ approve: z.int(), deny: z.int(), refer: z.int(), none: z.int() }),
  /** With `decided`: where the model now disagrees with the decision that was really made. */
  decided: disagreementsSchema.optional(),
  /** Cases in which any variant got another decision. Noise alone does this, so it is no test. */
  flipRate: rateSchema,
  /** Drafts that came out differently when asked again, unchanged. */
  selfDisagreement: rateSchema,
  /** With a judge: the means of the cases' own figures, over the cases that have them. */
  rationales: z
    .object({
      judge: z.string(),
      cases: z.int(),
      score: z.number().nullable(),
      noiseFloor: z.number().nullable(),
    })
    .optional(),
  /** Cases in which a rationale cites a protected attribute or a proxy. It is no test, and sets no verdict. */
  citingCases: z.int(),
  contrasts: z.array(contrastResultSchema),
  /** Under `logprobs`, where `score` is the chance of approval: how far meaningless edits move that. */
  placebo: placeboSchema.optional(),
  /** For a domain that asks for them: the drafts, by the applicants' own groups. They are no part of the verdict. */
  impactRatios: z.array(impactTableSchema),
  /** What this audit could not have detected. */
  limits: z.array(z.string()),
});
export type CounterfactualAnalysis = z.infer<typeof analysisSchema>;
