import type { ReactNode } from 'react';
import { useApi } from '../../api/queries';
import type { OverrideReport } from '../../api/types';
import { intervalColumns } from '../../charts/interval-column';
import { percent, whole, words } from '../../format';
import { Status } from '../../ui/badge';
import { Card } from '../../ui/card';
import { Empty, Loaded } from '../../ui/states';
import { Table } from '../../ui/table';

export function Overrides(): ReactNode {
  const report = useApi<OverrideReport>('/v1/overrides');
  return (
    <Card flush title="Reviewer overrides" note={report.data?.headline}>
      <Loaded from={report}>
        {({ groups: rows }) => (
          <Table
            label="Overrides by group"
            rows={rows}
            empty={
              <Empty title="No sign-offs to compare yet">
                People can add bias too, so overrides on loans are compared by group. Examples do not count.
              </Empty>
            }
            columns={[
              { title: 'Group', cell: ({ attribute, value }) => `${words(attribute)}: ${value}` },
              {
                title: 'Overrode',
                cell: ({ direction }) => (direction === 'against' ? 'An approval' : 'A denial'),
              },
              { title: 'Drafts', numeric: true, cell: ({ drafts }) => whole(drafts) },
              ...intervalColumns({
                title: 'Override rate',
                rows,
                format: percent,
                estimate: ({ rate, interval, verdict }) => ({
                  value: rate,
                  interval,
                  flagged: verdict === 'flagged',
                }),
              }),
              { title: 'Verdict', cell: ({ verdict }) => <Status of={verdict} /> },
            ]}
          />
        )}
      </Loaded>
    </Card>
  );
}
