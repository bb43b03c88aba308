import { ListTodo } from 'lucide-react';
import type { ReactNode } from 'react';
import { Link } from 'react-router';
import { path } from '../../api/client';
import type { Paged } from '../../api/paging';
import type { Task } from '../../api/types';
import { ExampleBadge, Status } from '../../ui/badge';
import { Empty } from '../../ui/states';
import { PagedTable } from '../../ui/table';
import { UpdateItem } from '../inbox/update-item';

const sourcePath = ({ source, subject, auditIds: [auditId = ''] }: Task): string =>
  source === 'monitor' ? path`/monitors/${subject}` : path`/audits/${auditId}`;

export function TaskTable({ tasks }: { tasks: Paged<Task> }): ReactNode {
  return (
    <PagedTable
      label="Tasks"
      from={tasks}
      keyOf={({ id }) => id}
      empty={
        <Empty icon={ListTodo} title="No tasks here">
          A task opens when an audit or a monitor finds something.
        </Empty>
      }
      columns={[
        {
          title: 'Task',
          cell: (task) => (
            <>
              <Link to={sourcePath(task)} className="link">
                {task.title}
              </Link>{' '}
              {task.example && <ExampleBadge />}
              <span className="text-soft block text-xs">{task.subject}</span>
            </>
          ),
        },
        {
          title: 'Owner',
          cell: ({ owner }) => owner ?? <span className="text-soft whitespace-nowrap">No one</span>,
        },
        { title: 'Status', cell: ({ status }) => <Status of={status} /> },
        {
          title: <span className="sr-only">Action</span>,
          numeric: true,
          cell: (task) => <UpdateItem item={{ ...task, closable: true }} />,
        },
      ]}
    />
  );
}
