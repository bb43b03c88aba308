import { useEffect, useRef, type ReactNode } from 'react';
import { useNavigate } from 'react-router';
import { post } from '../../api/client';
import { useAction } from '../../api/queries';
import { setSessionToken } from '../../api/session';
import type { Authorization, Session } from '../../api/types';
import { LinkButton } from '../../ui/button';
import { Loading, Problem } from '../../ui/states';
import { FrontDoor } from './front-door';

const KEY = 'evenhand.sign-on';
const redirectUri = `${location.origin}/signed-in`;

type Begun = Authorization & { readonly returnTo: string };

export async function beginSingleSignOn(): Promise<void> {
  const authorization = await post<Authorization>('/auth/oidc/authorizations', { redirectUri });
  const begun: Begun = {
    ...authorization,
    returnTo: location.pathname.replace(/^\/+/, '/') + location.search,
  };
  sessionStorage.setItem(KEY, JSON.stringify(begun));
  location.assign(authorization.url);
}

/** Resolves to the page that was first asked for. */
async function finishSingleSignOn(): Promise<string> {
  const answer = new URLSearchParams(location.search);
  const begun = JSON.parse(sessionStorage.getItem(KEY) ?? 'null') as Begun | null;
  sessionStorage.removeItem(KEY);
  if (begun?.state !== answer.get('state')) throw new Error('This sign-in was not begun in this tab.');
  const code = answer.get('code');
  if (code === null) {
    const reason = [answer.get('error'), answer.get('error_description')].filter(Boolean).join(': ');
    throw new Error(`The identity provider refused (${reason || 'no reason given'}).`);
  }
  const { verifier, nonce, returnTo } = begun;
  setSessionToken((await post<Session>('/auth/oidc/sessions', { code, verifier, nonce, redirectUri })).token);
  return returnTo;
}

export function SignOnReturn(): ReactNode {
  const navigate = useNavigate();
  const { mutate, error } = useAction(async () => navigate(await finishSingleSignOn(), { replace: true }));
  // A code works once, and an effect may run twice.
  const hasBegun = useRef(false);
  useEffect(() => {
    if (!hasBegun.current) mutate();
    hasBegun.current = true;
  }, [mutate]);
  return (
    <FrontDoor title="Signing in">
      <Problem error={error} />
      {error ? <LinkButton to="/">Start again</LinkButton> : <Loading />}
    </FrontDoor>
  );
}
