import type { ReactNode } from 'react';
import { useLocation, useNavigate } from 'react-router';
import { ApiError, post } from '../../api/client';
import { useAction, useLoad } from '../../api/queries';
import { setSessionToken } from '../../api/session';
import type { Session } from '../../api/types';
import { LinkButton } from '../../ui/button';
import { Form, type Values } from '../../ui/form';
import { Callout } from '../../ui/states';
import { FrontDoor } from './front-door';
import { NewPassword } from './new-password';

export function Join(): ReactNode {
  // In the fragment, the invitation reaches no server's log.
  const token = useLocation().hash.slice(1);
  const navigate = useNavigate();
  const action = useAction(async ({ password }: Values) => {
    setSessionToken((await post<Session>('/auth/acceptances', { token, password })).token);
    await navigate('/', { replace: true });
  });
  const { error } = useLoad(
    ['invitation', token],
    () => post('/auth/invitation-checks', { token }).then(() => true),
    { once: true },
  );
  if (error instanceof ApiError && error.status === 400) {
    return (
      <FrontDoor title="This link no longer works">
        <Callout tone="warn">{error.message}</Callout>
        <LinkButton look="primary" to="/">
          Go to sign in
        </LinkButton>
      </FrontDoor>
    );
  }
  return (
    <FrontDoor title="Choose your password">
      <Form action={action} submit="Save and sign in" wide>
        <NewPassword />
      </Form>
    </FrontDoor>
  );
}
