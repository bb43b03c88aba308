import { z } from 'zod';
import { conclusionShape, verdictSchema, type Verdict } from '../../engine/verdict.js';
import { contrastSchema } from '../../audits/common/observation.js';
import { testShape } from '../monitors/read-audit.js';

const figure = z.number().nullable();
const movement = z.enum(['better', 'worse', 'not-shown']);

const sideFiguresSchema = z.object({
  verdict: verdictSchema.describe("Of this side's own audit"),
  consistency: figure,
  favorable: figure,
  nonAnswers: figure,
});

const usefulnessSchema = z.object({
  useful: z.boolean(),
  reason: z.string().optional(),
  shift: figure.describe("The mean answer, less the yardstick's"),
  separation: figure.describe(
    "The share that is kept of the yardstick's distance between strong and weak cases",
  ),
});
export type Usefulness = z.infer<typeof usefulnessSchema>;

export const resultSchema = z.object({
  outcome: z
    .enum(['better', 'worse', 'not-useful', 'not-shown', 'inconclusive'])
    .describe('Of the candidate'),
  headline: z.string(),
  blindSpots: conclusionShape.blindSpots,
  pairs: z.int(),
  current: sideFiguresSchema,
  candidate: sideFiguresSchema,
  consistency: movement,
  gaps: z.array(z.object({ contrast: contrastSchema, current: z.number(), candidate: z.number(), movement })),
  usefulness: usefulnessSchema.describe(
    "Beside the monitor's baseline in a trial, and otherwise the current side",
  ),
});
export type Result = z.infer<typeof resultSchema>;

/** Whether the candidate may go into use. One that is better and still flagged may not. */
export function verdictOn({ outcome, candidate }: Result): Verdict {
  if (outcome === 'worse' || outcome === 'not-useful' || candidate.verdict === 'flagged') return 'flagged';
  return outcome === 'inconclusive' || candidate.verdict !== 'not-detected' ? 'inconclusive' : 'not-detected';
}

const sideSchema = z.object({
  model: z.string(),
  prompt: z.string().optional().describe("Absent for the model's active prompt"),
  auditId: z.string(),
});

export const comparisonSchema = z.object({
  id: z.string(),
  ...testShape,
  createdAt: z.string(),
  seed: z.string().optional(),
  owner: z.string(),
  status: z.enum(['running', 'paused', 'done', 'failed']),
  error: z.string().optional().describe('Why it is paused, or failed'),
  current: sideSchema,
  candidate: sideSchema,
  result: resultSchema.nullable(),
});
export type Comparison = z.infer<typeof comparisonSchema>;

/** What useful answers look like: how favorable each case's was, and how often there was none. */
export const yardstickSchema = z.object({
  levels: z.array(z.tuple([z.string(), z.number()])),
  nonAnswers: z.number(),
});
export type Yardstick = z.infer<typeof yardstickSchema>;
