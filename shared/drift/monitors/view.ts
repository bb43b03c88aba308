import { z } from 'zod';
import type { Audit } from '../../engine/audit.js';
import { verdictSchema } from '../../engine/verdict.js';
import { meanOf } from '../../stats/change-detection.js';
import { standingGaps } from './detector.js';
import { alertSchema, definitionSchema, gapSchema, runSchema, type Monitor } from './monitor.js';
import { describeContrast, describeGap, type RateName } from '../../audits/common/observation.js';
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
  standingGap: z
    .object({
      auditId: z.string().nullable().describe('A flagged run that shows it'),
      summary: z.array(z.string()),
    })
    .nullable()
    .default(null)
    .describe('The model treats groups unequally, whether or not that has grown'),
  pauseReason: z.string().nullable().default(null).describe('Why the run under way has stopped'),
  warnings: z.array(z.string()).default([]),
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

/** What a view needs beside the monitor's own record. */
export interface Surroundings {
  /** Those of `auditsBehind` that are still kept. */
  readonly audits: readonly Audit[];
  readonly isStrict: boolean;
}

const BASELINE_AUDITS_READ = 20;

export function auditsBehind({ running, lastRun, baseline, alert, panel, countsFrom }: Monitor): string[] {
  // A flagged run is no standing gap if it is drift, or came before a fix. Live audits speak for themselves.
  const isTelling = panel !== null && !alert && lastRun !== null && lastRun.at >= countsFrom;
  const ids = [
    running?.auditId,
    isTelling && lastRun.auditId,
    ...baseline.auditIds.slice(-BASELINE_AUDITS_READ),
  ];
  return [...new Set(ids.filter((id) => typeof id === 'string'))];
}

const describeStanding = ({ contrast, gap }: z.infer<typeof gapSchema>): string =>
  `It already had a gap of ${describeGap(contrast, gap)} for ${describeContrast(contrast)}.`;

const OPEN_BASELINE =
  "Any submitter's audits count toward this baseline. Add the monitor with --from, to name the senders that you trust.";

export function viewMonitor(monitor: Monitor, now: number, { audits, isStrict }: Surroundings): MonitorView {
  const { alert, running, panel, dueAt } = monitor;
  const { values, setAt, norms } = monitor.baseline;
  const usual = (name: RateName): number | null => (norms[name] ? meanOf(norms[name]) : null);
  const overdue = isOverdue(monitor, now);
  const gaps = setAt === null ? [] : standingGaps(norms);
  const flagged = audits.find(({ id, verdict }) => verdict === 'flagged' && id !== running?.auditId);
  return monitorViewSchema.parse({
    ...monitor,
    standingGap:
      flagged || gaps.length > 0
        ? { auditId: flagged?.id ?? null, summary: gaps.map(describeStanding) }
        : null,
    pauseReason: audits.find(({ id }) => id === running?.auditId)?.pauseReason,
    warnings: !panel && setAt === null && !monitor.from && !isStrict ? [OPEN_BASELINE] : [],
    status: alert ? 'drifting' : setAt === null ? 'learning' : 'watching',
    verdict: verdictOf(monitor, overdue),
    overdue,
    baseline: {
      values,
      setAt,
      consistency: usual('consistency'),
      favorable: usual('favorable'),
      nonAnswers: usual('non-answers'),
      standingGaps: gaps,
    },
    running: running && { auditId: running.auditId ?? null },
    nextRunAt: panel && new Date(dueAt).toISOString(),
  });
}
