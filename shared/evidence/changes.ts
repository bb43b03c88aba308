import { gunzipSync } from 'node:zlib';
import { z } from 'zod';
import { Collection, type Page } from '../runtime/ports/collection.js';
import type { Runtime } from '../runtime/ports/runtime.js';
import { messageOf } from '../support/errors.js';
import { newId } from '../support/ids.js';
import { collect } from '../support/iterate.js';
import { entrySchema } from './entry.js';
import { appendEvents, eventSchema, type EvidenceEvent } from './events.js';
import { actorSchema, CHANGE_LOG, type Actor } from './evidence.js';
import { Log } from './log.js';
import { Turns } from './turns.js';

export const changeSchema = actorSchema.extend({
  at: z.iso.datetime(),
  type: z.string(),
  subject: z.string().describe("The user's address, or the name of the key or monitor"),
  details: z.record(z.string(), z.unknown()),
});
export type Change = z.infer<typeof changeSchema>;

const factsSchema = changeSchema.omit({ type: true });

/** The signed log of changes to users, keys, roles and monitors. */
export class ChangeLog {
  private readonly log: Log;
  private readonly waiting: Collection<EvidenceEvent>;
  private readonly turns = new Turns();

  constructor(private readonly runtime: Runtime) {
    this.log = new Log(runtime, CHANGE_LOG);
    this.waiting = new Collection(runtime.records, `evidence/${CHANGE_LOG}/waiting`, eventSchema);
  }

  /** If it cannot be signed now, it waits. A lost signing key must not stop anyone from revoking a stolen API key. */
  async record(
    type: string,
    actor: Actor,
    { subject, ...details }: { readonly subject: string; readonly [detail: string]: unknown },
  ): Promise<void> {
    const now = this.runtime.clock.now();
    const facts = { ...actorSchema.parse(actor), subject, details };
    const event = { id: newId(now), type, at: new Date(now).toISOString(), facts };
    await this.waiting.insert(event.id, event);
    await this.signWaiting().catch((error: unknown) => {
      this.runtime.log.error('A change is waiting to be signed', { cause: messageOf(error) });
    });
  }

  signWaiting(): Promise<void> {
    return this.turns.take(CHANGE_LOG, async () => {
      const events = await collect(this.waiting.values());
      if (events.length === 0) return;
      await appendEvents(this.log, events);
      await this.waiting.delete(...events.map(({ id }) => id));
    });
  }

  /** Newest first, from the signed log itself. The limit counts its parts, which as a rule hold one change each. */
  async page({ limit, cursor }: { limit: number; cursor?: string }): Promise<Page<Change>> {
    await this.signWaiting();
    const { items: parts, nextCursor } = await this.log.latestParts(limit, cursor);
    const texts = await Promise.all(
      parts.map(async (part) => gunzipSync(await this.log.readPart(part)).toString()),
    );
    const items = texts
      // The last line of a part is its signature.
      .flatMap((text) => text.trimEnd().split('\n').slice(0, -1).reverse())
      .map((line) => entrySchema.parse(JSON.parse(line)))
      .map(({ type, facts }) => ({ type, ...factsSchema.parse(facts) }));
    return { items, nextCursor };
  }
}
