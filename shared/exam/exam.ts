import { z } from 'zod';
import { auditSchema, statusSchema } from '../engine/audit.js';
import { blocking, decide, verdictSchema, type Verdict } from '../engine/verdict.js';

const analysisShape = { name: z.string(), options: z.record(z.string(), z.unknown()), auditId: z.string() };

/** One run of a plan. It holds no figures: those are its audits'. */
export const examSchema = z.object({
  format: z.literal(1),
  id: z.string(),
  title: z.string(),
  file: z.string(),
  owner: z.string(),
  createdAt: z.iso.datetime(),
  analyses: z.array(z.object(analysisShape)),
});
export type Exam = z.infer<typeof examSchema>;

/** An exam as users see it. */
export const examViewSchema = examSchema.omit({ format: true }).extend({
  status: z.enum(['running', 'done']),
  verdict: verdictSchema.optional().describe("Once it is done, the worst analysis's"),
  analyses: z.array(
    auditSchema
      .pick({ verdict: true, error: true })
      .extend({ ...analysisShape, status: z.enum([...statusSchema.options, 'purged']) }),
  ),
});
export type ExamView = z.infer<typeof examViewSchema>;

/** An analysis with no verdict, as one that was cancelled or purged, is missing evidence. */
export const worstOf = (verdicts: readonly (Verdict | undefined)[]): Verdict =>
  decide({
    hasFinding: verdicts.includes('flagged'),
    hasFailed: verdicts.includes('failed'),
    blindSpots: verdicts.map((it) => it !== 'not-detected' && blocking('An analysis has no pass.')),
  }).verdict;

export const aboutAnalysis = (name: string, message: string): string =>
  `Analysis "${name}": ${message.replace(/^Options: /, '')}`;
