import type { ReactNode } from 'react';
import { usePaged } from '../../api/paging';
import { useApi } from '../../api/queries';
import type { QueueCounts, QueueEntry, Stage } from '../../api/types';
import { Badge } from '../../ui/badge';
import { Card } from '../../ui/card';
import { Page } from '../../ui/page';
import { KeyHints, useShortcuts } from '../../ui/shortcuts';
import { Tabs, useParam } from '../../ui/tabs';
import { countOf, QueueTable } from './queue-table';

const STAGES: Record<Stage, string> = {
  escalated: 'Escalated',
  'second-review': 'Second review',
  ready: 'Ready for sign-off',
  'notice-due': 'Notice due',
};

function moveFocus(step: number): void {
  const links = [...document.querySelectorAll<HTMLElement>('main tbody a')];
  links[Math.max(0, links.findIndex((link) => link === document.activeElement) + step)]?.focus();
}

export function Queue(): ReactNode {
  const [stage, setStage] = useParam('stage', 'escalated');
  const counts = useApi<QueueCounts>('/v1/reviews/counts').data;
  const cases = usePaged<QueueEntry>('/v1/reviews', { query: { stage } });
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
      <Card flush>
        <QueueTable cases={cases} />
      </Card>
    </Page>
  );
}
