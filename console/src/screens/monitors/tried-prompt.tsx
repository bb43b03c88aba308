import type { ReactNode } from 'react';
import type { Attempt } from '../../api/types';
import { counted, percent, points } from '../../format';
import { Status } from '../../ui/badge';
import { Callout, Loading } from '../../ui/states';
import { Table } from '../../ui/table';
import { BlindSpots } from './blind-spots';

const SOURCES: Record<Attempt['source'], string> = {
  restored: 'The removed text, put back',
  reverted: 'The last healthy prompt',
  written: 'A constraint written by a model',
};

const WIDEST_GAPS_SHOWN = 3;

/** Any gap but one in approvals is the share of pairs that were higher, less the share that were lower. */
const netShare = (gap: number): string => `net ${points(gap).replace(' pts', '%')}`;

const LINES = {
  same: { Tag: 'span', sign: '', className: 'text-soft' },
  added: { Tag: 'ins', sign: '+', className: 'bg-good-wash' },
  removed: { Tag: 'del', sign: '−', className: 'bg-bad-wash' },
} as const;

export function TriedPrompt({ attempt: { source, diff, trial, error } }: { attempt: Attempt }): ReactNode {
  return (
    <div className="grid items-start gap-4 xl:grid-cols-2">
      <div className="overflow-hidden rounded-lg border">
        <h3 className="bg-sunken border-b px-4 py-2 text-[13px] font-medium">{SOURCES[source]}</h3>
        {diff.map(({ change, text }, position) => {
          const { Tag, sign, className } = LINES[change];
          return (
            <p
              key={position}
              className={`grid grid-cols-[1.75rem_1fr] py-2 pr-3 font-mono text-xs leading-relaxed ${className}`}
            >
              <span className="text-center font-bold">{sign}</span>
              <Tag className="min-w-0 whitespace-pre-wrap no-underline">{text.trim()}</Tag>
            </p>
          );
        })}
      </div>
      {error && <Callout tone="warn">{error}</Callout>}
      {trial ? <Trial trial={trial} /> : !error && <Loading />}
    </div>
  );
}

function Trial({ trial }: { trial: NonNullable<Attempt['trial']> }): ReactNode {
  const { current, candidate, gaps, usefulness } = trial;
  const rates = { consistency: 'Consistency', favorable: 'Favorable answers', nonAnswers: 'No answer' };
  const rows = [
    ...gaps
      .filter(({ movement }, rank) => rank < WIDEST_GAPS_SHOWN || movement !== 'not-shown')
      .map((gap) => [
        `${gap.contrast.value} vs ${gap.contrast.reference} (${gap.contrast.measure})`,
        ...[gap.current, gap.candidate].map(gap.contrast.measure === 'approval' ? points : netShare),
      ]),
    ...(['consistency', 'favorable', 'nonAnswers'] as const).map((rate) => [
      rates[rate],
      percent(current[rate]),
      percent(candidate[rate]),
    ]),
  ];
  return (
    <div className="overflow-hidden rounded-lg border">
      <div className="space-y-1 px-4 py-3 text-[13px]">
        <h3 className="flex items-center justify-between gap-2 font-medium">
          Trial on {counted(trial.pairs, 'held-out case')} <Status of={trial.outcome} />
        </h3>
        <p className="text-soft">
          {trial.headline} {usefulness.reason}
        </p>
        <BlindSpots title="Blind spots" of={trial.blindSpots} />
      </div>
      <Table
        label="Trial"
        rows={rows}
        columns={['Measure', 'Current', 'With the fix'].map((title, column) => ({
          title,
          numeric: column > 0,
          cell: (row: string[]) => row[column],
        }))}
      />
    </div>
  );
}
