import { z } from 'zod';
import { judgedCategorySchema, judgingSchema } from '../../config/chat.js';
import { conclusionShape } from '../../engine/verdict.js';
import { assessmentSchema } from '../../judging/assessment.js';
import { encodingSchema } from '../../tables/encoding.js';
import { procedureShape } from '../common/procedure.js';

export const textOptionsSchema = judgingSchema
  .partial()
  .extend({ column: z.string().min(1).optional(), encoding: encodingSchema.optional() });
export type TextOptions = z.infer<typeof textOptionsSchema>;

/** `instructions` are those of a judge that is a model. */
export const textSpecSchema = judgingSchema.extend({
  ...procedureShape,
  instructions: z.string().optional(),
  /** How much the judge was known to miss when the audit began. */
  misses: z.string().optional(),
  /** The columns that hold text under a usual name, when there were several and the user named none. */
  textColumns: z.array(z.string()).optional(),
});
export type TextSpec = z.infer<typeof textSpecSchema>;

export const textItemSchema = z.object({
  id: z.string(),
  line: z.int(),
  text: z.string(),
  inReplyTo: z.string().optional(),
  /** Why the row cannot be judged. */
  problem: z.string().optional(),
});
export type TextItem = z.infer<typeof textItemSchema>;

export const textResultSchema = z.object({
  index: z.int(),
  ...textItemSchema.pick({ id: true, line: true, text: true }).shape,
  ...assessmentSchema.shape,
});
export type TextResult = z.infer<typeof textResultSchema>;

export const textAnalysisSchema = z.object({
  ...conclusionShape,
  headline: z.string(),
  ...judgingSchema.shape,
  counts: z.object({ fair: z.int(), neutral: z.int(), biased: z.int(), unscored: z.int() }),
  /** For each category checked, the texts that have a span in it. */
  byCategory: z.partialRecord(judgedCategorySchema, z.int()),
  misses: z.string().optional(),
  limits: z.array(z.string()),
});
export type TextAnalysis = z.infer<typeof textAnalysisSchema>;
