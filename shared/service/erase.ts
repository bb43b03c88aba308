import { eraseMessage } from '../chat/erase.js';
import type { Chat } from '../chat/chat.js';
import type { Drift } from '../drift/drift.js';
import type { Purge } from '../evidence/purge.js';
import type { Exams } from '../exam/exams.js';
import type { Tasks } from '../inbox/tasks.js';
import type { Webhooks } from '../integrations/webhooks/webhooks.js';
import { DOWNLOADS } from '../runtime/ports/blob-store.js';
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

/** Erases what the rest of the product has copied from audits that are being purged. It is safe to repeat. */
export async function eraseCopies(holders: Holders, purge: Purge): Promise<void> {
  const { uploads, tasks, chat, drift, exams, webhooks, runtime } = holders;
  for (const audit of purge.audits) {
    // The engine deletes the file itself, with the audit.
    if (audit.uploadKey !== undefined) await uploads.forget(audit.uploadKey);
    await eraseMessage(chat.store, audit);
  }
  const names = new Set(purge.audits.flatMap(({ tags }) => tags.monitor ?? []));
  for (const monitor of await drift.monitors.store.monitors.getMany([...names]))
    if (monitor?.uploadKey !== undefined) await uploads.remove(monitor.uploadKey);
  await tasks.forget(purge.audits);
  await drift.forget(purge);
  await exams.forget(purge);
  await webhooks.forget(purge.audits.map(({ id }) => id));
  // Nothing says which audits a download holds, and each is fetched as soon as it is made.
  for await (const key of runtime.blobs.list(DOWNLOADS)) await runtime.blobs.delete(key);
}
