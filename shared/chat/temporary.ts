import { timestamp, type ChatContext } from './context.js';

/** Deletes each temporary conversation whose time is up, with every audit of its messages. */
export async function removeExpired(context: ChatContext): Promise<void> {
  const { store, engine } = context;
  let removed = 0;
  for await (const { key: id, value: expiresAt } of store.expiries.scan()) {
    if (expiresAt > timestamp(context)) continue;
    for await (const { audit, groupMetricsAuditIds = [] } of store.entries(id).values()) {
      for (const auditId of [audit?.id ?? [], audit?.earlierIds ?? [], groupMetricsAuditIds].flat())
        await engine.remove(auditId);
    }
    const conversation = await store.find(id);
    await (conversation ? store.remove(conversation) : store.expiries.delete(id));
    removed++;
  }
  if (removed > 0) await context.runtime.records.scrub?.();
}
