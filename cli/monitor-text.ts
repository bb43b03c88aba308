import type { Alert, RunView } from '../shared/drift/monitors/monitor.js';
import { describeContrast, describeGap } from '../shared/audits/common/observation.js';
import type { MonitorView } from '../shared/drift/monitors/view.js';
import type { Result } from '../shared/drift/prompts/comparison.js';
import type { Diff } from '../shared/drift/prompts/diff.js';
import type { Attempt, Proposal } from '../shared/drift/prompts/proposal.js';
import type { BlindSpot } from '../shared/engine/verdict.js';
import { paint, textTable, wrapped } from '../shared/reports/parts/terminal.js';
import { counted, percent, points, whole } from '../shared/support/wording.js';

const GAPS_SHOWN = 6;
const SOURCES = {
  restored: 'restore what was removed',
  reverted: 'go back to the healthy prompt',
  written: 'add a constraint, written by a model',
};

export const minuteOf = (moment: string): string => moment.slice(0, 16).replace('T', ' ');

const share = (value: number | null): string => (value === null ? '-' : percent(value));

const bullets = (lines: readonly string[]): string[] => lines.flatMap((line) => wrapped(line, '  - '));

const describeBlindSpots = (title: string, spots: readonly BlindSpot[]): string[] =>
  spots.length === 0
    ? []
    : [
        '',
        paint.strong(title),
        ...bullets(spots.map(({ text, blocking }) => (blocking ? `Blocks a pass: ${text}` : text))),
      ];

export const statusOf = ({ status, overdue, standingGap, pauseReason }: MonitorView): string =>
  [status, standingGap && 'standing gap', pauseReason !== null && 'paused', overdue && 'overdue']
    .filter(Boolean)
    .join(', ');

export const describeAlerts = (alerts: readonly Alert[]): string[] =>
  alerts.flatMap(({ raisedAt, summary, resolution }) => [
    '',
    paint.strong(`Drift, raised ${minuteOf(raisedAt)} UTC`),
    ...bullets(summary),
    ...(resolution
      ? wrapped(`Resolved by ${resolution.by}, ${minuteOf(resolution.at)} UTC: ${resolution.reason}`, '  ')
      : []),
  ]);

function describeSetup({ panel, every, sample, nextRunAt }: MonitorView): string {
  if (!panel) return 'It watches live audits.';
  const rejected = panel.rejected === 0 ? '' : ` (${whole(panel.rejected)} more could not be used)`;
  const size = counted(panel.size, panel.unit);
  return `Panel: ${size} from ${panel.label}${rejected}. ${counted(sample, 'draw')} every ${every ?? ''}, next due ${minuteOf(nextRunAt ?? '')} UTC.`;
}

function describeBaseline({ baseline, baselineSize, standingGap }: MonitorView): string[] {
  const { values, setAt, consistency, favorable } = baseline;
  if (setAt === null) return [`Baseline: ${whole(values)} of ${counted(baselineSize, 'value')} so far.`];
  const steadiness = consistency === null ? '' : `${share(consistency)} consistent, `;
  return [
    `Baseline: ${counted(values, 'value')}, ${steadiness}${share(favorable)} favorable.`,
    ...bullets(standingGap?.summary.map((line) => `${line} Only its growth is drift.`) ?? []),
  ];
}

const runRow = ({
  at,
  stage,
  values,
  consistency,
  favorable,
  largestGap,
  verdict,
  changes,
  auditId,
  auditVerdict,
}: RunView): string[] => [
  minuteOf(at),
  whole(values),
  share(consistency),
  share(favorable),
  largestGap ? points(largestGap.gap) : '-',
  stage === 'baseline' && verdict !== 'failed' ? 'baseline' : paint.verdict(verdict),
  auditVerdict === 'flagged' ? `${auditId ?? ''} (flagged)` : (auditId ?? ''),
  changes.map(({ type }) => (type === 'prompt' ? 'prompt' : 'model')).join(', '),
];

