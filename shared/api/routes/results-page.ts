import { z } from 'zod';
import type { TaskRecord } from '../../engine/task-record.js';
import type { Collection, Page } from '../../runtime/ports/collection.js';
import { pageQuery } from '../schemas.js';

export const resultsQuery = pageQuery.extend({
  verdict: z.string().optional(),
  status: z
    .string()
    .regex(/^\w{1,20}(,\w{1,20}){0,7}$/)
    .optional()
    .describe(
      'For texts: only these statuses, joined by commas, one after another. `none` is a text with no score',
    ),
});

const marksSchema = z.object({ verdict: z.string().optional(), status: z.string().nullish() }).catch({});

/** With statuses, each has a pass of its own over the results, and the cursor says which pass it is in. */
export async function resultsPage(
  results: Collection<TaskRecord>,
  { limit, cursor, verdict, status }: z.infer<typeof resultsQuery>,
): Promise<Page<unknown>> {
  const statuses = status?.split(',');
  const [pass = 0, after] = statuses && cursor ? cursor.split(':') : [0, cursor];
  const { items, nextCursor } = await results.page({
    limit,
    after,
    matches({ result }) {
      const marks = marksSchema.parse(result);
      const hasStatus = !statuses || (marks.status ?? 'none') === statuses[Number(pass)];
      return hasStatus && (verdict === undefined || marks.verdict === verdict);
    },
  });
  const page = { items: items.map(({ result }) => result), nextCursor };
  if (!statuses) return page;
  const nextPass = Number(pass) + 1 < statuses.length ? String(Number(pass) + 1) : null;
  return { ...page, nextCursor: nextCursor === null ? nextPass : `${pass}:${nextCursor}` };
}
