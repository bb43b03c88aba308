import type { ReactNode } from 'react';
import { Link } from 'react-router';
import type { InboxItem } from '../../api/inbox';
import { useRole } from '../../api/me';
import type { Paged } from '../../api/paging';
import { day, MISSING } from '../../format';
import { ExampleBadge, Status } from '../../ui/badge';
import { Empty } from '../../ui/states';
import { PagedTable } from '../../ui/table';
import { UpdateItem } from './update-item';

export function InboxTable({ items, empty }: { items: Paged<InboxItem>; empty: string }): ReactNode {
  return (
    <PagedTable
      label="Inbox"
      from={items}
      keyOf={({ id }) => id}
      empty={<Empty title={empty} />}
      columns={[
        {
          title: 'Item',
          cell: ({ title, link, subject, detail, example, status }) => (
            <>
              <Link to={link} className="link wrap-anywhere">
                {title}
              </Link>{' '}
              {example && <ExampleBadge />} {status !== 'open' && <Status of={status} />}
              <span className="text-soft line-clamp-1 text-xs wrap-anywhere">
                {[subject, detail].filter(Boolean).join(' · ')}
              </span>
            </>
          ),
        },
        {
          title: 'Due',
          className: 'sm:whitespace-nowrap',
          cell: ({ due, overdue }) =>
            due === null ? (
              MISSING
            ) : overdue ? (
              <>
                <Status of="overdue" /> {day(due)}
              </>
            ) : (
              day(due)
            ),
        },
        {
          title: 'Owner',
          className: 'max-sm:hidden',
          cell: ({ owner }) => owner ?? <span className="text-soft whitespace-nowrap">No one</span>,
        },
        useRole('officer') && {
          title: <span className="sr-only">Action</span>,
          numeric: true,
          cell: (item) => <UpdateItem item={item} />,
        },
      ]}
    />
  );
}
