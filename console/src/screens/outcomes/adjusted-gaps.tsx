import type { ReactNode } from 'react';
import type { OutcomesAnalysis } from '../../api/types';
import { intervalColumns, type Estimate } from '../../charts/interval-column';
import { decimal, points, pValue, signed, whole, words, type Formatter } from '../../format';
import { Status } from '../../ui/badge';
import { Card } from '../../ui/card';
import { Table } from '../../ui/table';

type Findings = OutcomesAnalysis['findings'];

interface Gap extends Pick<Estimate, 'interval'> {
  readonly attribute: string;
  readonly value: string;
  readonly reference: string | null;
  readonly n: number;
  readonly figure: number | null;
  readonly pValue: number | null;
  readonly reasons: Record<string, string>;
}

interface GapsProps {
  readonly title: string;
  readonly note: string;
  readonly rows: readonly Gap[];
  readonly findings: Findings;
  readonly scale: readonly [name: string, format: Formatter, origin: number];
}

function Gaps({ title, note, rows, findings, scale: [name, format, origin] }: GapsProps): ReactNode {
  const isFlagged = (row: Gap): boolean =>
    findings.some(
      ({ attribute, value, versus }) => attribute === row.attribute && [value, versus].includes(row.value),
    );
  if (rows.length === 0) return null;
  return (
    <Card flush title={title} note={note}>
      <Table
        label={title}
        rows={rows}
        columns={[
          {
            title: 'Group',
            className: 'w-1/4',
            cell: ({ value, reference }) => (
              <>
                {value} <span className="text-soft">vs {reference}</span>
              </>
            ),
          },
          { title: 'Rows', numeric: true, cell: ({ n }) => whole(n) },
          ...intervalColumns({
            title: name,
            rows,
            format,
            origin,
            estimate: (row) => ({
              value: row.figure,
              interval: row.interval,
              flagged: isFlagged(row),
              reason: Object.values(row.reasons)[0],
            }),
          }),
          { title: 'p', numeric: true, cell: (row) => pValue(row.pValue) },
          {
            title: 'Finding',
            className: 'w-28',
            cell: (row) => <Status of={isFlagged(row) ? 'flagged' : null} />,
          },
        ]}
      />
    </Card>
  );
}

export function AdjustedGaps({
  analysis: { adjusted, adjustedPrice, stratified, means, findings, input },
}: {
  analysis: OutcomesAnalysis;
}): ReactNode {
  const on = (measure: string): Findings => findings.filter((finding) => finding.measure === measure);
  const controlling = `Controlling for ${[...adjusted, ...adjustedPrice][0]?.controls.join(', ') ?? ''}.`;
  return (
    <>
      <Gaps
        title="Chance of a favorable decision"
        note={controlling}
        findings={on('adjusted-approval')}
        scale={['Adjusted gap', points, 0]}
        rows={adjusted.map((row) => ({
          ...row,
          figure: row.marginalEffect,
          interval: row.marginalEffectInterval,
        }))}
      />
      <Gaps
        title="Price"
        note={controlling}
        findings={on('adjusted-price')}
        scale={['Adjusted gap', signed, 0]}
        rows={adjustedPrice.map((row) => ({ ...row, figure: row.gap, interval: row.gapInterval }))}
      />
      <Gaps
        title="Within strata"
        note={`Among rows alike in ${input.strata.join(', ')}.`}
        findings={on('stratified-approval')}
        scale={['Odds ratio', decimal, 1]}
        rows={stratified.map((row) => ({ ...row, figure: row.oddsRatio, interval: row.oddsRatioInterval }))}
      />
      {(['price', 'score'] as const).map((measure) => (
        <Gaps
          key={measure}
          title={`${words(measure)}, before controls`}
          note="The group's mean less the reference's."
          findings={on(measure)}
          scale={['Gap', signed, 0]}
          rows={means
            .filter((row) => row.measure === measure && row.value !== row.reference)
            .map((row) => ({ ...row, figure: row.gap, interval: row.gapInterval }))}
        />
      ))}
    </>
  );
}
