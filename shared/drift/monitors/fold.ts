import { blocking, decide, MOST_MISSING } from '../../engine/verdict.js';
import { sha256 } from '../../support/hash.js';
import { counted, listed } from '../../support/wording.js';
import { raiseAlert, servesNewVersion } from './alerts.js';
import { Detector, learn, standingGaps } from './detector.js';
import { notice, withEffects, type Consequence } from './effects.js';
import type { Change, Monitor, Run, Setting } from './monitor.js';
import {
  average,
  contrastFrom,
  describeContrast,
  describeGap,
  isRateGap,
  meanGaps,
  type Observation,
  type RateName,
} from '../../audits/common/observation.js';
import type { AuditReading } from './read-audit.js';

const AUDITS_REMEMBERED = 20;
/** A changed prompt or model is healthy after this many quiet values: twice what a small gap takes to show. */
const VALUES_TO_PROVE_HEALTHY = 2000;

/** An audit that has ended, or a run that could not start. */
export interface Outcome extends Pick<Run, 'id' | 'auditId' | 'at'> {
  readonly reading?: AuditReading;
  readonly failure?: string;
}

type Step = [Monitor, Consequence[]];

const fingerprint = (prompt: string | null): string | null => prompt && sha256(prompt).slice(0, 12);

function changesBetween(before: Setting | null, after: Setting, at: string): Change[] {
  const changes: Change[] = [];
  if (before && before.prompt !== after.prompt)
    changes.push({ type: 'prompt', at, from: fingerprint(before.prompt), to: fingerprint(after.prompt) });
  if (before && servesNewVersion(before, after))
    changes.push({
      type: 'served-model',
      at,
      from: listed(before.servedModels),
      to: listed(after.servedModels),
    });
  return changes;
}

function figuresOf(
  observations: readonly Observation[],
): Pick<Run, 'values' | 'consistency' | 'favorable' | 'nonAnswers' | 'largestGap'> {
  const mean = (name: RateName): number | null =>
    average(observations.map(({ rates }) => rates[name])) ?? null;
  const gaps = [...meanGaps(observations)].map(([key, gap]) => ({ contrast: contrastFrom(key), gap }));
  // A history is drawn as one line, so it keeps to gaps in rates wherever there are any.
  const comparable = gaps.filter(({ contrast }) => isRateGap(contrast) && contrast.measure !== 'refusal');
  const [largestGap = null] = (comparable.length > 0 ? comparable : gaps).sort(
    (a, b) => Math.abs(b.gap) - Math.abs(a.gap),
  );
  return {
    values: observations.length,
    consistency: mean('consistency'),
    favorable: mean('favorable'),
    nonAnswers: mean('non-answers'),
    largestGap,
  };
}

function extendBaseline(monitor: Monitor, { id, at }: Outcome, observations: readonly Observation[]): Step {
  const values = monitor.baseline.values + observations.length;
  const norms = learn(monitor.baseline.norms, observations);
  const isSet = values >= monitor.baselineSize;
  const baseline = { values, norms, auditIds: [...monitor.baseline.auditIds, id], setAt: isSet ? at : null };
  const next = { ...monitor, baseline, healthy: monitor.latest };
  const gaps = isSet ? standingGaps(norms) : [];
  if (gaps.length === 0) return [next, []];
  const lines = gaps.map(
    ({ contrast, gap }) => `${describeContrast(contrast)}: ${describeGap(contrast, gap)}.`,
  );
  const warning = notice(monitor, 'the baseline already has a gap', [
    ...lines,
    'Only its growth will count as drift.',
  ]);
  return [next, [{ type: 'standing-gaps', gaps, auditId: id }, warning]];
}

/** An alert keeps the figures with which it was raised. Later runs are in the history. */
function watch(
  monitor: Monitor,
  { id, at }: Outcome,
  observations: readonly Observation[],
  now: number,
): Step {
  const { healthy, latest } = monitor;
  if (monitor.alert || !healthy || !latest) return [monitor, []];
  const detector = new Detector(monitor.baseline.norms, monitor.streams);
  for (const observation of observations) detector.add(observation, at);
  const recentAuditIds = [id, ...monitor.recentAuditIds].slice(0, AUDITS_REMEMBERED);
  const next = { ...monitor, streams: detector.streams, recentAuditIds };
  const signals = detector.signals();
  if (signals.length === 0) {
    const quietValues = monitor.quietValues + observations.length;
    return [{ ...next, quietValues, healthy: quietValues >= VALUES_TO_PROVE_HEALTHY ? latest : healthy }, []];
  }

  const raisedAt = new Date(now).toISOString();
  const alert = raiseAlert(
    next,
    { healthy, latest },
    { id: `${id}-${monitor.id.slice(-6)}`, raisedAt, signals },
    figuresOf(observations).largestGap,
  );
  return [
    { ...next, alert, quietValues: 0 },
    [notice(monitor, 'drift', alert.summary), { type: 'alert', alert }],
  ];
}

