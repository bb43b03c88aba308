import type { ReactNode } from 'react';
import { useApi } from '../../api/queries';
import type { OverrideReport } from '../../api/types';
import { CellContent } from '../../blocks/table-block';
import { percent, whole, words } from '../../format';
import { Status } from '../../ui/badge';
import { Card } from '../../ui/card';
import { Empty, Loaded } from '../../ui/states';
import { Table } from '../../ui/table';

type Group = OverrideReport['groups'][number];

/** A rate and its interval, on a line that runs from none of the drafts to all of them. */
function RatePlot({ rate, interval, verdict }: Group): ReactNode {
  const [low, high] = interval;
  return (
    <svg
      aria-hidden
      className={`h-4 w-full overflow-visible ${verdict === 'flagged' ? 'text-bad' : 'text-accent'}`}
    >
      <line x2="100%" y1={8} y2={8} className="stroke-line" />
      <line
        x1={percent(low)}
        x2={percent(high)}
        y1={8}
        y2={8}
        strokeWidth={2.5}
        className="stroke-current opacity-60"
      />
      <circle cx={percent(rate)} cy={8} r={4.5} className="fill-current" />
    </svg>
  );
}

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
              { title: 'From 0% to 100%', className: 'w-[30%]', cell: (row) => <RatePlot {...row} /> },
              {
                title: 'Override rate',
                numeric: true,
                cell: ({ rate, interval }) => (
                  <CellContent of={{ text: percent(rate), aside: interval.map(percent).join(' to ') }} />
                ),
              },
              { title: 'Verdict', cell: ({ verdict }) => <Status of={verdict} /> },
            ]}
          />
        )}
      </Loaded>
    </Card>
  );
}
