import { z } from 'zod';
import { findDomain } from '../../domains/catalog.js';
import type { Service } from '../../service/service.js';
import type { TableSource } from '../../tables/table.js';
import { route, type Route } from '../route.js';
import { idParams } from '../schemas.js';

const VALUES_SHOWN = 12;
const VALUE_LENGTH = 200;

export const uploadColumnsSchema = z.object({
  /** The HMDA dialect, or else the table's format. */
  format: z.string(),
  isHmda: z.boolean(),
  columns: z.array(
    z.object({
      name: z.string(),
      values: z.array(z.string()).describe(`Up to ${VALUES_SHOWN} distinct values from the first rows`),
      hasMoreValues: z.boolean(),
      field: z
        .string()
        .optional()
        .describe('Given a domain: what the column is read as. Absent if it is ignored'),
    }),
  ),
  warnings: z.array(z.string()),
});

export function uploadColumnRoutes({ uploads, runtime, config }: Service): Route[] {
  async function describe(
    source: TableSource,
    domain?: string,
  ): Promise<z.infer<typeof uploadColumnsSchema>> {
    const [{ openTable }, { readCases }, { hmdaDialect, HMDA_MARKS }] = await Promise.all([
      import('../../tables/open-table.js'),
      import('../../domains/read-cases.js'),
      import('../../tables/hmda/dialect.js'),
    ]);
    const cases =
      domain === undefined ? undefined : await readCases(source, findDomain(domain, config.domains));
    const knownColumns = [...HMDA_MARKS, ...(cases?.columns.map(({ column }) => column) ?? [])];
    const table = await openTable(source, { knownColumns });
    const dialect = hmdaDialect(table);
    const columns = table.columns.map((name, index) => {
      const distinct = [...new Set(table.sample.map((cells) => cells[index] ?? ''))].filter(Boolean);
      return {
        name,
        values: distinct.slice(0, VALUES_SHOWN).map((value) => value.slice(0, VALUE_LENGTH)),
        hasMoreValues: distinct.length > VALUES_SHOWN,
        field: cases?.columns.find(({ column }) => column === name)?.field,
      };
    });
    const warnings = [...(cases ?? table).warnings];
    return { format: dialect ?? table.format, isHmda: dialect !== undefined, columns, warnings };
  }

  return [
    route(
      {
        method: 'GET',
        path: '/v1/uploads/{id}/columns',
        name: 'getUploadColumns',
        summary: 'The columns of an uploaded table, and how a domain would read them',
        access: 'submitter',
        params: idParams,
        query: z.object({ domain: z.string().max(100).optional() }),
        reply: uploadColumnsSchema,
      },
      async ({ principal, params, query }) => {
        const { blobKey, name } = await uploads.asInput(params.id, principal.id);
        return runtime.blobs.withFile(blobKey, (path) =>
          describe({ type: 'path', path, name }, query.domain),
        );
      },
    ),
  ];
}
