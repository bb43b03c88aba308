import { UserPlus } from 'lucide-react';
import { useState, type ReactNode } from 'react';
import { call, path, post } from '../../api/client';
import { useApi } from '../../api/queries';
import type { Invitation, List, User } from '../../api/types';
import { day, words } from '../../format';
import { ActionButton } from '../../ui/action-button';
import { Status } from '../../ui/badge';
import { Card } from '../../ui/card';
import { DialogForm } from '../../ui/dialog';
import { Checkbox, Input } from '../../ui/fields';
import { Empty, Loaded } from '../../ui/states';
import { Table } from '../../ui/table';
import { RoleSelect } from './role-select';
import { ShownOnce } from './shown-once';

export function Users(): ReactNode {
  const [invitation, show] = useState<Invitation>();
  const invite = (
    <DialogForm
      look="primary"
      icon={UserPlus}
      label="Invite"
      title="Invite a person"
      submit="Make the link"
      onSubmit={(values) => post<Invitation>('/v1/users', values).then(show)}
    >
      <Input
        label="Name"
        name="name"
        required
        autoComplete="off"
        hint="As it will appear on their sign-offs."
      />
      <Input label="Email" name="email" type="email" required autoComplete="off" />
      <RoleSelect />
    </DialogForm>
  );
  const actions = (user: User): ReactNode => (
    <span className="inline-flex gap-2 max-md:flex-col">
      <ActionButton
        small
        disabled={user.status === 'disabled' || user.singleSignOn}
        act={() => post<Invitation>(path`/v1/users/${user.id}/invitations`).then(show)}
      >
        {user.status === 'invited' ? 'New link' : 'Reset password'}
      </ActionButton>
      <EditUser user={user} />
    </span>
  );
  return (
    <Card
      flush
      title="Users"
      note="People who use single sign-on are listed once they have signed in. Their groups give their role."
      actions={invite}
    >
      <Loaded from={useApi<List<User>>('/v1/users')}>
        {({ items }) => (
          <Table
            label="Users"
            rows={items}
            keyOf={({ id }) => id}
            empty={<Empty title="No one has been invited" />}
            columns={[
              {
                title: 'Name',
                cell: ({ name, email, role, status }) => (
                  <>
                    <span className="font-medium wrap-anywhere">{name}</span>
                    <span className="text-soft block text-xs wrap-anywhere md:hidden">
                      {email} · {words(role)} · {words(status)}
                    </span>
                  </>
                ),
              },
              {
                title: 'Email',
                className: 'max-md:hidden',
                cell: ({ email, singleSignOn }) => (singleSignOn ? `${email} (single sign-on)` : email),
              },
              { title: 'Role', className: 'max-md:hidden', cell: ({ role }) => words(role) },
              { title: 'Status', className: 'max-md:hidden', cell: ({ status }) => <Status of={status} /> },
              { title: <span className="sr-only">Actions</span>, numeric: true, cell: actions },
            ]}
          />
        )}
      </Loaded>
      {invitation && (
        <ShownOnce
          title={`Link for ${invitation.user.name}`}
          secret={`${location.origin}/join#${invitation.token}`}
          onClose={() => show(undefined)}
        >
          Send this to {invitation.user.email} yourself. It works once, until {day(invitation.expiresAt)}.
        </ShownOnce>
      )}
    </Card>
  );
}

function EditUser({ user: { id, name, email, role, status, singleSignOn } }: { user: User }): ReactNode {
  return (
    <DialogForm
      small
      label="Edit"
      title={email}
      submit="Save"
      onSubmit={(values) =>
        call('PATCH', path`/v1/users/${id}`, { ...values, disabled: 'disabled' in values })
      }
    >
      <Input label="Name" name="name" required defaultValue={name} />
      {!singleSignOn && <RoleSelect initial={role} />}
      <Checkbox
        label="Disabled"
        name="disabled"
        hint="Ends their sessions, and every key and link that they issued. Their sign-offs stay."
        defaultChecked={status === 'disabled'}
      />
    </DialogForm>
  );
}
