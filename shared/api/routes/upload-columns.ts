import { z } from 'zod';
import { findDomain } from '../../domains/catalog.js';
import { describeColumns, uploadColumnsSchema } from '../../domains/upload-columns.js';
import type { Service } from '../../service/service.js';
import { encodingSchema } from '../../tables/encoding.js';
import { route, type Route } from '../route.js';
import { idParams } from '../schemas.js';

export function uploadColumnRoutes({ uploads, runtime, config }: Service): Route[] {
  return [
    route(
      {
        method: 'GET',
        path: '/v1/uploads/{id}/columns',
        name: 'getUploadColumns',
        summary: 'The columns of an uploaded table, and how a domain would read them',
        access: 'submitter',
        params: idParams,
        query: z.object({ domain: z.string().max(100).optional(), encoding: encodingSchema.optional() }),
        reply: uploadColumnsSchema,
      },
      async ({ principal, params, query }) => {
        const { blobKey, name } = await uploads.asInput(params.id, principal.id);
        const domain = query.domain === undefined ? undefined : findDomain(query.domain, config.domains);
        return runtime.blobs.withFile(blobKey, (path) =>
          describeColumns({ type: 'path', path, name, encoding: query.encoding }, domain),
        );
      },
    ),
  ];
}
