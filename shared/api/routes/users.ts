import { z } from 'zod';
import { emailSchema, invitationSchema, personNameSchema, userSchema } from '../../accounts/users.js';
import { roleSchema } from '../../config/api.js';
import type { Service } from '../../service/service.js';
import { ConflictError } from '../../support/errors.js';
import { route, type Route } from '../route.js';
import { idParams } from '../schemas.js';

export function userRoutes({ accounts: { users } }: Service): Route[] {
  const inviting = { method: 'POST', access: 'admin', status: 201, reply: invitationSchema } as const;
  return [
    route(
      {
        method: 'GET',
        path: '/v1/users',
        name: 'listUsers',
        summary: 'Everyone who has, or was invited to, an account with a password',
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
      ({ principal, body }) => users.invite(body, principal),
    ),
    route(
      {
        ...inviting,
        path: '/v1/users/{id}/invitations',
        name: 'inviteUserAgain',
        summary: 'A new invitation, for one that expired or for a forgotten password',
        params: idParams,
      },
      ({ params }) => users.inviteAgain(params.id),
    ),
    route(
      {
        method: 'PATCH',
        path: '/v1/users/{id}',
        name: 'updateUser',
        summary: "Change a user's name or role, or disable the account, from its next request on",
        access: 'admin',
        params: idParams,
        body: z.strictObject({ name: personNameSchema, role: roleSchema, disabled: z.boolean() }).partial(),
        reply: userSchema,
      },
      ({ principal, params, body }) => {
        if (principal.id === `user:${params.id}` && (body.disabled || (body.role ?? 'admin') !== 'admin'))
          throw new ConflictError('Another admin must disable your account or lower your role.');
        return users.update(params.id, body);
      },
    ),
  ];
}
