import { KeyRound } from 'lucide-react';
import { useState, type ReactNode } from 'react';
import { call, path, post } from '../../api/client';
import { useApi } from '../../api/queries';
import type { KeyInfo, List, NewKey } from '../../api/types';
import { day, moment, words } from '../../format';
import { Status } from '../../ui/badge';
import { Card } from '../../ui/card';
import { DialogForm } from '../../ui/dialog';
import { Input } from '../../ui/fields';
import { Empty, Loaded } from '../../ui/states';
import { Table } from '../../ui/table';
import { RoleSelect } from './role-select';
import { ShownOnce } from './shown-once';

function Revoke({ id, name }: KeyInfo): ReactNode {
  return (
    <DialogForm
      small
      look="danger"
      label="Revoke"
      title={`Revoke ${name}?`}
      submit="Revoke the key"
      onSubmit={() => call('DELETE', path`/v1/keys/${id}`)}
    >
      <p>Whatever uses it is refused from its next request. This cannot be undone.</p>
    </DialogForm>
  );
}

export function Keys(): ReactNode {
  const [made, show] = useState<NewKey>();
  const create = (
    <DialogForm
      look="primary"
      icon={KeyRound}
      label="Create a key"
      submit="Create"
      onSubmit={(values) => post<NewKey>('/v1/keys', values).then(show)}
    >
      <Input label="Name" name="name" required hint="The system that will use it." />
      <RoleSelect />
      <Input
        label="Expires"
        name="expiresAt"
        type="date"
        hint="Leave it blank for a key that does not expire."
      />
    </DialogForm>
  );
  return (
    <Card
      flush
      title="API keys"
      note="For systems and scripts. A key ends if its creator is disabled, and never outranks them."
      actions={create}
    >
      <Loaded from={useApi<List<KeyInfo>>('/v1/keys')}>
        {({ items }) => (
          <Table
            label="Keys"
            rows={items}
            keyOf={({ id }) => id}
            empty={
              <Empty icon={KeyRound} title="No keys yet">
                A loan system needs one to submit applications.
              </Empty>
            }
            columns={[
              {
                title: 'Name',
                cell: ({ name, prefix }) => (
                  <>
                    <span className="font-medium">{name}</span>
                    <code className="block text-xs text-soft">{prefix}</code>
                  </>
                ),
              },
              { title: 'Role', cell: ({ role }) => words(role) },
              { title: 'Created', cell: ({ createdAt, creator }) => `${day(createdAt)} by ${creator}` },
              {
                title: 'Last used',
                cell: ({ lastUsedAt }) => (lastUsedAt ? moment(lastUsedAt) : 'Not recorded'),
              },
              { title: 'Expires', cell: ({ expiresAt }) => (expiresAt ? moment(expiresAt) : 'Never') },
              { title: 'Status', cell: ({ status }) => <Status of={status} /> },
              {
                title: <span className="sr-only">Action</span>,
                numeric: true,
                cell: (info) => info.status === 'active' && <Revoke {...info} />,
              },
            ]}
          />
        )}
      </Loaded>
      {made && (
        <ShownOnce title={`Key for ${made.name}`} secret={made.key} onClose={() => show(undefined)}>
          Copy this key now.
        </ShownOnce>
      )}
    </Card>
  );
}
