import { z } from 'zod';
import { outcomesPreviewSchema, previewOutcomes } from '../../audits/outcomes/index.js';
import { findDomain } from '../../domains/catalog.js';
import { describeColumns, uploadColumnsSchema } from '../../domains/upload-columns.js';
import { asLarge, withInput } from '../../engine/input.js';
import type { Service } from '../../service/service.js';
import { encodingSchema, inEncoding } from '../../tables/encoding.js';
import { HMDA_MARKS } from '../../tables/hmda/dialect.js';
import { openTable } from '../../tables/open-table.js';
import { requireSplitter, splitterOf, withStart } from '../../tables/pieces/splitter.js';
import type { Table, TableSource } from '../../tables/table.js';
import { route, type Route } from '../route.js';
import { idParams } from '../schemas.js';

const querySchema = z.object({
  domain: z.string().max(100).optional(),
  encoding: encodingSchema.optional(),
  kind: z.literal('outcomes').optional().describe('Adds `outcomes`, with the values of the rows'),
  outcome: z.string().min(1).optional().describe('With `kind`: the column of decisions'),
  groups: z.string().min(1).optional().describe('With `kind`: the columns of groups, one on each line'),
});

const replySchema = uploadColumnsSchema.extend({
  outcomes: outcomesPreviewSchema
    .extend({
      isStartOnly: z.boolean().describe('The file is to be split, so only its first rows were read'),
    })
    .optional(),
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
        reply: replySchema,
      },
      async ({ principal, params, query }) => {
        const input = await uploads.asInput(params.id, principal.id);
        const domain = query.domain === undefined ? undefined : findDomain(query.domain, config.domains);
        const { encoding, kind, outcome, groups } = query;
        async function describe(
          source: TableSource,
          isStartOnly: boolean,
        ): Promise<z.infer<typeof replySchema>> {
          const preview =
            kind && (await previewOutcomes(source, { encoding, outcome, groups: groups?.split('\n') }));
          return {
            ...(await describeColumns(source, domain)),
            outcomes: preview && { ...preview, isStartOnly },
          };
        }

        const large = await asLarge(runtime, input);
        const file = large && { ...large, encoding };
        // Other kinds of audit read a file whole, even one that cannot be split.
        const splitter = file && (await (kind ? requireSplitter(file) : splitterOf(file)));
        if (file && typeof splitter === 'object') {
          const open = (start: TableSource): Promise<Table> => openTable(start, { knownColumns: HMDA_MARKS });
          return withStart(file, splitter, open, (start) => describe(start, true));
        }
        return withInput(runtime, input, (opened) => describe(inEncoding(opened, encoding), false));
      },
    ),
  ];
}
