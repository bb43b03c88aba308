import { z } from 'zod';
import { apiPath, type Connection } from '../../shared/client/connection.js';

/** People know a case by its id, and the API by its index. */
export async function casePath(api: Connection, auditId: string, caseId: string): Promise<string> {
  const { index } = await api.json(
    'GET',
    apiPath`/v1/audits/${auditId}/case-index`,
    z.object({ index: z.int() }),
    { query: { caseId } },
  );
  return apiPath`/v1/audits/${auditId}/cases/${index}`;
}
