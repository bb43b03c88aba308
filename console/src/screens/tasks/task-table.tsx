import { ListTodo } from 'lucide-react';
import type { ReactNode } from 'react';
import { Link } from 'react-router';
import { call, path } from '../../api/client';
import type { Paged } from '../../api/paging';
import type { Task } from '../../api/types';
import { moment } from '../../format';
import { useRole } from '../../api/me';
import { ExampleBadge, Status } from '../../ui/badge';
import { Bullets } from '../../ui/card';
import { DialogForm } from '../../ui/dialog';
import { Input, inWords, Select, TextArea } from '../../ui/fields';
import { Empty } from '../../ui/states';
import { PagedTable } from '../../ui/table';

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
          cell: (task) => <UpdateTask task={task} />,
        },
      ]}
    />
  );
}

function UpdateTask({
  task: { id, title, detail, nextStep, status, owner, history },
}: {
  task: Task;
}): ReactNode {
  const statuses = ['open', 'in-progress', 'done', ...(useRole('compliance') ? ['dismissed'] : [])];
  return (
    <DialogForm
      small
      label="Update"
      title={title}
      submit="Save"
      onSubmit={(values) => call('PATCH', path`/v1/tasks/${id}`, { owner: null, ...values })}
    >
      <p>{detail}</p>
      <p className="verbatim">
        <span className="eyebrow block">Next step</span>
        {nextStep}
      </p>
      {history.length > 0 && (
        <Bullets
          of={history.map((entry) =>
            [moment(entry.at), entry.by, entry.status, entry.owner, entry.note].filter(Boolean).join(' · '),
          )}
        />
      )}
      <div className="grid grid-cols-2 gap-4">
        <Input label="Owner" name="owner" defaultValue={owner ?? ''} maxLength={200} />
        <Select
          label="Status"
          name="status"
          choices={inWords([...new Set([...statuses, status])])}
          defaultValue={status}
        />
      </div>
      <TextArea label="Note" name="note" hint="Needed to dismiss a task." maxLength={2000} />
    </DialogForm>
  );
}
