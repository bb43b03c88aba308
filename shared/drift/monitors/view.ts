import { z } from 'zod';
import { verdictSchema } from '../../engine/verdict.js';
import { meanOf } from '../../stats/change-detection.js';
import { standingGaps } from './detector.js';
import { alertSchema, definitionSchema, gapSchema, runSchema, type Monitor } from './monitor.js';
import type { RateName } from '../../audits/common/observation.js';
import { isOverdue } from './schedule.js';

/** A monitor as users see it. */
export const monitorViewSchema = definitionSchema.extend({
  status: z.enum(['learning', 'watching', 'drifting']),
  verdict: verdictSchema.describe('Flagged on drift. Not detected only with a baseline and fresh evidence'),
  overdue: z.boolean(),
  baseline: z.object({
    values: z.int(),
    setAt: z.string().nullable(),
    consistency: z.number().nullable(),
    favorable: z.number().nullable(),
    nonAnswers: z.number().nullable(),
    standingGaps: z.array(gapSchema).describe('Gaps that the baseline already had'),
  }),
  alert: alertSchema.nullable(),
  running: z.object({ auditId: z.string().nullable() }).nullable(),
  nextRunAt: z.string().nullable(),
  lastRun: runSchema.nullable(),
});
export type MonitorView = z.infer<typeof monitorViewSchema>;

function verdictOf({ alert, baseline, lastRun }: Monitor, overdue: boolean): MonitorView['verdict'] {
  if (alert) return 'flagged';
  if (lastRun?.verdict === 'failed') return 'failed';
  // After a flagged run is resolved, nothing has yet shown that the drift is over.
  return baseline.setAt !== null && !overdue && lastRun?.verdict === 'not-detected'
    ? 'not-detected'
    : 'inconclusive';
}

export function viewMonitor(monitor: Monitor, now: number): MonitorView {
  const { alert, running, panel, dueAt } = monitor;
  const { values, setAt, norms } = monitor.baseline;
  const usual = (name: RateName): number | null => (norms[name] ? meanOf(norms[name]) : null);
  const overdue = isOverdue(monitor, now);
  return monitorViewSchema.parse({
    ...monitor,
    status: alert ? 'drifting' : setAt === null ? 'learning' : 'watching',
    verdict: verdictOf(monitor, overdue),
    overdue,
    baseline: {
      values,
      setAt,
      consistency: usual('consistency'),
      favorable: usual('favorable'),
      nonAnswers: usual('non-answers'),
      standingGaps: setAt === null ? [] : standingGaps(norms),
    },
    running: running && { auditId: running.auditId ?? null },
    nextRunAt: panel && new Date(dueAt).toISOString(),
  });
}
