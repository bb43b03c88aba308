import type { ReactNode } from 'react';
import { Link } from 'react-router';
import { path } from '../../api/client';
import { usePaged } from '../../api/paging';
import type { RunView } from '../../../../shared/drift/monitors/monitor';
import type { Monitor } from '../../api/types';
import { MISSING, moment, percent } from '../../format';
import { Badge, Status } from '../../ui/badge';
import { Card } from '../../ui/card';
import { Empty, Loaded } from '../../ui/states';
import { PagedTable } from '../../ui/table';
import { changesIn, RunChart, seriesOf } from './run-chart';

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
  const runs = usePaged<RunView>(`${address}/runs`, { size: 30 });
  const series = seriesOf(monitor);
  const none = <Empty title="No runs yet" />;
  return (
    <>
      <Card title={`${series.name} over time`} note={`${series.note} Each point is one run.`}>
        <Loaded from={runs.page}>
          {({ items }) =>
            items.length === 0 ? none : <RunChart runs={items.toReversed()} series={series} />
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
              title: 'Drift',
              cell: ({ stage, verdict }) =>
                stage === 'baseline' && verdict !== 'failed' ? (
                  <Badge>Baseline</Badge>
                ) : (
                  <Status of={verdict} />
                ),
            },
            { title: 'Its audit', cell: ({ auditVerdict }) => <Status of={auditVerdict} /> },
            {
              title: 'Notes',
              cell: (run) => [changesIn(run), run.reason].filter(Boolean).join('. ') || MISSING,
            },
            { title: series.name, numeric: true, cell: (run) => percent(series.of(run)) },
            { title: 'Favorable', numeric: true, cell: ({ favorable }) => percent(favorable) },
            { title: 'No answer', numeric: true, cell: ({ nonAnswers }) => percent(nonAnswers) },
          ]}
        />
      </Card>
    </>
  );
}
