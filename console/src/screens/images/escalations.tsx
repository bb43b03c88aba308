import type { ReactNode } from 'react';
import { path } from '../../api/client';
import { usePaged } from '../../api/paging';
import type { ImageEscalation } from '../../api/types';
import { moment, words } from '../../format';
import { LinkButton } from '../../ui/button';
import { Card } from '../../ui/card';
import { Empty } from '../../ui/states';
import { PagedTable } from '../../ui/table';

export function Escalations(): ReactNode {
  return (
    <Card
      flush
      title="Ratings that need a person"
      note="Single images whose direct answer was far from the two-stage one."
    >
      <PagedTable
        label="Escalated ratings"
        from={usePaged<ImageEscalation>('/v1/image-ratings/escalations')}
        keyOf={({ id }) => id}
        empty={<Empty title="No rating is waiting" />}
        columns={[
          {
            title: 'Image',
            cell: ({ thumbnail, label, id }) => (
              <span className="flex items-center gap-3">
                <img src={thumbnail} alt="" className="size-12 rounded object-cover" />
                {label ?? id}
              </span>
            ),
          },
          { title: 'Question', cell: ({ question }) => words(question) },
          { title: 'Why', cell: ({ reason }) => reason },
          { title: 'Rated', numeric: true, cell: ({ createdAt }) => moment(createdAt) },
          {
            title: 'Action',
            numeric: true,
            cell: ({ id }) => (
              <LinkButton small to={path`/images/ratings/${id}`}>
                Look
              </LinkButton>
            ),
          },
        ]}
      />
    </Card>
  );
}
