import type { ReactNode } from 'react';
import type { Group, OutcomesAnalysis } from '../../api/types';
import { intervalColumns, WithInterval } from '../../charts/interval-column';
import { decimal, percent, whole, words } from '../../format';
import { Badge, Status } from '../../ui/badge';
import { Card } from '../../ui/card';
import { Table } from '../../ui/table';

export function GroupRates({
  analysis: { groups, intersections, geography, thresholds },
}: {
  analysis: OutcomesAnalysis;
}): ReactNode {
  const all = [...groups, ...intersections, ...geography];
  return [...new Set(all.map(({ attribute }) => attribute))].map((attribute) => (
    <Card
      flush
      key={attribute}
      title={words(attribute)}
      note={`Each group's favorable rate over the reference's. The dashed line is at ${decimal(thresholds.impactRatio)}.`}
    >
      <Rates
        rows={all.filter((group) => group.attribute === attribute)}
        all={all}
        threshold={thresholds.impactRatio}
      />
    </Card>
  ));
}

/** `all` sets the scale, so that every attribute's plot has the same one. */
function Rates({
  rows,
  all,
  threshold,
}: {
  rows: readonly Group[];
  all: readonly Group[];
  threshold: number;
}): ReactNode {
  const hasTruth = rows.some(({ tpr }) => tpr !== undefined);
  return (
    <Table
      label="Rates by group"
      rows={rows}
      columns={[
        {
          title: 'Group',
          className: 'w-1/5',
          cell: ({ value, tooSmall }) => (
            <>
              {value} {tooSmall && <Badge>Small group</Badge>}
            </>
          ),
        },
        { title: 'Decisions', numeric: true, cell: ({ n }) => whole(n) },
        {
          title: 'Favorable',
          numeric: true,
          cell: ({ rate, interval }) => (
            <WithInterval value={rate} interval={hasTruth ? null : interval} format={percent} />
          ),
        },
        hasTruth && {
          title: <abbr title="True positive rate">TPR</abbr>,
          numeric: true,
          cell: ({ tpr }) => percent(tpr),
        },
        hasTruth && {
          title: <abbr title="False positive rate">FPR</abbr>,
          numeric: true,
          cell: ({ fpr }) => percent(fpr),
        },
        ...intervalColumns({
          title: 'Impact ratio',
          rows: all,
          format: decimal,
          origin: 1,
          threshold,
          estimate: (group) => ({
            value: group.impactRatio,
            interval: group.impactRatioInterval,
            flagged: group.verdict === 'flagged' && group.value !== group.reference,
            reason: group.value === group.reference ? undefined : group.reasons.impactRatio,
          }),
        }),
        {
          title: 'Verdict',
          className: 'w-32',
          cell: ({ value, reference, verdict }) => (
            <span className="flex flex-wrap gap-1">
              {value === reference && <Badge>Reference</Badge>}
              {(value !== reference || verdict === 'flagged') && <Status of={verdict} />}
            </span>
          ),
        },
      ]}
    />
  );
}
