import type { ReactNode } from 'react';
import { useLocation, useNavigate } from 'react-router';
import { post } from '../../api/client';
import { useAction } from '../../api/queries';
import { setSessionToken } from '../../api/session';
import type { Session } from '../../api/types';
import { Form, type Values } from '../../ui/form';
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
  return (
    <FrontDoor title="Choose your password">
      <Form action={action} submit="Save and sign in" wide>
        <NewPassword />
      </Form>
    </FrontDoor>
  );
}
