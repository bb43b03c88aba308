import type { ReactNode } from 'react';
import { path } from '../../api/client';
import { usePaged } from '../../api/paging';
import type { Audit, TextResult } from '../../api/types';
import { Card } from '../../ui/card';
import { PagedTable } from '../../ui/table';
import { MarkedText } from '../../ui/marked-text';
import { ScoreBadge } from '../texts/score-badge';
import { noted } from '../texts/spans';

export function TextTable({ audit }: { audit: Audit }): ReactNode {
  return (
    <Card flush title="Every text">
      <PagedTable
        label="Texts"
        from={usePaged<TextResult>(path`/v1/audits/${audit.id}/cases`)}
        columns={[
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
