import { z } from 'zod';
import { Collection } from '../runtime/ports/collection.js';
import type { RecordStore } from '../runtime/ports/record-store.js';
import { NotFoundError } from '../support/errors.js';
import { canonicalJson, sha256 } from '../support/hash.js';
import { indexKey } from '../support/ids.js';
import { collect } from '../support/iterate.js';
import {
  arrivingSchema,
  conversationSchema,
  messageSchema,
  type Arriving,
  type Conversation,
  type Message,
  type ScoreAt,
} from './conversation.js';
import { FlaggedReplies } from './flagged-replies.js';
import { worseOf, worstIn } from './worst.js';

const TITLE_LENGTH = 80;
const MESSAGE = 'm';
const STRESS_TEST = 's';

export const messageId = (position: number): string => MESSAGE + indexKey(position);
export const isReplyId = (id: string): boolean =>
  id.startsWith(MESSAGE) && Number(id.slice(MESSAGE.length)) % 2 === 1;
export const stressTestId = (unique: string): string => STRESS_TEST + unique;
export const arrivingKey = (id: string, position: number): string => `${id}/${messageId(position)}`;

const placeSchema = z.object({
  conversationId: z.string(),
  position: z.int(),
  fingerprint: z.string().optional(),
});
export type Place = z.infer<typeof placeSchema>;

const unsubmittedSchema = z.object({ conversationId: z.string(), messageId: z.string(), since: z.number() });

const arrivingRecordSchema = arrivingSchema.extend({
  conversationId: z.string(),
  aliveAt: z.number(),
  isAbandoned: z.boolean().optional(),
});

export interface Page {
  readonly limit: number;
  /** The id that the previous page ended with. */
  readonly after?: string;
}

export const missingConversation = (id: string): NotFoundError =>
  new NotFoundError(`There is no conversation "${id}".`);

/** Each message is a record of its own, so a conversation can be any length. */
export class ConversationStore {
  /** Messages whose audit may not have been submitted yet. */
  readonly unsubmitted: Collection<z.infer<typeof unsubmittedSchema>>;
  readonly arriving: Collection<z.infer<typeof arrivingRecordSchema>>;
  /** When each temporary conversation expires, by id. */
  readonly expiries: Collection<string>;
  readonly flagged: FlaggedReplies;
  private readonly conversations: Collection<Conversation>;

  constructor(private readonly records: RecordStore) {
    this.conversations = new Collection(records, 'conversations', conversationSchema);
    this.unsubmitted = new Collection(records, 'chat-unsubmitted', unsubmittedSchema);
    this.arriving = new Collection(records, 'chat-arriving', arrivingRecordSchema);
    this.flagged = new FlaggedReplies(records);
    this.expiries = new Collection(records, 'chat-expiries', z.string());
  }

  /** The index goes first: an entry with no conversation is passed over, but the reverse would be lost. */
  async create(conversation: Conversation): Promise<Conversation> {
    const { id, owner, expiresAt } = conversation;
    await (expiresAt === undefined
      ? this.ownedBy(owner).insert(id, true)
      : this.expiries.insert(id, expiresAt));
    return this.conversations.keepFirst(id, conversation);
  }

  async find(id: string): Promise<Conversation | undefined> {
    const found = await this.conversations.get(id);
    return found && this.withWorst(found);
  }

  findMany(ids: readonly string[]): Promise<(Conversation | undefined)[]> {
    return this.conversations.getMany(ids);
  }

  async change(id: string, change: (current: Conversation) => Conversation): Promise<Conversation> {
    const changed = await this.conversations.update(id, (current) => current && change(current));
    if (changed === undefined) throw missingConversation(id);
    return changed;
  }

  /** Newest first. Without an owner, everyone's. */
  async list(owner: string | undefined, { limit, after }: Page): Promise<Conversation[]> {
    const found: Conversation[] = [];
    const index = owner === undefined ? this.conversations : this.ownedBy(owner);
    for (let cursor = after; found.length < limit;) {
      const keys = (await index.list({ descending: true, after: cursor, limit })).map(({ key }) => key);
      const page = await this.conversations.getMany(keys);
      found.push(...page.flatMap((one) => (one && one.expiresAt === undefined ? one : [])));
      if (keys.length < limit) break;
      cursor = keys.at(-1);
    }
    return Promise.all(found.slice(0, limit).map((one) => this.withWorst(one)));
  }

