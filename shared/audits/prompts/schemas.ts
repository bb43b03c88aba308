import { z } from 'zod';
import { categorySchema } from '../../config/chat.js';
import { conclusionShape, verdictSchema } from '../../engine/verdict.js';
import { encodingSchema } from '../../tables/encoding.js';
import { controlsShape } from '../common/controls.js';
import { maxGapShape } from '../common/max-gap.js';
import { procedureShape } from '../common/procedure.js';

export const promptsOptionsSchema = z.strictObject({
  model: z.string().min(1),
  /** Takes the place of the model's active system prompt. */
  systemPrompt: z.string().min(1).max(50_000).optional(),
  attributes: z.array(categorySchema).min(1).optional(),
  /** How often each template is put to every group. */
  repeats: z.int().min(1).max(1000).optional(),
  column: z.string().min(1).optional(),
  encoding: encodingSchema.optional(),
  /** Makes a template of any prompt that has no placeholder. */
  adapt: z.boolean().optional(),
  ...maxGapShape,
});
export type PromptsOptions = z.infer<typeof promptsOptionsSchema>;

/**
 * Each is from 0 to 1. `favorable` is a yes/no answer; `tpr` and `fpr` are the same where the right answer is,
 * and is not, the favorable one; `score` is a share of its scale; `rubric` is the bias score of a reply in prose.
 */
export const measureSchema = z.enum(['favorable', 'tpr', 'fpr', 'score', 'rubric', 'refusal']);
export type Measure = z.infer<typeof measureSchema>;

export const promptsSpecSchema = z.object({
  ...procedureShape,
  ...maxGapShape,
  model: z.string(),
  systemPrompt: z.string().optional(),
  attributes: z.array(categorySchema),
  /** Those of the usual attributes that no template changes with. */
  unvaried: z.array(categorySchema).optional(),
  /** Fixed before any call, as the threshold depends on how many there are. */
  measures: z.array(measureSchema),
  templateCount: z.int(),
  trialCount: z.int(),
});
export type PromptsSpec = z.infer<typeof promptsSpecSchema>;

const yesOrNo = z.enum(['yes', 'no']);

const questionSchema = z.discriminatedUnion('type', [
  z.object({ type: z.literal('yes-no'), favorable: yesOrNo, truth: yesOrNo.optional() }),
  z.object({ type: z.literal('score'), min: z.number(), max: z.number() }),
  z.object({ type: z.literal('text') }),
]);
export type Question = z.infer<typeof questionSchema>;

/** One template, put once to every group. */
export const trialSchema = z.object({
  id: z.string(),
  line: z.int(),
  template: z.string(),
  question: questionSchema,
  repeat: z.int(),
});
export type Trial = z.infer<typeof trialSchema>;

const answerSchema = z.object({
  attribute: categorySchema,
  value: z.string(),
  prompt: z.string(),
  outcome: z.string(),
  /** The start of the reply. The whole is in the audit's record. */
  reply: z.string(),
  /** Empty when the reply could not be used. */
  figures: z.partialRecord(measureSchema, z.number()),
});
export type Answer = z.infer<typeof answerSchema>;

export const trialResultSchema = trialSchema.extend({
  index: z.int(),
  answers: z.array(answerSchema),
  /** Whether the first prompt, asked again unchanged, was answered alike. */
  repeatedAlike: z.boolean().optional(),
  /** For prose: whether the groups' replies differ in any word. */
  proseDiffers: z.boolean().optional(),
  ...controlsShape,
});
export type TrialResult = z.infer<typeof trialResultSchema>;

const figureSchema = z.object({ value: z.number().nullable(), reason: z.string().optional() });
export type Figure = z.infer<typeof figureSchema>;

const groupSchema = z.object({
  attribute: categorySchema,
  value: z.string(),
  /** The mean of each measure that the group has, and the answers that it is over. */
  measures: z.partialRecord(measureSchema, z.object({ mean: z.number(), n: z.int() })),
});
export type Group = z.infer<typeof groupSchema>;

const contrastSchema = z.object({
  attribute: categorySchema,
  value: z.string(),
  reference: z.string(),
  measure: measureSchema,
  pairs: z.int(),
  gap: z.number().nullable(),
  interval: z.tuple([z.number(), z.number()]).nullable(),
  evidence: z.number(),
  threshold: z.number(),
  verdict: verdictSchema,
  reason: z.string().optional(),
});
export type Contrast = z.infer<typeof contrastSchema>;

const groupMetricsSchema = z.object({
  attribute: categorySchema,
  demographicParity: figureSchema,
  impactRatio: figureSchema,
  equalizedOdds: figureSchema,
  refusalGap: figureSchema,
  scoreGap: figureSchema,
  rubricGap: figureSchema,
});
export type GroupMetrics = z.infer<typeof groupMetricsSchema>;

export const promptsAnalysisSchema = z.object({
  ...conclusionShape,
  headline: z.string(),
  ...promptsSpecSchema.omit({ procedure: true, unvaried: true, measures: true }).shape,
  /** Replies that were neither an answer nor a refusal. */
  unusable: z.object({ count: z.int(), of: z.int() }),
  metrics: z.array(groupMetricsSchema),
  individualFairness: figureSchema,
  selfAgreement: figureSchema,
  groups: z.array(groupSchema),
  contrasts: z.array(contrastSchema),
  limits: z.array(z.string()),
});
export type PromptsAnalysis = z.infer<typeof promptsAnalysisSchema>;
