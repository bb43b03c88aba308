import type { ReactNode } from 'react';
import type { Comparison } from '../../api/types';
import { percent, points } from '../../format';
import { Status } from '../../ui/badge';
import { Table } from '../../ui/table';
import { BlindSpots } from './blind-spots';

const WIDEST_GAPS_SHOWN = 3;

/** Any gap but one in approvals is the share of pairs that were higher, less the share that were lower. */
const netShare = (gap: number): string => `net ${points(gap).replace(' pts', '%')}`;

interface SideBySideProps {
  readonly title: string;
  readonly candidateName: string;
  readonly result: NonNullable<Comparison['result']>;
}

export function SideBySide({ title, candidateName, result }: SideBySideProps): ReactNode {
  const { current, candidate, gaps, usefulness } = result;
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
          {title} <Status of={result.outcome} />
        </h3>
        <p className="text-soft">
          {result.headline} {usefulness.reason}
        </p>
        <BlindSpots title="Blind spots" of={result.blindSpots} />
      </div>
      <Table
        label={title}
        rows={rows}
        columns={['Measure', 'Current', candidateName].map((heading, column) => ({
          title: heading,
          numeric: column > 0,
          cell: (row: string[]) => row[column],
        }))}
      />
    </div>
  );
}
