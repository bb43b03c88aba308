import type { ReactNode } from 'react';
import { useParams } from 'react-router';
import { path } from '../../api/client';
import { SOURCE_NAMES, useInboxCounts, type InboxItem } from '../../api/inbox';
import { useMe, useRole } from '../../api/me';
import { usePaged } from '../../api/paging';
import { useApi } from '../../api/queries';
import { whole } from '../../format';
import { Status } from '../../ui/badge';
import { Card } from '../../ui/card';
import { Checkbox } from '../../ui/fields';
import { Page } from '../../ui/page';
import { Loaded } from '../../ui/states';
import { Tabs, useParam } from '../../ui/tabs';
import { InboxTable } from './inbox-table';
import { ItemStory, UpdateItem } from './update-item';

export function Inbox(): ReactNode {
  const [source, setSource] = useParam('source');
  const [owner, setOwner] = useParam('owner');
  const { name } = useMe();
  const counts = useInboxCounts().data?.items ?? [];
  const items = usePaged<InboxItem>('/v1/inbox', { query: { source, owner } });
  const tabs = counts
    .filter((each) => each.count > 0 || each.source === source)
    .map(({ source: value, count, atLeast }) => {
      const figure = owner ? '' : ` (${whole(count)}${atLeast ? '+' : ''})`;
      return [value, SOURCE_NAMES[value] + figure] as const;
    });
  const onlyMine = (
    <Checkbox
      label={owner === '' || owner === name ? 'Only mine' : `Only those of ${owner}`}
      checked={owner !== ''}
      onChange={({ target }) => setOwner(target.checked ? name : '')}
    />
  );
  return (
    <Page
      title="Inbox"
      note="All that needs a person, most urgent first."
      actions={useRole('officer') && onlyMine}
    >
      <Tabs label="Source" current={source} onChange={setSource} tabs={[['', 'Everything'], ...tabs]} />
      <Card flush>
        <InboxTable items={items} empty={source || owner ? 'Nothing here' : 'Nothing needs a person'} />
      </Card>
    </Page>
  );
}

/** For a finding whose audit or monitor is gone. */
export function InboxItemPage(): ReactNode {
  return (
    <Loaded from={useApi<InboxItem>(path`/v1/inbox/${useParams().id ?? ''}`)}>
      {(item) => (
        <Page
          title={item.title}
          back={['Inbox', '/inbox']}
          badges={<Status of={item.status} />}
          note={`${item.subject} · ${item.owner ?? 'No owner'}`}
          actions={<UpdateItem item={item} />}
        >
          <Card>
            <ItemStory item={item} />
          </Card>
        </Page>
      )}
    </Loaded>
  );
}