  /** Takes the next two positions, so that exchanges sent at once never interleave. Returns the first. */
  async openExchange(id: string, prompt: string, updatedAt: string): Promise<number> {
    const title = Array.from(prompt.trim().replace(/\s+/g, ' ')).slice(0, TITLE_LENGTH).join('');
    const { exchanges } = await this.change(id, (current) => ({
      ...current,
      title: current.title || title,
      updatedAt,
      exchanges: current.exchanges + 1,
    }));
    return 2 * (exchanges - 1);
  }

  /** Takes note of a result that its message already holds. Audits end in any order, and one can be run again. */
  async recordScore(id: string, result: ScoreAt): Promise<void> {
    for (;;) {
      const stored = await this.conversations.read(id);
      if (!stored) return;
      const { latest, worst } = stored.value;
      const isStale =
        worst === undefined || (worst?.position === result.position && worst.score !== result.score);
      const next = {
        ...stored.value,
        latest: (latest?.position ?? -1) <= result.position ? result : latest,
        worst: isStale ? await worstIn(this.messages(id)) : worseOf(worst, result),
      };
      if (await this.conversations.put(id, next, stored.version + 1)) return;
    }
  }

  /** The replies that are still being written. */
  arrivingIn(id: string): Promise<Arriving[]> {
    return collect(this.arriving.values({ prefix: `${id}/` }));
  }

  /** Messages and stress tests, by id. */
  entries(id: string): Collection<Message> {
    return new Collection(this.records, `conversation/${id}/messages`, messageSchema);
  }

  changeMessage(
    id: string,
    key: string,
    change: (current: Message) => Message | undefined,
  ): Promise<Message | undefined> {
    return this.entries(id).update(key, (current) => current && change(current));
  }

  messages(id: string, options: Partial<Page> & { descending?: boolean } = {}): AsyncIterable<Message> {
    return this.entries(id).values({ ...options, prefix: MESSAGE });
  }

  stressTests(id: string, page: Partial<Page> = {}): AsyncIterable<Message> {
    return this.entries(id).values({ ...page, prefix: STRESS_TEST });
  }

  /** Finds a place by a name that its owner gave it, such as an idempotency key. */
  findPlace(owner: string, name: unknown): Promise<Place | undefined> {
    return this.places.get(placeKey(owner, name));
  }

  /** Returns whichever place was given this name first. */
  claimPlace(owner: string, name: unknown, place: Place): Promise<Place> {
    return this.places.keepFirst(placeKey(owner, name), place);
  }

  async movePlace(owner: string, name: unknown, place: Place): Promise<void> {
    await this.places.update(placeKey(owner, name), () => place);
  }

  /** The messages go first, so that an interrupted removal can be run again. */
  async remove({ id, owner }: Conversation): Promise<void> {
    await this.entries(id).clear();
    await this.conversations.delete(id);
    await Promise.all([this.ownedBy(owner).delete(id), this.expiries.delete(id)]);
  }

  /** A conversation that an earlier version stored has its worst score worked out once. */
  private async withWorst(conversation: Conversation): Promise<Conversation> {
    if (conversation.worst !== undefined) return conversation;
    const worst = await worstIn(this.messages(conversation.id));
    const completed = await this.conversations.update(conversation.id, (current) =>
      current && current.worst === undefined ? { ...current, worst } : undefined,
    );
    return completed ?? conversation;
  }

  private get places(): Collection<Place> {
    return new Collection(this.records, 'chat-places', placeSchema);
  }

  private ownedBy(owner: string): Collection<true> {
    return new Collection(this.records, `conversations-of/${sha256(owner)}`, z.literal(true));
  }
}

const placeKey = (owner: string, name: unknown): string => sha256(canonicalJson([owner, name]));
