import { z } from 'zod';
import type { Service } from '../../service/service.js';
import { chunksOf } from '../read-body.js';
import { route, type Route } from '../route.js';
import { idParams } from '../schemas.js';

export function uploadRoutes({ uploads }: Service): Route[] {
  return [
    route(
      {
        method: 'POST',
        path: '/v1/uploads',
        name: 'createUpload',
        summary: 'Get an address to PUT a file to, with no key. Then submit its id',
        access: 'submitter',
        body: z.strictObject({ name: z.string().min(1).max(200), bytes: z.int().positive() }),
        status: 201,
        reply: z.object({ id: z.string(), url: z.string() }),
      },
      ({ principal, body, request }) =>
        uploads.open({ ...body, owner: principal.id }, (id, token) => {
          const address = new URL(`/uploads/${id}?token=${token}`, request.url);
          if (request.headers.get('x-forwarded-proto') === 'https') address.protocol = 'https';
          return address.href;
        }),
    ),
    route(
      {
        method: 'PUT',
        path: '/uploads/{id}',
        name: 'putUpload',
        summary: 'Where an upload goes when there is no S3. The token in its address admits that one file',
        access: 'open',
        params: idParams,
        query: z.object({ token: z.string() }),
        consumes: 'application/octet-stream',
        status: 204,
      },
      async ({ params, query, request }) => {
        await uploads.receive(params.id, query.token, chunksOf(request));
        return undefined;
      },
    ),
  ];
}
