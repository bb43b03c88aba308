import type { ReactNode } from 'react';
import { Link } from 'react-router';
import { path } from '../../api/client';
import { usePaged } from '../../api/paging';
import type { Monitor, Run } from '../../api/types';
import { MISSING, moment, percent } from '../../format';
import { Badge, Status } from '../../ui/badge';
import { Card } from '../../ui/card';
import { Empty, Loaded } from '../../ui/states';
import { PagedTable } from '../../ui/table';
import { changesIn, ConsistencyChart } from './consistency-chart';

/** The chart of the runs, then `children`, then the same runs as a table. */
export function Runs({
  monitor,
  address,
  children,
}: {
  monitor: Monitor;
  address: string;
  children: ReactNode;
}): ReactNode {
  const runs = usePaged<Run>(`${address}/runs`, { size: 30 });
  const none = <Empty title="No runs yet" />;
  return (
    <>
      <Card
        title="Consistency over time"
        note="How alike the model's answers are across groups. Each point is one run."
      >
        <Loaded from={runs.page}>
          {({ items }) =>
            items.length === 0 ? (
              none
            ) : (
              <ConsistencyChart runs={items.toReversed()} baseline={monitor.baseline.consistency} />
            )
          }
        </Loaded>
      </Card>
      {children}
      <Card flush title="Runs">
        <PagedTable
          label="Runs"
          from={runs}
          empty={none}
          columns={[
            {
              title: 'Run',
              cell: ({ at, auditId }) =>
                auditId ? (
                  <Link to={path`/audits/${auditId}`} className="link">
                    {moment(at)}
                  </Link>
                ) : (
                  moment(at)
                ),
            },
            {
              title: 'Result',
              cell: ({ stage, verdict }) =>
                stage === 'baseline' && verdict !== 'failed' ? (
                  <Badge>Baseline</Badge>
                ) : (
                  <Status of={verdict} />
                ),
            },
            {
              title: 'Notes',
              cell: (run) => [changesIn(run), run.reason].filter(Boolean).join('. ') || MISSING,
            },
            { title: 'Consistency', numeric: true, cell: ({ consistency }) => percent(consistency) },
            { title: 'Favorable', numeric: true, cell: ({ favorable }) => percent(favorable) },
            { title: 'No answer', numeric: true, cell: ({ nonAnswers }) => percent(nonAnswers) },
          ]}
        />
      </Card>
    </>
  );
}