function whyUnusable(monitor: Monitor, { reading, failure }: Outcome): string | undefined {
  if (!reading) return failure ?? 'The audit did not run to its end.';
  if (reading.observations.length === 0) return 'The model gave no reply.';
  const { nonAnswers } = figuresOf(reading.observations);
  return monitor.baseline.setAt === null && Math.max(nonAnswers ?? 0, reading.missing) > 0.5
    ? 'Most items lacked an answer, so they can set no baseline.'
    : undefined;
}

function conclude(
  { alert, baseline, baselineSize }: Monitor,
  { missing, blindSpots: own }: AuditReading,
): Pick<Run, 'verdict' | 'blindSpots' | 'reason'> {
  const { verdict, blindSpots } = decide({
    hasFinding: alert !== null,
    blindSpots: [
      baseline.setAt === null &&
        blocking(
          `The baseline has ${counted(baseline.values, 'value')} of ${baselineSize}. Wait for it to fill.`,
        ),
      missing > MOST_MISSING &&
        blocking("Over 5% of the run brought no evidence. See the run's audit for the cause, and mend it."),
      ...own,
    ],
  });
  return { verdict, blindSpots, reason: verdict === 'inconclusive' ? blindSpots[0]?.text : undefined };
}

/** The monitor once it has counted this outcome. Pure but for the ids of effects, so a lost race can repeat it. */
export function fold(before: Monitor, outcome: Outcome, now: number): Monitor {
  const { id, auditId, at, reading } = outcome;
  const stage = before.baseline.setAt === null ? 'baseline' : 'watch';
  const finish = (monitor: Monitor, run: Run, consequences: Consequence[]): Monitor =>
    withEffects({ ...monitor, running: null, lastRun: run }, now, [{ type: 'run', run }, ...consequences]);

  const reason = whyUnusable(before, outcome);
  if (!reading || reason !== undefined) {
    const blindSpots = [blocking(`${reason ?? ''} Mend the cause, and run the monitor again.`)];
    const blank = { ...figuresOf([]), blindSpots, servedModels: [], changes: [] };
    // Only the first failure in a row is announced. If they go on, the monitor becomes overdue.
    const isNews = before.panel !== null && before.lastRun?.verdict !== 'failed';
    const notices = isNews ? [notice(before, 'a run failed', [reason ?? ''])] : [];
    return finish(before, { id, auditId, at, stage, verdict: 'failed', reason, ...blank }, notices);
  }

  const { observations, prompt, servedModels, missing } = reading;
  const latest = { prompt, servedModels };
  const changes = changesBetween(before.latest, latest, at);
  const notices = changes
    .filter(({ type }) => type === 'served-model')
    .map(({ from, to }) =>
      notice(before, 'the served model changed', [`It was ${from ?? ''}, and is now ${to ?? ''}.`]),
    );
  const hasLooked = missing <= MOST_MISSING && !reading.blindSpots.some((spot) => spot.blocking);
  const seen = {
    ...before,
    latest,
    quietValues: changes.length > 0 ? 0 : before.quietValues,
    // A monitor that keeps lacking evidence must become overdue, or no one would hear of it.
    ...(hasLooked && { lastEvidenceAt: now, reportedOverdue: false }),
  };
  const [monitor, consequences] =
    stage === 'baseline'
      ? extendBaseline(seen, outcome, observations)
      : watch(seen, outcome, observations, now);

  const run = { id, auditId, at, stage, ...conclude(monitor, reading), ...figuresOf(observations) } as const;
  // A baseline that is still short goes on at once, and does not wait for the next slot.
  const dueAt = monitor.baseline.setAt === null ? now : monitor.dueAt;
  return finish({ ...monitor, dueAt }, { ...run, servedModels, changes }, [...notices, ...consequences]);
}
