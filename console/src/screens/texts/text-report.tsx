import type { ReactNode } from 'react';
import { path } from '../../api/client';
import { usePaged } from '../../api/paging';
import type { Audit, TextAnalysis, TextResult } from '../../api/types';
import { whole, words } from '../../format';
import { Card, Figures } from '../../ui/card';
import { PagedTable } from '../../ui/table';
import { MarkedText } from './marked-text';
import { ScoreBadge } from './score-badge';

export function TextReport({ audit, analysis }: { audit: Audit; analysis: TextAnalysis }): ReactNode {
  return (
    <>
      <Figures of={Object.entries(analysis.counts).map(([band, count]) => [words(band), whole(count)])} />
      <Card flush title="Texts" note={`Judge: ${analysis.judge}. Sensitivity: ${analysis.sensitivity}.`}>
        <PagedTable
          label="Texts"
          from={usePaged<TextResult>(path`/v1/audits/${audit.id}/cases`)}
          columns={[
            { title: 'Line', cell: ({ line }) => line },
            {
              title: 'Text',
              className: 'w-1/2 wrap-anywhere',
              cell: ({ text, spans }) => <MarkedText text={text} spans={spans} />,
            },
            { title: 'Score', cell: (row) => <ScoreBadge of={row} /> },
            { title: 'Why', className: 'text-soft', cell: (row) => row.reason ?? row.analysis },
          ]}
        />
      </Card>
    </>
  );
}
