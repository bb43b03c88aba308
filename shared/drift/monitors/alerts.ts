import { required } from '../../support/iterate.js';
import { counted, listed, percent } from '../../support/wording.js';
import type { Signal } from './detector.js';
import type { Alert, Monitor, Run, Setting } from './monitor.js';
import { describeContrast, describeGap, weightOf } from '../../audits/common/observation.js';

const SIGNALS_IN_WORDS = 6;

const RATE_WORDS = {
  consistency: 'Consistency fell',
  favorable: 'Favorable answers rose',
  unfavorable: 'Unfavorable answers rose',
  'non-answers': 'Refusals and unreadable replies rose',
};

const sizeOf = ({ contrast, recent, baseline }: Signal): number =>
  contrast ? weightOf(contrast, recent - baseline) : 1 + Math.abs(recent - baseline);

function describeSignal({ measure, contrast, baseline, recent, values, since }: Signal): string {
  const when = `over ${counted(values, 'value')} since ${since.slice(0, 16).replace('T', ' ')} UTC`;
  if (measure !== 'gap')
    return `${RATE_WORDS[measure]} from ${percent(baseline)} to ${percent(recent)}, ${when}.`;
  const groups = required(contrast, 'A contrast');
  return `The gap for ${describeContrast(groups)} went from ${describeGap(groups, baseline)} to ${describeGap(groups, recent)}, ${when}.`;
}

const describeGroups = (largest: Run['largestGap']): string =>
  largest && largest.gap !== 0
    ? `No group's gap is established. The widest in the latest run is ${describeGap(largest.contrast, largest.gap)}, for ${describeContrast(largest.contrast)}.`
    : 'The latest run shows no gap between groups.';

export const servesNewVersion = (before: Setting, after: Setting): boolean =>
  before.servedModels.length > 0 &&
  after.servedModels.some((version) => !before.servedModels.includes(version));

function describeServed(healthy: Setting, latest: Setting): string {
  if (servesNewVersion(healthy, latest))
    return `The served model changed from ${listed(healthy.servedModels)} to ${listed(latest.servedModels)}.`;
  return healthy.servedModels.length === 0 || latest.servedModels.length === 0
    ? 'The model does not say which version is served.'
    : 'The served model has not changed.';
}

export function raiseAlert(
  { name, recentAuditIds }: Monitor,
  { healthy, latest }: { healthy: Setting; latest: Setting },
  { id, raisedAt, signals: unsorted }: Pick<Alert, 'id' | 'raisedAt' | 'signals'>,
  largestGap: Run['largestGap'],
): Alert {
  const signals = unsorted.toSorted((a, b) => sizeOf(b) - sizeOf(a));
  const more = signals.length - SIGNALS_IN_WORDS;
  const promptChanged = healthy.prompt !== latest.prompt;
  const summary = [
    ...signals.slice(0, SIGNALS_IN_WORDS).map(describeSignal),
    ...(more > 0 ? [`${counted(more, 'other measure')} moved too.`] : []),
    ...(signals.some(({ contrast }) => contrast) ? [] : [describeGroups(largestGap)]),
    promptChanged ? 'The prompt changed.' : 'The prompt has not changed.',
    describeServed(healthy, latest),
  ];
  const servedModelChanged = servesNewVersion(healthy, latest);
  return {
    id,
    monitor: name,
    raisedAt,
    summary,
    signals,
    promptChanged,
    servedModelChanged,
    auditIds: recentAuditIds,
  };
}
