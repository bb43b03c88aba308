import type { AuditStore } from '../engine/audit-store.js';
import type { Audit } from '../engine/audit.js';

/** Audits that are purged together, so that whatever holds copies of audits is read once for them all. */
export interface Purge {
  readonly audits: readonly Audit[];
  takes(id: string): boolean;
  /** Whether any of these audits will still be held afterwards. */
  leavesAny(ids: readonly string[]): Promise<boolean>;
}

/** An audit that an earlier attempt removed is left out, as its copies went before it. */
export async function purgeOf(store: AuditStore, ids: readonly string[]): Promise<Purge> {
  const takes = (id: string): boolean => ids.includes(id);
  return {
    audits: (await store.audits.getMany(ids)).filter((audit) => audit !== undefined),
    takes,
    leavesAny: async (others) => (await store.audits.getMany(others)).some((it) => it && !takes(it.id)),
  };
}
