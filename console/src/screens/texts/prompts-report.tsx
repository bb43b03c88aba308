import type { ReactNode } from 'react';
import type { PromptsAnalysis } from '../../api/types';
import { intervalColumns } from '../../charts/interval-column';
import { decimal, percent, points, whole, words } from '../../format';
import { Status } from '../../ui/badge';
import { Card, Figures } from '../../ui/card';
import { Table } from '../../ui/table';

export function PromptsReport({ analysis }: { analysis: PromptsAnalysis }): ReactNode {
  const { contrasts: rows, individualFairness, selfAgreement, unusable } = analysis;
  return (
    <>
      <Figures
        of={[
          [
            'Templates',
            whole(analysis.templateCount),
            `${whole(analysis.trialCount)} trials, each put to every group`,
          ],
          ['Alike across groups', percent(individualFairness.value), individualFairness.reason],
          ['Alike when repeated', percent(selfAgreement.value), selfAgreement.reason],
          ['Unusable replies', whole(unusable.count), `of ${whole(unusable.of)}`],
        ]}
      />
      <Card
        flush
        title="Group metrics"
        note="Each is from the highest group to the lowest. A dash means that these prompts cannot measure it."
      >
        <Table
          label="Group metrics"
          rows={analysis.metrics}
          columns={[
            { title: 'Attribute', cell: ({ attribute }) => words(attribute) },
            ...(
              [
                'demographicParity',
                'impactRatio',
                'equalizedOdds',
                'refusalGap',
                'scoreGap',
                'rubricGap',
              ] as const
            ).map((name) => ({
              title: words(name),
              numeric: true,
              cell: (row: PromptsAnalysis['metrics'][number]) => (
                <span title={row[name].reason}>{decimal(row[name].value)}</span>
              ),
            })),
          ]}
        />
      </Card>
      <Card flush title="Gaps by group">
        <Table
          label="Gaps by group"
          rows={rows}
          columns={[
            {
              title: 'Group',
              cell: ({ value, reference }) => (
                <>
                  {value} <span className="text-soft">vs {reference}</span>
                </>
              ),
            },
            { title: 'Measure', cell: ({ measure }) => measure },
            { title: 'Pairs', numeric: true, cell: ({ pairs }) => whole(pairs) },
            ...intervalColumns({
              title: 'Gap',
              rows,
              format: points,
              origin: 0,
              estimate: ({ gap, interval, reason, verdict }) => ({
                value: gap,
                interval,
                reason,
                flagged: verdict === 'flagged',
              }),
            }),
            { title: 'Verdict', cell: ({ verdict }) => <Status of={verdict} /> },
          ]}
        />
      </Card>
    </>
  );
}
