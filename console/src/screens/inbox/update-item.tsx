import { useState, type ReactNode } from 'react';
import { call, path } from '../../api/client';
import type { InboxItem } from '../../api/inbox';
import { useMe, useRole } from '../../api/me';
import { moment, words } from '../../format';
import { Button } from '../../ui/button';
import { Bullets } from '../../ui/card';
import { DialogForm } from '../../ui/dialog';
import { Input, inWords, Select, TextArea } from '../../ui/fields';
import type { Values } from '../../ui/form';

type Item = Omit<InboxItem, 'source' | 'link' | 'due' | 'overdue'>;

const describe = ({ at, by, status, owner, note }: Item['history'][number]): string =>
  [moment(at), by, status && words(status), owner === null ? 'No owner' : owner && `Given to ${owner}`, note]
    .filter(Boolean)
    .join(' · ');

export function ItemStory({ item: { detail, nextStep, history } }: { item: Item }): ReactNode {
  return (
    <>
      {detail && <p>{detail}</p>}
      <p>
        <span className="eyebrow block">Next step</span>
        {nextStep}
      </p>
      {history.length > 0 && (
        <div>
          <span className="eyebrow mb-1 block">History</span>
          <Bullets of={history.map(describe)} />
        </div>
      )}
    </>
  );
}

/** A field gets its name, and so is sent, only once it is changed. A note then wipes nobody's work. */
function Fields({ item }: { item: Item }): ReactNode {
  const [owner, setOwner] = useState<string>();
  const [status, setStatus] = useState<string>();
  const { name } = useMe();
  const closings = useRole('compliance') ? ['done', 'dismissed'] : ['done'];
  const statuses = new Set(['open', 'in-progress', ...(item.closable ? closings : []), item.status]);
  return (
    <>
      <div className="grid grid-cols-2 gap-x-4 gap-y-1">
        <Input
          label="Owner"
          value={owner ?? item.owner ?? ''}
          maxLength={200}
          onChange={({ target }) => setOwner(target.value)}
        />
        <Select
          label="Status"
          name={status && 'status'}
          choices={inWords([...statuses])}
          value={status ?? item.status}
          onChange={({ target }) => setStatus(target.value)}
        />
        {owner !== undefined && <input type="hidden" name="owner" value={owner.trim() || ' '} />}
        <div>
          <Button small onClick={() => setOwner(name)}>
            Give it to me
          </Button>
        </div>
      </div>
      <TextArea
        label="Note"
        name="note"
        required={status === 'dismissed'}
        hint={status === 'dismissed' && 'Say why. If other data or other figures show it, it opens again.'}
        maxLength={2000}
      />
    </>
  );
}

export function UpdateItem({ item }: { item: Item }): ReactNode {
  const save = ({ owner, ...values }: Values): Promise<unknown> =>
    call('PATCH', path`/v1/inbox/${item.id}`, {
      ...values,
      owner: owner === ' ' ? null : owner,
      revision: item.revision,
    });
  return (
    <DialogForm small label="Update" title={item.title} submit="Save" onSubmit={save}>
      <ItemStory item={item} />
      <Fields item={item} />
    </DialogForm>
  );
}
