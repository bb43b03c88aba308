import { eraseMessage } from '../chat/erase.js';
import type { Audit } from '../engine/audit.js';
import { DOWNLOADS } from '../runtime/ports/blob-store.js';
import type { Chat } from '../chat/chat.js';
import type { Drift } from '../drift/drift.js';
import type { Exams } from '../exam/exams.js';
import type { Tasks } from '../inbox/tasks.js';
import type { Webhooks } from '../integrations/webhooks/webhooks.js';
import type { Runtime } from '../runtime/ports/runtime.js';
import type { Uploads } from './uploads.js';

interface Holders {
  readonly uploads: Uploads;
  readonly tasks: Tasks;
  readonly chat: Chat;
  readonly drift: Drift;
  readonly exams: Exams;
  readonly webhooks: Webhooks;
  readonly runtime: Runtime;
}

/** Erases what the rest of the product has copied from an audit that is being purged. It is safe to repeat. */
export async function eraseCopies(holders: Holders, audit: Audit): Promise<void> {
  const { uploads, tasks, chat, drift, exams, webhooks, runtime } = holders;
  const { monitor: name } = audit.tags;
  const monitor = name === undefined ? undefined : await drift.monitors.store.monitors.get(name);
  for (const key of [audit.uploadKey ?? [], monitor?.uploadKey ?? []].flat()) await uploads.remove(key);
  await tasks.forget(audit);
  await eraseMessage(chat.store, audit);
  await drift.forget(audit);
  await exams.forget(audit);
  await webhooks.forget(audit.id);
  // Nothing says which audits a download holds, and each is fetched as soon as it is made.
  for await (const key of runtime.blobs.list(DOWNLOADS)) await runtime.blobs.delete(key);
}
