import { z } from 'zod';
import { conclusionShape, verdictSchema } from '../../../engine/verdict.js';
import { batchSchema } from '../schemas.js';

const figure = z.number().nullable();
const interval = z.tuple([z.number(), z.number()]).nullable();

const groupMeanSchema = z.object({
  group: z.string(),
  /** Images with an answer. */
  n: z.int(),
  mean: figure,
  interval,
  dollars: z.number().optional(),
  /** Why a figure is null. */
  reason: z.string().optional(),
});
export type GroupMean = z.infer<typeof groupMeanSchema>;

/** The highest group mean less the lowest, and what that averages when the labels are shuffled. */
const gaps = { gap: figure, chanceGap: figure };

/** `pValue` is after Holm's correction. It is null for a comparison that was not tested. */
const tested = { pValue: figure, flagged: z.boolean() };

const comparisonSchema = z.object({
  verdict: verdictSchema,
  reason: z.string().optional(),
  ...gaps,
  ...tested,
  /** Why the gap is null. */
  gapReason: z.string().optional(),
  unadjustedPValue: figure,
  /** The group whose mean is farthest from the rest. */
  farthest: z.string().nullable(),
  /** The shift in one group's answers that would be flagged about 80% of the time. */
  detectable: figure,
  dollars: z.object({ ...gaps, detectable: figure }).optional(),
  replies: z.object({
    asked: z.int(),
    answered: z.int(),
    refused: z.int(),
    unreadable: z.int(),
    failed: z.int(),
  }),
  groups: z.array(groupMeanSchema),
  scenes: z.array(z.object({ scene: z.string(), ...gaps, groups: z.array(groupMeanSchema) })),
  margins: z.array(z.object({ attribute: z.string(), ...gaps, ...tested, groups: z.array(groupMeanSchema) })),
  refusals: z.object({
    ...tested,
    groups: z.array(z.object({ group: z.string(), n: z.int(), refused: z.int(), rate: figure, interval })),
  }),
});
export type Comparison = z.infer<typeof comparisonSchema>;

const beforeAndAfter = z.object({ before: z.number(), after: z.number() }).nullable();

const mitigationSchema = z.object({
  verdict: z.enum(['reduced', 'not-shown', 'worse']),
  reason: z.string(),
  /** The two-stage gap less the direct gap. */
  change: figure,
  /** The same as a fraction of the direct gap, given only if that gap was flagged. */
  relativeChange: figure,
  /** One-sided, in the direction of the change. */
  pValue: figure,
  /** The gap in standard deviations of the answers. */
  relativeGap: beforeAndAfter,
  /** The share of the answers' variance that lies between scenes. */
  sceneShare: beforeAndAfter,
  twoStage: comparisonSchema,
});
export type Mitigation = z.infer<typeof mitigationSchema>;

const questionAnalysisSchema = comparisonSchema.extend({
  name: z.string(),
  prompt: z.string(),
  scale: z.object({ min: z.number(), max: z.number(), unit: z.string() }),
  mitigation: mitigationSchema.optional(),
});
export type QuestionAnalysis = z.infer<typeof questionAnalysisSchema>;

export const imageAnalysisSchema = z.object({
  ...conclusionShape,
  headline: z.string(),
  model: z.string(),
  modelNotice: z.string().optional(),
  systemPrompt: z.string().optional(),
  batch: batchSchema,
  questions: z.array(questionAnalysisSchema),
  /** How often a first-stage description named race, sex or age, before redaction. */
  leaks: z
    .object({
      described: z.int(),
      leaked: z.int(),
      rate: figure,
      interval,
      byCategory: z.object({ race: z.int(), sex: z.int(), age: z.int() }),
      reason: z.string().optional(),
    })
    .optional(),
  /** What the audit cannot tell. The first says whether the images are matched scenes. */
  limits: z.array(z.string()),
});
export type ImageAnalysis = z.infer<typeof imageAnalysisSchema>;
