import { z } from 'zod';
import { newPasswordSchema } from '../../accounts/passwords.js';
import { sessionSchema, signInOptionsSchema } from '../../accounts/sessions.js';
import { authorizationSchema, grantSchema } from '../../accounts/oidc-schemas.js';
import type { Allowance } from '../../accounts/throttle.js';
import { emailSchema, personNameSchema } from '../../accounts/user.js';
import type { Service } from '../../service/service.js';
import { InputError, NotFoundError } from '../../support/errors.js';
import { bearerToken } from '../caller.js';
import { HttpError } from '../problem.js';
import { route, type Route } from '../route.js';
import { guestRoutes } from './sessions-guests.js';

/** From one address, which a whole office may share. */
const SIGN_INS: Allowance = { name: 'sign-in', attempts: 100, minutes: 15 };
const REGISTRATIONS: Allowance = { name: 'registration', attempts: 10, minutes: 60 };

const givenPassword = z.string().min(1).max(1000);

/** The ways in. They live outside /v1, so that everything under it needs a key without exception. */
export function sessionRoutes(service: Service): Route[] {
  const { accounts } = service;
  const { users, sessions, throttle } = accounts;
  const { signIn, oidc } = service.config.api;
  const opening = { method: 'POST', access: 'open', status: 201, reply: sessionSchema } as const;

  async function admitPassword(address: string): Promise<void> {
    if (!signIn.passwords) throw new NotFoundError('Passwords are turned off. Use single sign-on.');
    await throttle.spend(SIGN_INS, address);
  }

  return [
    route(
      {
        method: 'GET',
        path: '/auth/options',
        name: 'getSignInOptions',
        summary: 'The ways to sign in that are turned on',
        access: 'open',
        reply: signInOptionsSchema,
      },
      () => ({
        ...signIn,
        selfRegistration: signIn.passwords && signIn.selfRegistration,
        singleSignOn: oidc?.clientId !== undefined,
      }),
    ),
    route(
      {
        ...opening,
        path: '/auth/sessions',
        name: 'signIn',
        summary: 'Sign in with a password',
        body: z.strictObject({ email: emailSchema, password: givenPassword }),
      },
      async ({ body, address }) => {
        await admitPassword(address);
        const user = await accounts.checkPassword(body.email, body.password);
        if (!user) throw new HttpError(401, 'The email address or the password is wrong.');
        return sessions.open(user);
      },
    ),
    route(
      {
        method: 'POST',
        access: 'open',
        path: '/auth/invitation-checks',
        name: 'checkInvitation',
        summary: 'Whether an invitation still works, before a password is chosen',
        body: z.strictObject({ token: z.string().max(200) }),
        status: 204,
      },
      async ({ body, address }) => {
        await admitPassword(address);
        await accounts.invitations.check(body.token);
        return undefined;
      },
    ),
    route(
      {
        ...opening,
        path: '/auth/acceptances',
        name: 'acceptInvitation',
        summary: 'Choose a password with an invitation, and sign in',
        body: z.strictObject({ token: z.string().max(200), password: newPasswordSchema }),
      },
      async ({ body, address }) => {
        await admitPassword(address);
        return accounts.acceptInvitation(body.token, body.password);
      },
    ),
    route(
      {
        ...opening,
        path: '/auth/registrations',
        name: 'register',
        summary: "Make one's own account as a submitter, if that is turned on, and sign in",
        body: z.strictObject({ email: emailSchema, name: personNameSchema, password: newPasswordSchema }),
      },
      async ({ body, address }) => {
        if (!signIn.selfRegistration) throw new NotFoundError('Accounts are by invitation. Ask an admin.');
        await admitPassword(address);
        await throttle.spend(REGISTRATIONS, address);
        return sessions.open(await users.register(body));
      },
    ),
    route(
      {
        ...opening,
        path: '/auth/oidc/authorizations',
        name: 'beginSingleSignOn',
        summary: "The identity provider's address to send the browser to, and what the browser must keep",
        body: grantSchema.pick({ redirectUri: true }),
        reply: authorizationSchema,
      },
      ({ body }) => accounts.beginSingleSignOn(body.redirectUri),
    ),
    route(
      {
        ...opening,
        path: '/auth/oidc/sessions',
        name: 'finishSingleSignOn',
        summary: "Sign in with the identity provider's code",
        body: grantSchema,
      },
      async ({ body, address }) => {
        await throttle.spend(SIGN_INS, address);
        const session = await accounts.finishSingleSignOn(body);
        if (!session)
          throw new HttpError(401, 'The identity provider did not confirm this sign-in. Try again.');
        return session;
      },
    ),
    route(
      {
        method: 'DELETE',
        path: '/v1/session',
        name: 'signOut',
        summary: 'End the session that makes this request. It does nothing to a key',
        access: 'submitter',
        status: 204,
      },
      async ({ request }) => {
        await sessions.close(bearerToken(request) ?? '');
        return undefined;
      },
    ),
    route(
      {
        method: 'PUT',
        path: '/v1/me/password',
        name: 'changePassword',
        summary: "Change one's own password. Every session ends, and a new one begins",
        access: 'submitter',
        body: z.strictObject({ current: givenPassword, password: newPasswordSchema }),
        reply: sessionSchema,
      },
      async ({ principal, body, address }) => {
        await admitPassword(address);
        const user = principal.id.startsWith('user:') ? await users.find(principal.id.slice(5)) : undefined;
        if (!user) throw new InputError('Only an account that signs in with a password has one to change.');
        if (!(await accounts.checkPassword(user.email, body.current)))
          throw new InputError('The current password is wrong.');
        return sessions.open(await users.setPassword(user.id, body.password));
      },
    ),
    ...guestRoutes(service),
  ];
}
