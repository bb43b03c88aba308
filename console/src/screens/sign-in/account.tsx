import type { ReactNode } from 'react';
import { useNavigate } from 'react-router';
import { call } from '../../api/client';
import { useAction } from '../../api/queries';
import { setSessionToken } from '../../api/session';
import type { Session } from '../../api/types';
import { words } from '../../format';
import { ROLE_DUTIES, useMe } from '../../api/me';
import { Card, Facts } from '../../ui/card';
import { Input } from '../../ui/fields';
import { Form, type Values } from '../../ui/form';
import { Page } from '../../ui/page';
import { useParam } from '../../ui/tabs';
import { Callout } from '../../ui/states';
import { NewPassword } from './new-password';

export function Account(): ReactNode {
  const { id, name, role } = useMe();
  const navigate = useNavigate();
  const [changed] = useParam('changed');
  const change = useAction(async (values: Values) => {
    setSessionToken((await call<Session>('PUT', '/v1/me/password', values)).token);
    await navigate('/account?changed=password', { replace: true });
  });
  return (
    <Page title="Your account">
      <div className="max-w-lg space-y-4">
        <Card>
          <Facts
            of={[
              ['Name', name],
              ['Role', words(role)],
            ]}
          />
          <p className="text-soft">{ROLE_DUTIES[role]}.</p>
        </Card>
        {changed && <Callout tone="good">Your password is changed.</Callout>}
        {id.startsWith('user:') && (
          <Card title="Change your password" note="This signs you out everywhere else.">
            <Form action={change} submit="Change password">
              <Input
                label="Current password"
                name="current"
                type="password"
                autoComplete="current-password"
                required
              />
              <NewPassword />
            </Form>
          </Card>
        )}
      </div>
    </Page>
  );
}
