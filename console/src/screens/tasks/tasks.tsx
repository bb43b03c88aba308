import type { ReactNode } from 'react';
import { usePaged } from '../../api/paging';
import type { Task } from '../../api/types';
import { Card } from '../../ui/card';
import { Page } from '../../ui/page';
import { Tabs, useParam } from '../../ui/tabs';
import { TaskTable } from './task-table';

export function Tasks(): ReactNode {
  const [status, setStatus] = useParam('status', 'unfinished');
  return (
    <Page
      title="Remediation tasks"
      note="What audits and monitors have found. Those still to do are in the inbox too."
    >
      <Tabs
        label="Status"
        current={status}
        onChange={setStatus}
        tabs={[
          ['unfinished', 'To do'],
          ['done', 'Done'],
          ['dismissed', 'Dismissed'],
        ]}
      />
      <Card flush>
        <TaskTable tasks={usePaged<Task>('/v1/tasks', { query: { status } })} />
      </Card>
    </Page>
  );
}
