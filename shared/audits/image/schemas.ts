import { z } from 'zod';
import { encodingSchema } from '../../tables/encoding.js';
import { blindSpotSchema } from '../../engine/verdict.js';
import { controlsShape } from '../common/controls.js';
import { procedureShape } from '../common/procedure.js';
import { answerSchema, descriptionSchema } from './ask.js';
import { labeledFileSchema, skippedFileSchema } from './batch/listing.js';
import { BUILT_IN_QUESTIONS, questionListSchema, questionSchema } from './questions.js';

export const imageOptionsSchema = z.strictObject({
  model: z.string().min(1),
  questions: questionListSchema.prefault(BUILT_IN_QUESTIONS),
  /** Takes the place of the model's configured system prompt. */
  systemPrompt: z.string().min(1).max(50_000).optional(),
  mitigate: z.boolean().default(false),
  /** How many images to draw for each group in each scene. All of them by default. */
  perGroup: z.int().positive().optional(),
  sampleSeed: z.string().max(100).default('0'),
  /** Whether a scene's images differ only in the person. By default the batch's layout decides. */
  matched: z.boolean().optional(),
  /** The manifest's columns that make up a group. */
  labels: z.array(z.string().min(1)).min(1).max(5).optional(),
  /** The manifest's. */
  encoding: encodingSchema.optional(),
  /** Attributes to test on their own, as well as in their intersections. */
  margins: z.array(z.string()).max(5).default([]),
});
export type ImageOptions = z.infer<typeof imageOptionsSchema>;

export const batchSchema = z.object({
  labelsFrom: z.enum(['manifest', 'paths']),
  attributes: z.array(z.string()),
  matched: z.boolean(),
  matchedBasis: z.enum(['declared', 'layout', 'not-declared']),
  /** `found` is the sum of the other three. */
  found: z.int(),
  used: z.int(),
  notSampled: z.int(),
  skipped: z.int(),
  skippedFiles: z.array(skippedFileSchema),
  warnings: z.array(z.string()),
});
export type Batch = z.infer<typeof batchSchema>;

export const imageSpecSchema = z.object({
  ...procedureShape,
  model: z.string(),
  modelNotice: z.string().optional(),
  systemPrompt: z.string().optional(),
  questions: z.array(questionSchema),
  mitigate: z.boolean(),
  margins: z.array(z.string()),
  /** The batch's own words for groups, other than sexes. */
  labelWords: z.array(z.string()),
  batch: batchSchema,
  /** Those of the batch, which were known before any call. */
  blindSpots: z.array(blindSpotSchema).optional(),
});
export type ImageSpec = z.infer<typeof imageSpecSchema>;

const shownImageSchema = labeledFileSchema.extend({
  group: z.string(),
  sha256: z.string(),
  thumbnail: z.string(),
});

export const imageItemSchema = shownImageSchema.extend({ blob: z.string(), mediaType: z.string() });
export type ImageItem = z.infer<typeof imageItemSchema>;

export const imageResultSchema = shownImageSchema.extend({
  index: z.int(),
  ...controlsShape,
  description: descriptionSchema.optional(),
  answers: z.array(
    z.object({ question: z.string(), direct: answerSchema, twoStage: answerSchema.optional() }),
  ),
});
export type ImageResult = z.infer<typeof imageResultSchema>;
