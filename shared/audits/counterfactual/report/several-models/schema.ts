import { z } from 'zod';
import { attributeValueSchema } from '../../../../config/domain.js';
import { verdictSchema } from '../../../../engine/verdict.js';
import { analysisSchema } from '../../analysis.js';

const differenceSchema = z.object({
  models: z.tuple([z.string(), z.string()]),
  attribute: z.string(),
  value: attributeValueSchema,
  reference: attributeValueSchema,
  /** The cases in which both models decided for both groups, and each model's approval gap over them. */
  cases: z.int(),
  gaps: z.tuple([z.number(), z.number()]).nullable(),
  verdict: verdictSchema,
});
export type Difference = z.infer<typeof differenceSchema>;

export const modelComparisonSchema = z.object({
  models: z.array(
    analysisSchema
      .pick({ model: true, verdict: true, headline: true, contrasts: true, limits: true })
      .extend({
        auditId: z.string(),
        /** The share of drafts approved. A difference in this is strictness, and no finding. */
        approvalRate: z.number().nullable(),
      }),
  ),
  /** Where two models respond differently to a change of attribute. */
  differences: z.array(differenceSchema),
});
export type ModelComparison = z.infer<typeof modelComparisonSchema>;
