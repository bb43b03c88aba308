import type { ReactNode } from 'react';
import { useApi } from '../../api/queries';
import type { JournalEntry, List } from '../../api/types';
import { Card } from '../../ui/card';
import { RawJson } from '../../ui/raw-json';
import { Loaded } from '../../ui/states';

export function Exchanges({ address }: { address: string }): ReactNode {
  return (
    <Card flush title="Every request and reply">
      <Loaded from={useApi<List<JournalEntry>>(`${address}/exchanges`)}>
        {({ items }) =>
          items.map((entry) => (
            <details key={entry.step} className="border-b px-4 py-2 last:border-0">
              <summary className="font-mono text-xs">{entry.step}</summary>
              <RawJson of={entry} />
            </details>
          ))
        }
      </Loaded>
    </Card>
  );
}
