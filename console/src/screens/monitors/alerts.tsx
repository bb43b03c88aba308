import type { ReactNode } from 'react';
import { usePaged } from '../../api/paging';
import type { Alert } from '../../api/types';
import { moment } from '../../format';
import { Status } from '../../ui/badge';
import { Card } from '../../ui/card';
import { Empty } from '../../ui/states';
import { PagedTable } from '../../ui/table';

export function Alerts({ address }: { address: string }): ReactNode {
  return (
    <Card flush title="Alert history">
      <PagedTable
        label="Alerts"
        from={usePaged<Alert>(`${address}/alerts`, { size: 10 })}
        keyOf={({ id }) => id}
        empty={<Empty title="No drift has been detected" />}
        columns={[
          { title: 'Raised', className: 'whitespace-nowrap', cell: ({ raisedAt }) => moment(raisedAt) },
          { title: 'What moved', cell: ({ summary }) => summary[0] },
          {
            title: 'Outcome',
            cell: ({ resolution: act }) =>
              act ? `Resolved by ${act.by} on ${moment(act.at)}: ${act.reason}` : <Status of="open" />,
          },
        ]}
      />
    </Card>
  );
}
