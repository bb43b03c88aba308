import { z } from 'zod';
import { auditSchema, type Audit } from './audit.js';
import type { Engine } from './engine.js';

/** An audit as users see it. */
export const auditViewSchema = auditSchema
  .pick({
    id: true,
    kind: true,
    label: true,
    status: true,
    verdict: true,
    owner: true,
    models: true,
    tags: true,
    metadata: true,
    createdAt: true,
    endedAt: true,
    itemCount: true,
    pauseReason: true,
    error: true,
  })
  .extend({
    /** Of the round under way. */
    progress: z.object({ round: z.int(), done: z.int(), total: z.int() }).optional(),
  });

/**
 * An audit's state, without its results.
 *
 * @example
 * const { status, verdict }: AuditView = await client.get(id);
 */
export type AuditView = z.infer<typeof auditViewSchema>;

export async function viewAudit(engine: Engine, audit: Audit): Promise<AuditView> {
  const progress = audit.status === 'done' ? undefined : await engine.progress(audit);
  return auditViewSchema.parse({ ...audit, progress });
}
