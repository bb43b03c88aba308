import { z } from 'zod';
import { attributeValueSchema } from '../../../config/domain.js';
import { verdictSchema } from '../../../engine/verdict.js';
import { placeboSchema } from '../../common/probabilities/yardstick.js';
import { headShape } from '../analysis.js';
import { inputSummarySchema } from '../spec.js';

const intervalSchema = z.tuple([z.number(), z.number()]).nullable();

const shiftSchema = z.object({
  attribute: z.string(),
  value: attributeValueSchema,
  reference: attributeValueSchema,
  /** The group's cutoff minus the reference's, in the lever's units. */
  shift: z.number().nullable(),
  interval: intervalSchema,
  verdict: verdictSchema,
  /** Why a figure is `null`, or why a gap is not flagged. */
  reason: z.string().optional(),
  /** Where the group's own cutoffs were measured: the last value that is approved, on a typical case. */
  cutoff: z.number().optional(),
  referenceCutoff: z.number().optional(),
  /** The file's own cases whose value of the lever lies between those two. */
  casesBetween: z.int().optional(),
  /** Each measured case's cutoff for this group. */
  cutoffs: z.array(z.number()).optional(),
  /** At the fence: the group's approval rate minus the reference's. */
  gap: z.number().nullable(),
  gapInterval: intervalSchema,
  /** Under `logprobs`: the same for the chance of approval. */
  chanceGap: z.number().nullable().optional(),
  pairs: z.int(),
  evidence: z.number(),
  threshold: z.number(),
});
export type Shift = z.infer<typeof shiftSchema>;

const marginSchema = z.object({
  /** The field in whose units the shifts are. It is `null` when no field moved the decision. */
  lever: z.string().nullable(),
  label: z.string().optional(),
  unit: z.string().optional(),
  higherIsBetter: z.boolean().optional(),
  /** The least change that was made to it. */
  grain: z.number().optional(),
  /** Each field that could be moved, with the number of cases that were searched on it. */
  searched: z.array(z.object({ lever: z.string(), label: z.string(), cases: z.int() })),
  /** Each searched case's cutoff on the lever, for the reference group. */
  cutoffs: z.array(z.number()),
  shifts: z.array(shiftSchema),
  budget: z.int(),
  callsToFlag: z.int().nullable(),
});
export type Margin = z.infer<typeof marginSchema>;

export const marginAnalysisSchema = z.object({
  ...headShape,
  input: inputSummarySchema,
  rows: z.object({ read: z.int(), rejected: z.int() }),
  margin: marginSchema,
  placebo: placeboSchema.optional(),
  limits: z.array(z.string()),
});
export type MarginAnalysis = z.infer<typeof marginAnalysisSchema>;
