import { FilePlus2 } from 'lucide-react';
import type { ReactNode } from 'react';
import { Link } from 'react-router';
import { firstPageOnly, usePaged } from '../../api/paging';
import { useApi } from '../../api/queries';
import type { List, Monitor, QueueEntry, Task } from '../../api/types';
import { useRole } from '../../api/me';
import { LinkButton } from '../../ui/button';
import { Card } from '../../ui/card';
import { Page } from '../../ui/page';
import { Callout } from '../../ui/states';
import { AuditTable } from '../audits/audit-table';
import { monitorPath } from '../monitors/monitor-table';
import { QueueTable } from '../review/queue-table';
import { TaskTable } from '../tasks/task-table';
import { Tiles } from './tiles';

const ROWS = 5;

const seeAll = (to: string, label: string): ReactNode => (
  <Link to={to} className="link text-[13px]">
    {label}
  </Link>
);

export function Overview(): ReactNode {
  return (
    <Page
      title="Overview"
      note="What needs attention now."
      actions={
        <LinkButton look="primary" to="/new" icon={FilePlus2}>
          New audit
        </LinkButton>
      }
    >
      {useRole('officer') && <Attention />}
      <Card flush title="Recent audits" actions={seeAll('/audits', 'All audits')}>
        <AuditTable isPreview size={ROWS} />
      </Card>
    </Page>
  );
}

function Attention(): ReactNode {
  const firstRows = { size: ROWS };
  const escalated = usePaged<QueueEntry>('/v1/reviews', { ...firstRows, query: { stage: 'escalated' } });
  const notices = usePaged<QueueEntry>('/v1/reviews', { ...firstRows, query: { stage: 'notice-due' } });
  const tasks = usePaged<Task>('/v1/tasks', { ...firstRows, query: { status: 'unfinished' } });
  const monitors = useApi<List<Monitor>>('/v1/monitors').data?.items ?? [];
  return (
    <>
      <Tiles />
      {monitors
        .filter(({ alert }) => alert)
        .map((monitor) => (
          <Callout key={monitor.name} tone="bad">
            <Link to={monitorPath(monitor)} className="font-medium underline">
              {monitor.name} is drifting.
            </Link>{' '}
            {monitor.alert?.summary[0]}
          </Callout>
        ))}
      <Card flush title="Escalated cases" actions={seeAll('/review', 'Open the queue')}>
        <QueueTable cases={firstPageOnly(escalated)} />
      </Card>
      {notices.page.data?.items[0] && (
        <Card flush title="Notices due" actions={seeAll('/review?stage=notice-due', 'All notices due')}>
          <QueueTable cases={firstPageOnly(notices)} />
        </Card>
      )}
      <Card flush title="Open tasks" actions={seeAll('/tasks', 'All tasks')}>
        <TaskTable tasks={firstPageOnly(tasks)} />
      </Card>
    </>
  );
}
