import { CircleCheck } from 'lucide-react';
import type { ReactNode } from 'react';
import { Link } from 'react-router';
import { useToday } from '../../api/calendar';
import { path } from '../../api/client';
import type { Paged } from '../../api/paging';
import type { QueueCounts, QueueEntry } from '../../api/types';
import { day, whole } from '../../format';
import { ExampleBadge, Status } from '../../ui/badge';
import { Empty } from '../../ui/states';
import { PagedTable } from '../../ui/table';
import { DecidedBy } from './signed-off';

export const countOf = ({ count, atLeast }: QueueCounts['ready']): string =>
  whole(count) + (atLeast ? '+' : '');

export const casePath = ({ auditId, index }: Pick<QueueEntry, 'auditId' | 'index'>): string =>
  path`/audits/${auditId}/cases/${index}`;

export function Deadline({ on }: { on: string }): ReactNode {
  return on < (useToday() ?? on) ? <Status of="overdue">Overdue since {day(on)}</Status> : day(on);
}

/** `search` goes with each link, so that a case knows the tab that it was opened from. */
export function QueueTable({ cases, search }: { cases: Paged<QueueEntry>; search?: string }): ReactNode {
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
              <Link to={{ pathname: casePath(entry), search }} className="link whitespace-nowrap">
                {entry.caseId}
              </Link>
              {entry.example && <ExampleBadge />}
            </span>
          ),
        },
        { title: 'Verdict', cell: ({ verdict }) => <Status of={verdict} /> },
        { title: 'Draft', cell: ({ draft }) => <Status of={draft} /> },
        cases.page.data?.items.some(({ signedOff }) => signedOff) === true && {
          title: 'Decided',
          cell: ({ signedOff, auditId }) => <DecidedBy of={signedOff} auditId={auditId} />,
        },
        {
          title: 'Details',
          className: 'w-2/5 max-w-0 min-w-40',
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
