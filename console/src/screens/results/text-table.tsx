import type { ReactNode } from 'react';
import { path } from '../../api/client';
import { usePaged } from '../../api/paging';
import type { Audit, TextResult } from '../../api/types';
import { Card } from '../../ui/card';
import { Select, type Choice } from '../../ui/fields';
import { MarkedText } from '../../ui/marked-text';
import { Empty } from '../../ui/states';
import { PagedTable } from '../../ui/table';
import { useParam } from '../../ui/tabs';
import { ScoreBadge } from '../texts/score-badge';
import { noted } from '../texts/spans';

/** In the order in which they need a reader. */
const STATUSES = {
  biased: 'Flagged',
  neutral: 'Borderline',
  none: 'Not scored',
  fair: 'Little or nothing found',
};

const CHOICES: readonly Choice[] = [['', 'All texts, flagged first'], ...Object.entries(STATUSES)];

export function TextTable({ audit }: { audit: Audit }): ReactNode {
  const [status, setStatus] = useParam('status');
  const texts = usePaged<TextResult>(path`/v1/audits/${audit.id}/cases`, {
    query: { status: status || Object.keys(STATUSES).join(',') },
  });
  return (
    <Card
      flush
      title="Every text"
      actions={
        <Select
          compact
          label="Show texts"
          choices={CHOICES}
          value={status}
          onChange={({ target }) => setStatus(target.value)}
        />
      }
    >
      <PagedTable
        label="Texts"
        from={texts}
        empty={<Empty title="There is no such text" />}
        columns={[
          { title: 'Id', className: 'min-w-24 wrap-anywhere', cell: ({ id }) => id },
          { title: 'Line', cell: ({ line }) => line },
          {
            title: 'Text',
            className: 'w-1/2 wrap-anywhere',
            cell: ({ text, spans }) => <MarkedText text={text} spans={noted(spans)} />,
          },
          { title: 'Score', cell: (row) => <ScoreBadge of={row} /> },
          { title: 'Why', className: 'text-soft', cell: (row) => row.reason ?? row.analysis },
        ]}
      />
    </Card>
  );
}
