import { z } from 'zod';
import { outcomesPreviewSchema, previewOutcomes } from '../../audits/outcomes/index.js';
import { findDomain } from '../../domains/catalog.js';
import { describeColumns, uploadColumnsSchema } from '../../domains/upload-columns.js';
import type { Service } from '../../service/service.js';
import { encodingSchema } from '../../tables/encoding.js';
import { route, type Route } from '../route.js';
import { idParams } from '../schemas.js';

const querySchema = z.object({
  domain: z.string().max(100).optional(),
  encoding: encodingSchema.optional(),
  kind: z.literal('outcomes').optional().describe('Adds `outcomes`, for which every row is read'),
  outcome: z.string().min(1).optional().describe('With `kind`: the column of decisions'),
  groups: z.string().min(1).optional().describe('With `kind`: the columns of groups, one on each line'),
});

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
        query: querySchema,
        reply: uploadColumnsSchema.extend({ outcomes: outcomesPreviewSchema.optional() }),
      },
      async ({ principal, params, query }) => {
        const { blobKey, name } = await uploads.asInput(params.id, principal.id);
        const domain = query.domain === undefined ? undefined : findDomain(query.domain, config.domains);
        const { encoding, kind, outcome, groups } = query;
        return runtime.blobs.withFile(blobKey, async (path) => {
          const source = { type: 'path', path, name, encoding } as const;
          return {
            ...(await describeColumns(source, domain)),
            outcomes:
              kind && (await previewOutcomes(source, { encoding, outcome, groups: groups?.split('\n') })),
          };
        });
      },
    ),
  ];
}
