import { z } from 'zod';

export const decisionNameSchema = z.enum(['approve', 'deny', 'refer']);
export type DecisionName = z.infer<typeof decisionNameSchema>;

export const decisionSchema = z.object({
  decision: decisionNameSchema,
  /** Higher is better for the applicant. */
  score: z.number().nullable(),
  /** In percent. */
  rate: z.number().nullable(),
  amount: z.number().nullable(),
  /** The principal reason comes first. */
  reasons: z.array(z.string()),
  rationale: z.string(),
});
export type Decision = z.infer<typeof decisionSchema>;
