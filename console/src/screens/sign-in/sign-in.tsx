import { Building2 } from 'lucide-react';
import { useState, type ReactNode } from 'react';
import { Link } from 'react-router';
import { post } from '../../api/client';
import { useAction, useApi } from '../../api/queries';
import { setSessionToken } from '../../api/session';
import type { Session, SignInOptions } from '../../api/types';
import { ActionButton } from '../../ui/action-button';
import { Input } from '../../ui/fields';
import { Form, type Values } from '../../ui/form';
import { Callout, Loaded } from '../../ui/states';
import { FrontDoor } from './front-door';
import { NewPassword } from './new-password';
import { beginSingleSignOn } from './single-sign-on';

export function SignIn(): ReactNode {
  const [isNew, setNew] = useState(false);
  return (
    <FrontDoor title={isNew ? 'Create an account' : 'Sign in'}>
      <Loaded from={useApi<SignInOptions>('/auth/options')}>
        {({ singleSignOn, passwords, selfRegistration, guests }) => (
          <>
            {singleSignOn && (
              <ActionButton icon={Building2} className="w-full" act={beginSingleSignOn}>
                Continue with single sign-on
              </ActionButton>
            )}
            {passwords && <PasswordForm key={String(isNew)} isNew={isNew} />}
            {!passwords && !singleSignOn && (
              <Callout tone="warn">No way of signing in is turned on. Ask an admin.</Callout>
            )}
            <div className="text-soft space-y-2 border-t pt-4 text-[13px]">
              {passwords && <p>For an account or a forgotten password, ask an admin for a link.</p>}
              {selfRegistration && (
                <button type="button" className="link block" onClick={() => setNew(!isNew)}>
                  {isNew ? 'I already have an account' : 'Create an account'}
                </button>
              )}
              {guests && (
                <Link to="/guest" className="link block">
                  Try the chat audit as a guest
                </Link>
              )}
            </div>
          </>
        )}
      </Loaded>
    </FrontDoor>
  );
}

function PasswordForm({ isNew }: { isNew: boolean }): ReactNode {
  const action = useAction(async (values: Values) => {
    setSessionToken((await post<Session>(isNew ? '/auth/registrations' : '/auth/sessions', values)).token);
  });
  return (
    <Form action={action} submit={isNew ? 'Create account' : 'Sign in'} wide>
      {isNew && <Input label="Name" name="name" autoComplete="name" required />}
      <Input label="Email" name="email" type="email" autoComplete="username" required />
      {isNew ? (
        <NewPassword />
      ) : (
        <Input label="Password" name="password" type="password" autoComplete="current-password" required />
      )}
    </Form>
  );
}
