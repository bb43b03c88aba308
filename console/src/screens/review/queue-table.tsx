import { CircleCheck } from 'lucide-react';
import type { ReactNode } from 'react';
import { Link } from 'react-router';
import { path } from '../../api/client';
import type { Paged } from '../../api/paging';
import type { QueueCounts, QueueEntry } from '../../api/types';
import { day, today, whole } from '../../format';
import { ExampleBadge, Status } from '../../ui/badge';
import { Empty } from '../../ui/states';
import { PagedTable } from '../../ui/table';

export const countOf = ({ count, atLeast }: QueueCounts['ready']): string =>
  whole(count) + (atLeast ? '+' : '');

export const casePath = ({ auditId, index }: Pick<QueueEntry, 'auditId' | 'index'>): string =>
  path`/audits/${auditId}/cases/${index}`;

export function Deadline({ on }: { on: string }): ReactNode {
  return on < today() ? <Status of="overdue">Overdue since {day(on)}</Status> : day(on);
}

export function QueueTable({ cases }: { cases: Paged<QueueEntry> }): ReactNode {
  return (
    <PagedTable
      label="Cases to review"
      from={cases}
      empty={
        <Empty icon={CircleCheck} title="Nothing is waiting here">
          Cases join the queue as their audits finish them.
        </Empty>
      }
      columns={[
        {
          title: 'Case',
          cell: (entry) => (
            <span className="flex items-center gap-2">
              <Link to={casePath(entry)} className="link whitespace-nowrap">
                {entry.caseId}
              </Link>
              {entry.example && <ExampleBadge />}
            </span>
          ),
        },
        { title: 'Verdict', cell: ({ verdict }) => <Status of={verdict} /> },
        { title: 'Draft', cell: ({ draft }) => <Status of={draft} /> },
        {
          title: 'Details',
          className: 'w-1/2 max-w-0 min-w-40',
          cell: ({ concern, label }) => (
            <span title={concern ?? label} className="block truncate">
              {concern ?? label}
            </span>
          ),
        },
        { title: 'Due', numeric: true, cell: ({ dueOn }) => <Deadline on={dueOn} /> },
      ]}
    />
  );
}
