import type { ReactNode } from 'react';
import { badge, count, figure } from '../../../../shared/reports/cells';
import { blocksOf } from '../../../../shared/reports/compose';
import { table } from '../../../../shared/reports/table';
import { useApi } from '../../api/queries';
import type { OverrideReport } from '../../api/types';
import { Blocks } from '../../blocks/blocks';
import { percent, words } from '../../format';
import { Card } from '../../ui/card';
import { Empty, Loaded } from '../../ui/states';

const TITLE = 'Reviewer overrides';

function Rates({ headline, groups }: OverrideReport): ReactNode {
  const rates = table({ label: TITLE, explanation: headline }, groups, [
    ['Group', ({ attribute, value }) => `${words(attribute)}: ${value}`],
    ['Overrode', ({ direction }) => (direction === 'against' ? 'An approval' : 'A denial')],
    ['Drafts', ({ drafts }) => count(drafts)],
    [
      'Override rate',
      ({ rate, interval }) => figure(rate, percent, interval),
      { plot: { showTick: percent, isFlagged: ({ verdict }) => verdict === 'flagged' } },
    ],
    ['Verdict', ({ verdict }) => (verdict ? badge(verdict) : '-')],
  ]);
  if (rates) return <Blocks of={blocksOf(rates)} />;
  return (
    <Card flush title={TITLE} note={headline}>
      <Empty title="No sign-offs to compare yet">
        People can add bias too, so overrides on loans are compared by group. Examples do not count.
      </Empty>
    </Card>
  );
}

export function Overrides(): ReactNode {
  return <Loaded from={useApi<OverrideReport>('/v1/overrides')}>{(report) => <Rates {...report} />}</Loaded>;
}