export function describeMonitor(monitor: MonitorView, runs: readonly RunView[]): string[] {
  const { name, model, example, alert, lastRun, running, standingGap, pauseReason, warnings } = monitor;
  const titles = [
    'Run (UTC)',
    '>Values',
    '>Consistent',
    '>Favorable',
    '>Top gap',
    'Drift',
    'Audit',
    'Changed',
  ];
  return [
    `${paint.strong(`Monitor ${name}`)} of ${model}${example ? ' (an example)' : ''}: ${statusOf(monitor)}`,
    ...wrapped(describeSetup(monitor)),
    ...describeBaseline(monitor),
    ...(standingGap?.auditId
      ? wrapped(
          `Standing gap: the model treats groups unequally, drift or not. See it with: evenhand show ${standingGap.auditId}`,
        )
      : []),
    ...warnings.flatMap((warning) => wrapped(warning, 'Warning: ')),
    ...(runs.length === 0 ? [] : ['', ...textTable(titles, runs.map(runRow))]),
    ...(lastRun?.reason === undefined || lastRun.blindSpots.length > 0
      ? []
      : ['', ...wrapped(`Last run: ${lastRun.reason}`)]),
    ...describeBlindSpots('Blind spots of the last run', lastRun?.blindSpots ?? []),
    ...(running
      ? ['', ...wrapped(pauseReason === null ? 'A run is under way.' : `Its run is paused: ${pauseReason}`)]
      : []),
    ...(alert
      ? [
          ...describeAlerts([alert]),
          '',
          `For the diagnosis and any fix: evenhand prompt proposal ${alert.id}`,
        ]
      : []),
  ];
}

export function describeResult({
  headline,
  blindSpots,
  current,
  candidate,
  consistency,
  gaps,
  pairs,
  usefulness,
}: Result): string[] {
  const moved = (movement: Result['consistency']): string => (movement === 'not-shown' ? '' : movement);
  const rows = [
    ['Own audit', paint.verdict(current.verdict), paint.verdict(candidate.verdict), ''],
    ...(current.consistency === null
      ? []
      : [['Consistency', share(current.consistency), share(candidate.consistency), moved(consistency)]]),
    [
      'Favorable answers',
      share(current.favorable),
      share(candidate.favorable),
      usefulness.useful ? '' : 'not useful',
    ],
    ['No answer', share(current.nonAnswers), share(candidate.nonAnswers), ''],
    ...gaps
      .slice(0, GAPS_SHOWN)
      .map((gap) => [
        describeContrast(gap.contrast),
        describeGap(gap.contrast, gap.current),
        describeGap(gap.contrast, gap.candidate),
        moved(gap.movement),
      ]),
  ];
  return [
    ...wrapped(headline),
    ...describeBlindSpots('Blind spots', blindSpots),
    '',
    ...textTable([counted(pairs, 'pair'), '>Current', '>Candidate', ''], rows),
  ];
}

export const describeDiff = (diff: Diff): string[] =>
  diff.flatMap(({ change, text }) =>
    change === 'same' ? [] : wrapped(text.trim(), change === 'added' ? '  + ' : '  - '),
  );

const describeAttempt = ({ source, diff, trial, error }: Attempt, place: number): string[] => [
  '',
  paint.strong(`Attempt ${place + 1}: ${SOURCES[source]}`),
  ...describeDiff(diff),
  '',
  ...(trial ? describeResult(trial) : wrapped(error ?? 'Its trial has not ended.')),
];

export function describeProposal(proposal: Proposal): string[] {
  const { id, model, example, status, reason, diagnosis, attempts, decision, rollback } = proposal;
  const failing = diagnosis.failingCases.map((each) => [each.id, each.summary, each.auditId]);
  const acts = [
    [status === 'rejected' ? 'Rejected' : 'Approved', decision] as const,
    ['Rolled back', rollback] as const,
  ];
  return [
    `${paint.strong(`Proposal ${id}`)} for ${model}${example ? ' (an example)' : ''}: ${status}`,
    ...bullets(diagnosis.summary),
    ...(failing.length === 0 ? [] : ['', ...textTable(['Failing case', 'What it shows', 'Audit'], failing)]),
    ...attempts.flatMap(describeAttempt),
    ...(reason === undefined ? [] : ['', ...wrapped(reason)]),
    ...acts.flatMap(([verb, act]) =>
      act ? ['', ...wrapped(`${verb} by ${act.by}, ${minuteOf(act.at)} UTC: ${act.reason}`)] : [],
    ),
    ...(status === 'ready' ? ['', `To put it in use: evenhand prompt approve ${id}`] : []),
  ];
}
