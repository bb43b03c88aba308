import type { UseQueryResult } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import { path } from '../../api/client';
import { useApi } from '../../api/queries';
import type { UploadColumns } from '../../api/types';
import { words } from '../../format';
import { Badge } from '../../ui/badge';
import { Bullets, Card } from '../../ui/card';
import { Callout, Loaded } from '../../ui/states';
import { Table } from '../../ui/table';
import type { InputFile } from './launch';

export const useColumns = ({ upload, encoding }: InputFile, domain?: string): UseQueryResult<UploadColumns> =>
  useApi(path`/v1/uploads/${upload}/columns`, { query: { domain, encoding }, once: true });

export const useColumnNames = (file: InputFile): string[] =>
  useColumns(file).data?.columns.map(({ name }) => name) ?? [];

export function Columns({ file, domain }: { file: InputFile; domain?: string }): ReactNode {
  return (
    <Card flush title="Detected columns" note={domain && 'An ignored column never reaches the model.'}>
      <Loaded from={useColumns(file, domain)}>
        {({ columns, warnings }) => (
          <>
            {warnings.length > 0 && (
              <div className="p-4">
                <Callout tone="warn">
                  <Bullets of={warnings} />
                </Callout>
              </div>
            )}
            <Table
              label="Columns"
              rows={columns.toSorted((a, b) => Number(a.field === undefined) - Number(b.field === undefined))}
              columns={[
                { title: 'Column', cell: ({ name }) => <span className="font-medium">{name}</span> },
                domain !== undefined && {
                  title: 'Read as',
                  cell: ({ field }) =>
                    field ? <Badge tone="info">{words(field)}</Badge> : <Badge>Ignored</Badge>,
                },
                {
                  title: 'First values',
                  className: 'w-1/2 max-w-0',
                  cell: ({ values }) => <span className="text-soft block truncate">{values.join(', ')}</span>,
                },
              ]}
            />
          </>
        )}
      </Loaded>
    </Card>
  );
}
