import { useState, type ReactNode } from 'react';
import type { Matched } from '../../api/types';
import { plainNumber, whole } from '../../format';
import { Status } from '../../ui/badge';
import { Card } from '../../ui/card';
import { Empty } from '../../ui/states';
import { Pager, Table } from '../../ui/table';

const FILES_A_PAGE = 5;

export function MatchedFiles({
  matched: { groups, files, qualifications },
}: {
  matched: Matched;
}): ReactNode {
  const [page, setPage] = useState(1);
  const rows = files
    .slice((page - 1) * FILES_A_PAGE, page * FILES_A_PAGE)
    .flatMap((file) => [
      { ...file, group: file.value, isDenied: true },
      ...file.closest.map((match) => ({ ...match, group: file.reference, isDenied: false })),
    ]);
  return (
    <>
      <Card
        flush
        title="Denials with a match"
        note="A match is an approved file from the reference group that is no better on any qualification."
      >
        <Table
          label="Matches by group"
          rows={groups}
          columns={[
            { title: 'Group', cell: ({ value, reference }) => `${value} vs ${reference}` },
            { title: 'Denied', numeric: true, cell: ({ denied }) => whole(denied) },
            { title: 'Comparable', numeric: true, cell: ({ comparable }) => whole(comparable) },
            { title: 'With a match', numeric: true, cell: ({ matched }) => whole(matched) },
          ]}
        />
      </Card>
      <Card flush title="Files to read" note="Each denied file, followed by its closest approved matches.">
        <Table
          label="Matched files"
          rows={rows}
          isMarked={({ isDenied }) => isDenied}
          empty={<Empty title="No denied file has a match" />}
          columns={[
            {
              title: 'File',
              cell: ({ id, isDenied }) => <span className={isDenied ? 'font-semibold' : 'pl-4'}>{id}</span>,
            },
            { title: 'Group', cell: ({ group }) => group },
            { title: 'Decision', cell: ({ isDenied }) => <Status of={isDenied ? 'deny' : 'approve'} /> },
            ...qualifications.map(({ column, better }, position) => ({
              title: `${column} (${better} is better)`,
              numeric: true,
              cell: (row: (typeof rows)[number]) => plainNumber(row.qualifications[position]),
            })),
          ]}
        />
        <Pager
          of={{
            number: page,
            previous: page > 1 ? () => setPage(page - 1) : undefined,
            next: page * FILES_A_PAGE < files.length ? () => setPage(page + 1) : undefined,
          }}
        />
      </Card>
    </>
  );
}
