import { createHmac } from 'node:crypto';
import { z } from 'zod';
import type { WebhookEventType, WebhooksSection } from '../../config/api.js';
import { send, TransportError } from '../../models/transport.js';
import { Collection } from '../../runtime/ports/collection.js';
import type { Runtime } from '../../runtime/ports/runtime.js';
import { inBatches } from '../../support/iterate.js';

const SECOND = 1000;
/** The wait after each attempt. Together they last about a day. */
const RETRY_AFTER_MS = [15, 60, 300, 1800, 7200, 21_600, 54_000].map((seconds) => seconds * SECOND);
/** Shorter than the first wait, so that no two attempts at a delivery overlap. */
const TIMEOUT_MS = 10 * SECOND;
const MAX_REPLY_BYTES = 64 * 1024;
/** Bounds one tick, however many deliveries a dead receiver has piled up. */
const RETRIES = { perTick: 64, atOnce: 32 };

export interface WebhookEvent {
  /** The same for every repeat of one event, so that a receiver can tell them. */
  readonly id: string;
  readonly type: WebhookEventType;
  readonly data: object;
}

const deliverySchema = z.object({
  format: z.literal(1),
  webhook: z.string(),
  eventId: z.string(),
  body: z.string(),
  attempts: z.int(),
  dueAt: z.number(),
});
type Delivery = z.infer<typeof deliverySchema>;

/** Whether the standard's libraries take it as it is. */
export const isStandardSecret = (secret: string): boolean =>
  secret.startsWith('whsec_') && z.base64().min(1).safeParse(secret.slice('whsec_'.length)).success;

/** The Standard Webhooks signature. A secret that starts with `whsec_` is base64 from there on. */
function sign(secret: string, content: string): string {
  const key = secret.startsWith('whsec_') ? Buffer.from(secret.slice('whsec_'.length), 'base64') : secret;
  return `v1,${createHmac('sha256', key).update(content).digest('base64')}`;
}

/** Delivers events to configured addresses, at least once. Each is stored before it is sent. */
export class Webhooks {
  private readonly outbox: Collection<Delivery>;

  constructor(
    private readonly runtime: Omit<Runtime, 'notifier'>,
    private readonly configured: WebhooksSection,
  ) {
    this.outbox = new Collection(runtime.records, 'webhook-outbox', deliverySchema);
  }

  /** Sends to each webhook that subscribes to the event, and to the one named. */
  async publish({ id, type, data }: WebhookEvent, named?: string): Promise<void> {
    const now = this.runtime.clock.now();
    const body = JSON.stringify({ type, timestamp: new Date(now).toISOString(), data });
    const targets = Object.entries(this.configured).filter(
      ([name, { events }]) => name === named || events.includes(type),
    );
    await Promise.all(
      targets.map(async ([webhook]) => {
        const key = `${id}/${webhook}`;
        await this.outbox.insert(key, { format: 1, webhook, eventId: id, body, attempts: 0, dueAt: now });
        await this.attempt(key);
      }),
    );
  }

  async retryDue(): Promise<void> {
    const now = this.runtime.clock.now();
    const due: string[] = [];
    for await (const { key, value } of this.outbox.scan()) {
      if (value.dueAt <= now && due.push(key) === RETRIES.perTick) break;
    }
    for await (const keys of inBatches(due, RETRIES.atOnce))
      await Promise.all(keys.map((key) => this.attempt(key)));
  }

  /** Drops the deliveries still waiting that speak of these audits. */
  async forget(auditIds: readonly string[]): Promise<void> {
    for await (const { key, value } of this.outbox.scan()) {
      if (auditIds.some((id) => value.body.includes(id))) await this.outbox.delete(key);
    }
  }

  private async attempt(key: string): Promise<void> {
    const { clock, metrics, log } = this.runtime;
    const stored = await this.outbox.read(key);
    if (!stored || stored.value.dueAt > clock.now()) return;
    const { webhook, eventId, attempts } = stored.value;
    const wait = RETRY_AFTER_MS[attempts];
    // The next attempt is booked first, so a crash loses nothing and only one process sends this one.
    const booked = { ...stored.value, attempts: attempts + 1, dueAt: clock.now() + (wait ?? 2 * TIMEOUT_MS) };
    if (!(await this.outbox.put(key, booked, stored.version + 1))) return;

    const problem = await this.post(stored.value);
    if (problem !== undefined)
      log.error('A webhook delivery failed', { webhook, eventId, attempt: attempts + 1, problem });
    if (problem !== undefined && wait === undefined) metrics.count('WebhooksGivenUp');
    if (problem === undefined || wait === undefined) await this.outbox.delete(key);
  }

  /** Resolves to what went wrong, if anything did. */
  private async post({ webhook, eventId, body }: Delivery): Promise<string | undefined> {
    const target = this.configured[webhook];
    if (!target) return 'The webhook is no longer configured.';
    const secret = await this.runtime.secrets.get(target.secret);
    if (!secret) return `The secret ${target.secret} is not set.`;

    const timestamp = String(Math.floor(this.runtime.clock.now() / SECOND));
    const headers = {
      'content-type': 'application/json',
      'webhook-id': eventId,
      'webhook-timestamp': timestamp,
      'webhook-signature': sign(secret, `${eventId}.${timestamp}.${body}`),
    };
    try {
      const limits = { timeoutMs: TIMEOUT_MS, maxBytes: MAX_REPLY_BYTES };
      const { status } = await send({ url: target.url, method: 'POST', headers, body, ...limits });
      return status >= 200 && status < 300 ? undefined : `The receiver answered ${status}.`;
    } catch (error) {
      if (!(error instanceof TransportError)) throw error;
      return error.message;
    }
  }
}
