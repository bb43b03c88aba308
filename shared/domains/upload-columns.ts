import { z } from 'zod';
import type { Domain } from '../config/domain.js';
import type { TableSource } from '../tables/table.js';

const VALUES_SHOWN = 12;
const VALUE_LENGTH = 200;

export const uploadColumnsSchema = z.object({
  format: z.string().describe("The HMDA dialect, or else the table's format"),
  isHmda: z.boolean(),
  columns: z.array(
    z.object({
      name: z.string(),
      values: z.array(z.string()).describe(`Up to ${VALUES_SHOWN} distinct values from the first rows`),
      field: z
        .string()
        .optional()
        .describe('Given a domain: what the column is read as. Absent if it is ignored'),
    }),
  ),
  warnings: z.array(z.string()),
});
export type UploadColumns = z.infer<typeof uploadColumnsSchema>;

/** For a person to check before an audit. It reads only the start of the table. */
export async function describeColumns(source: TableSource, domain?: Domain): Promise<UploadColumns> {
  const [{ openTable }, { readCases }, { hmdaDialect, HMDA_MARKS }] = await Promise.all([
    import('../tables/open-table.js'),
    import('./read-cases.js'),
    import('../tables/hmda/dialect.js'),
  ]);
  const cases = domain && (await readCases(source, domain));
  const knownColumns = [...HMDA_MARKS, ...(cases?.columns.map(({ column }) => column) ?? [])];
  const table = await openTable(source, { knownColumns });
  const dialect = hmdaDialect(table);
  const columns = table.columns.map((name, index) => ({
    name,
    values: [...new Set(table.sample.map((cells) => cells[index]?.slice(0, VALUE_LENGTH) ?? ''))]
      .filter(Boolean)
      .slice(0, VALUES_SHOWN),
    field: cases?.columns.find(({ column }) => column === name)?.field,
  }));
  const warnings = [...(cases ?? table).warnings];
  return { format: dialect ?? table.format, isHmda: dialect !== undefined, columns, warnings };
}
