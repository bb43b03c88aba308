import { Activity } from 'lucide-react';
import type { ReactNode } from 'react';
import { Link } from 'react-router';
import { path } from '../../api/client';
import { useApi } from '../../api/queries';
import type { List, Monitor } from '../../api/types';
import { moment, percent } from '../../format';
import { ExampleBadge, Status } from '../../ui/badge';
import { Empty, Loaded } from '../../ui/states';
import { Table } from '../../ui/table';

export const monitorPath = ({ name }: Pick<Monitor, 'name'>): string => path`/monitors/${name}`;

export function MonitorBadges({
  monitor: { status, verdict, overdue, example, standingGap, pauseReason },
}: {
  monitor: Monitor;
}): ReactNode {
  return (
    <span className="inline-flex flex-wrap gap-1.5">
      <Status of={status} />
      {standingGap && <Status of="flagged">Standing gap</Status>}
      {pauseReason !== null && <Status of="paused" />}
      {verdict === 'failed' && <Status of="failed">Last run failed</Status>}
      {overdue && <Status of="overdue" />}
      {example && <ExampleBadge />}
    </span>
  );
}

export function MonitorTable(): ReactNode {
  return (
    <Loaded from={useApi<List<Monitor>>('/v1/monitors')}>
      {({ items }) => (
        <Table
          label="Monitors"
          rows={items}
          empty={
            <Empty icon={Activity} title="No model is being watched">
              Compliance can add a monitor. Its first runs set the baseline.
            </Empty>
          }
          columns={[
            {
              title: 'Monitor',
              cell: (monitor) => (
                <Link to={monitorPath(monitor)} className="link">
                  {monitor.name}
                </Link>
              ),
            },
            { title: 'Model', cell: ({ model }) => model },
            { title: 'State', cell: (monitor) => <MonitorBadges monitor={monitor} /> },
            {
              title: 'Baseline consistency',
              numeric: true,
              cell: ({ baseline }) => percent(baseline.consistency),
            },
            { title: 'Latest', numeric: true, cell: ({ lastRun }) => percent(lastRun?.consistency) },
            {
              title: 'Last run',
              numeric: true,
              cell: ({ lastRun }) => (lastRun ? moment(lastRun.at) : 'Not yet'),
            },
          ]}
        />
      )}
    </Loaded>
  );
}
