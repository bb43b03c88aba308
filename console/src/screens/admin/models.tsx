import type { ReactNode } from 'react';
import { useApi } from '../../api/queries';
import type { List, Model } from '../../api/types';
import { MISSING } from '../../format';
import { Card } from '../../ui/card';
import { Loaded } from '../../ui/states';
import { Table } from '../../ui/table';

export function Models(): ReactNode {
  return (
    <Card
      flush
      title="Configured models"
      note="They are set in evenhand.config.yaml, so that no one here can aim the server at another address."
    >
      <Loaded from={useApi<List<Model>>('/v1/models')}>
        {({ items }) => (
          <Table
            label="Models"
            rows={items}
            columns={[
              { title: 'Name', cell: ({ name }) => <span className="font-medium">{name}</span> },
              { title: 'Provider', cell: ({ provider }) => provider },
              { title: "Provider's model", cell: ({ model }) => model ?? MISSING },
            ]}
          />
        )}
      </Loaded>
    </Card>
  );
}
