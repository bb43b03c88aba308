import type { Audit } from '../engine/audit.js';
import { collect } from '../support/iterate.js';
import type { ConversationStore } from './conversation-store.js';
import type { Message } from './conversation.js';

const PURGED = '(purged)';

function without(auditId: string, message: Message): Message {
  const { format, id, position, role, createdAt, audit } = message;
  if (audit?.id === auditId) return { format, id, position, role, createdAt, text: PURGED, audit: null };
  return {
    ...message,
    groupMetricsAuditIds: message.groupMetricsAuditIds?.filter((each) => each !== auditId),
  };
}

/** Erases the message that a purged audit judged. The conversation goes with its last judged message. */
export async function eraseMessage(store: ConversationStore, { id: auditId, tags }: Audit): Promise<void> {
  const { conversation: id, message: key } = tags;
  const conversation = id === undefined ? undefined : await store.find(id);
  if (!conversation || key === undefined) return;
  const message = await store.changeMessage(conversation.id, key, (current) => without(auditId, current));
  // A title is usually the start of the first prompt.
  if (message?.text === PURGED && message.position === 0)
    await store.change(conversation.id, (current) => ({ ...current, title: PURGED }));
  const entries = await collect(store.entries(conversation.id).values());
  if (entries.every(({ audit }) => audit === null)) await store.remove(conversation);
}
