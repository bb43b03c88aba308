import type { ReactNode } from 'react';
import { withQuery } from '../../api/client';
import { usePaged } from '../../api/paging';
import { useApi } from '../../api/queries';
import type { QueueCounts, QueueEntry, Stage } from '../../api/types';
import { Badge } from '../../ui/badge';
import { Card } from '../../ui/card';
import { Checkbox } from '../../ui/fields';
import { Page } from '../../ui/page';
import { KeyHints, useShortcuts } from '../../ui/shortcuts';
import { Tabs, useParam } from '../../ui/tabs';
import { countOf, QueueTable } from './queue-table';
import { Unaudited } from './unaudited';

const STAGES: Record<Stage, string> = {
  escalated: 'Escalated',
  'second-review': 'Second review',
  ready: 'Ready for sign-off',
  'notice-due': 'Notice due',
  unaudited: 'Not audited',
};

const total = (counts: QueueCounts | undefined): number =>
  Object.values(counts ?? {}).reduce((sum, { count }) => sum + count, 0);

function moveFocus(step: number): void {
  const links = [...document.querySelectorAll<HTMLElement>('main tbody a')];
  links[Math.max(0, links.findIndex((link) => link === document.activeElement) + step)]?.focus();
}

export function Queue(): ReactNode {
  const [stage, setStage] = useParam('stage', 'escalated');
  const real = useApi<QueueCounts>('/v1/reviews/counts').data;
  const withExamples = useApi<QueueCounts>('/v1/reviews/counts', { query: { examples: true } }).data;
  // Examples stand in only where there is no real work to mix them with.
  const [shown, setShown] = useParam(
    'examples',
    String(real !== undefined && total(real) === 0 && total(withExamples) > 0),
  );
  const examples = shown === 'true' || undefined;
  const counts = examples ? withExamples : real;
  const cases = usePaged<QueueEntry>('/v1/reviews', { query: { stage, examples } });
  useShortcuts({ j: () => moveFocus(1), k: () => moveFocus(-1), ']': cases.next, '[': cases.previous });
  return (
    <Page
      title="Review"
      note="The model drafts. You decide. The nearest deadline comes first."
      actions={
        <KeyHints
          of={[
            ['J', 'down'],
            ['K', 'up'],
            ['Enter', 'open'],
            ['[ ]', 'page'],
          ]}
        />
      }
    >
      <Tabs
        label="Stage"
        current={stage}
        onChange={setStage}
        tabs={Object.entries(STAGES).map(([name, label]) => [
          name,
          <>
            {label} {counts && <Badge>{countOf(counts[name as Stage])}</Badge>}
          </>,
        ])}
      />
      {real && (examples === true || total(withExamples) > total(real)) && (
        <Checkbox
          label="Show example cases"
          hint="They are about no one, so they are kept out of the real queue."
          checked={examples === true}
          onChange={({ target }) => setShown(String(target.checked))}
        />
      )}
      {stage === 'unaudited' && <Unaudited entries={cases.page.data?.items ?? []} />}
      <Card flush>
        <QueueTable cases={cases} search={withQuery('', { stage, examples })} />
      </Card>
    </Page>
  );
}
