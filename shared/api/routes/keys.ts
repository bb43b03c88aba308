import { z } from 'zod';
import { keyInfoSchema, newKeySchema } from '../../accounts/api-keys.js';
import { roleSchema } from '../../config/api.js';
import type { Service } from '../../service/service.js';
import { route, type Route } from '../route.js';
import { idParams } from '../schemas.js';

const expiry = z
  .union(
    [z.iso.datetime({ offset: true }), z.iso.date()],
    'give a date as YYYY-MM-DD, or a time with its zone',
  )
  .transform((time) => new Date(time).toISOString())
  .describe('When it stops working. A date means the start of that day, in UTC');

export function keyRoutes({ accounts: { keys } }: Service): Route[] {
  return [
    route(
      {
        method: 'POST',
        path: '/v1/keys',
        name: 'createKey',
        summary: 'Make an API key',
        access: 'admin',
        body: z.strictObject({
          role: roleSchema,
          name: z.string().trim().min(1).max(100).optional(),
          expiresAt: expiry.optional(),
        }),
        status: 201,
        reply: newKeySchema,
      },
      ({ principal, body }) => keys.create(body, principal),
    ),
    route(
      {
        method: 'GET',
        path: '/v1/keys',
        name: 'listKeys',
        summary: 'Every key, without its secret',
        access: 'admin',
        reply: z.object({ items: z.array(keyInfoSchema) }),
      },
      async () => ({ items: await keys.list() }),
    ),
    route(
      {
        method: 'DELETE',
        path: '/v1/keys/{id}',
        name: 'revokeKey',
        summary: 'Revoke a key, from its next request on',
        access: 'admin',
        params: idParams,
        reply: keyInfoSchema,
      },
      ({ principal, params }) => keys.revoke(params.id, principal),
    ),
  ];
}
