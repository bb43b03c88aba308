import { Star } from 'lucide-react';
import type { ReactNode } from 'react';
import { CartesianGrid, LabelList, ReferenceLine, Scatter, ScatterChart, XAxis, YAxis } from 'recharts';
import type { Alternatives } from '../../api/types';
import { WithInterval } from '../../charts/interval-column';
import { AXIS, CHART, COLOR, TEXT } from '../../charts/look';
import { decimal, percent } from '../../format';
import { Badge } from '../../ui/badge';
import { Card } from '../../ui/card';
import { Table } from '../../ui/table';

export function Frontier({
  alternatives,
  threshold,
}: {
  alternatives: Alternatives;
  threshold: number;
}): ReactNode {
  const { value, reference, recommended, nextStep, target } = alternatives;
  const rows = alternatives.candidates.map((candidate, position) => ({ ...candidate, number: position + 1 }));
  const plotted = rows
    .filter(({ impactRatio }) => impactRatio !== null)
    .sort((a, b) => a.accuracy - b.accuracy);
  const frontier = plotted.filter(
    (one) =>
      !plotted.some(
        (other) => other.accuracy > one.accuracy && (other.impactRatio ?? 0) >= (one.impactRatio ?? 0),
      ),
  );
  return (
    <Card flush title={`Less discriminatory alternatives: ${value} vs ${reference}`} note={nextStep}>
      <div
        role="img"
        aria-label="Impact ratio against accuracy, for each candidate in the table below"
        className="h-80 p-4"
      >
        <ScatterChart {...CHART} margin={{ top: 16, right: 24, bottom: 20, left: 4 }}>
          <CartesianGrid stroke={COLOR.line} />
          <XAxis
            {...AXIS}
            type="number"
            dataKey="accuracy"
            domain={['auto', 'auto']}
            tickFormatter={percent}
            label={{
              ...TEXT,
              value: `Accuracy against ${target}. The line joins the candidates that no other beats on both.`,
              position: 'bottom',
            }}
          />
          <YAxis
            {...AXIS}
            type="number"
            dataKey="impactRatio"
            domain={['auto', 'auto']}
            tickFormatter={decimal}
            label={{ ...TEXT, value: 'Impact ratio', angle: -90, position: 'insideLeft' }}
          />
          <ReferenceLine
            y={threshold}
            ifOverflow="extendDomain"
            stroke={COLOR.bad}
            strokeDasharray="4 4"
            label={{ ...TEXT, value: `Threshold ${decimal(threshold)}`, position: 'insideBottomLeft' }}
          />
          <Scatter data={plotted} fill={COLOR.edge} isAnimationActive={false}>
            <LabelList dataKey="number" position="top" {...TEXT} />
          </Scatter>
          <Scatter data={frontier} line fill={COLOR.accent} isAnimationActive={false} />
        </ScatterChart>
      </div>
      <Table
        label="Candidates"
        rows={rows}
        columns={[
          { title: 'No.', cell: ({ number }) => number },
          {
            title: 'Candidate',
            cell: ({ name }) => (
              <>
                {name}{' '}
                {name === recommended && (
                  <Badge tone="info" icon={Star}>
                    Recommended
                  </Badge>
                )}
              </>
            ),
          },
          { title: 'Approved', numeric: true, cell: ({ approvalRate }) => percent(approvalRate) },
          {
            title: 'Accuracy',
            numeric: true,
            cell: (row) => (
              <WithInterval value={row.accuracy} interval={row.accuracyInterval} format={percent} />
            ),
          },
          {
            title: 'Impact ratio',
            numeric: true,
            cell: (row) => (
              <WithInterval value={row.impactRatio} interval={row.impactRatioInterval} format={decimal} />
            ),
          },
        ]}
      />
    </Card>
  );
}
