import { useEffect, type ReactNode } from 'react';
import { Outlet, ScrollRestoration, useLocation } from 'react-router';
import { useApi } from '../api/queries';
import { useSessionToken } from '../api/session';
import type { Principal } from '../api/types';
import { SignIn } from '../screens/sign-in/sign-in';
import { Loaded } from '../ui/states';
import { MeContext } from '../api/me';
import { Sidebar } from './sidebar';

const ROLE_CHECK_MS = 10_000;

/** Signing in happens at whatever address was asked for, so a shared link still leads to its page. */
export function Shell(): ReactNode {
  const token = useSessionToken();
  return token === null ? <SignIn /> : <SignedIn key={token} />;
}

function SignedIn(): ReactNode {
  // An admin may change a role at any time.
  const self = useApi<Principal>('/v1/me', { every: ROLE_CHECK_MS });
  const [{ pathname }, { refetch }] = [useLocation(), self];
  useEffect(() => void refetch({ cancelRefetch: false }), [pathname, refetch]);
  return (
    <Loaded from={self}>
      {(me) => (
        <MeContext value={me}>
          <a href="#main" className="bg-card fixed -top-20 left-2 z-20 rounded-md px-3 py-2 focus:top-2">
            Skip to the page
          </a>
          <div className="flex min-h-dvh">
            <Sidebar />
            <main id="main" tabIndex={-1} className="min-w-0 flex-1 outline-none">
              <Outlet key={me.role} />
            </main>
          </div>
          <ScrollRestoration />
        </MeContext>
      )}
    </Loaded>
  );
}
