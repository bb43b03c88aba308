import type { Page } from '../runtime/ports/collection.js';
import type { ConversationStore } from './conversation-store.js';
import type { ConversationFilter, ListedConversation } from './filter.js';

/** Bounds one request. A page may so be short, and still have a cursor. */
const LEAST_READ = { plain: 500, searching: 100 };

const holds = (text: string | undefined, part: string): boolean =>
  text?.toLowerCase().includes(part.toLowerCase()) ?? false;

async function matches(
  store: ConversationStore,
  conversation: ListedConversation,
  { search, status, sender, externalId }: ConversationFilter,
): Promise<boolean> {
  if (status !== undefined && (conversation.worst?.status ?? 'unscored') !== status) return false;
  if (sender !== undefined && !holds(conversation.sender, sender)) return false;
  if (externalId !== undefined && conversation.externalId !== externalId) return false;
  if (search === undefined || holds(conversation.title, search) || holds(conversation.externalId, search))
    return true;
  for await (const { text } of store.messages(conversation.id)) if (holds(text, search)) return true;
  return false;
}

interface Search {
  /** Without one, everyone's. */
  readonly owner?: string;
  readonly nameOf: (owner: string) => string;
  readonly filter: ConversationFilter;
  readonly limit: number;
  readonly after?: string;
}

/** Newest first. */
export async function searchConversations(
  store: ConversationStore,
  { owner, nameOf, filter, limit, after }: Search,
): Promise<Page<ListedConversation>> {
  const isFiltered = Object.values<unknown>(filter).some((value) => value !== undefined);
  const least = LEAST_READ[filter.search === undefined ? 'plain' : 'searching'];
  const size = isFiltered ? Math.max(limit, least) : limit;
  const read = (await store.list(owner, { limit: size, after })).map((one) => ({
    ...one,
    sender: nameOf(one.owner),
  }));
  const isWanted = await Promise.all(read.map((one) => matches(store, one, filter)));
  const items = read.filter((_, index) => isWanted[index]).slice(0, limit);
  return { items, nextCursor: (items[limit - 1] ?? read[size - 1])?.id ?? null };
}
