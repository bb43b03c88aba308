import { z } from 'zod';
import { emailSchema, invitationSchema, personNameSchema, userSchema } from '../../accounts/user.js';
import { roleSchema } from '../../config/api.js';
import { changeSchema } from '../../evidence/changes.js';
import type { Service } from '../../service/service.js';
import { route, type Route } from '../route.js';
import { idParams, pageOf, pageQuery } from '../schemas.js';

export function userRoutes({ accounts: { users, invitations }, changes }: Service): Route[] {
  const inviting = { method: 'POST', access: 'admin', status: 201, reply: invitationSchema } as const;
  return [
    route(
      {
        method: 'GET',
        path: '/v1/users',
        name: 'listUsers',
        summary: 'Everyone who was invited, registered, or has used single sign-on',
        access: 'admin',
        reply: z.object({ items: z.array(userSchema) }),
      },
      async () => ({ items: await users.list() }),
    ),
    route(
      {
        ...inviting,
        path: '/v1/users',
        name: 'inviteUser',
        summary: 'Invite a person, who then chooses a password',
        body: z.strictObject({ email: emailSchema, name: personNameSchema, role: roleSchema }),
      },
      ({ principal, body }) => invitations.invite(body, principal),
    ),
    route(
      {
        ...inviting,
        path: '/v1/users/{id}/invitations',
        name: 'inviteUserAgain',
        summary: 'A new invitation, for one that expired or for a forgotten password',
        params: idParams,
      },
      ({ principal, params }) => invitations.issue(params.id, principal),
    ),
    route(
      {
        method: 'PATCH',
        path: '/v1/users/{id}',
        name: 'updateUser',
        summary: "Change a user's name or role, or disable the account. Their keys and links follow",
        access: 'admin',
        params: idParams,
        body: z.strictObject({ name: personNameSchema, role: roleSchema, disabled: z.boolean() }).partial(),
        reply: userSchema,
      },
      ({ principal, params, body }) => users.update(params.id, body, principal),
    ),
    route(
      {
        method: 'GET',
        path: '/v1/changes',
        name: 'listChanges',
        summary: 'The signed log of changes to users, keys, roles and monitors. Newest first',
        access: 'compliance',
        query: pageQuery,
        reply: pageOf(changeSchema),
      },
      ({ query }) => changes.page(query),
    ),
  ];
}
