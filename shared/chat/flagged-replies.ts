import { z } from 'zod';
import type { Audit } from '../engine/audit.js';
import type { Assessment } from '../judging/assessment.js';
import { Collection } from '../runtime/ports/collection.js';
import type { RecordStore } from '../runtime/ports/record-store.js';
import { sha256 } from '../support/hash.js';

/** It holds none of the reply's words, which may be personal. */
const flaggedReplySchema = z.object({
  auditId: z.string(),
  conversationId: z.string(),
  messageId: z.string(),
  owner: z.string(),
  score: z.number().nullable(),
  categories: z.string(),
});
export type FlaggedReply = z.infer<typeof flaggedReplySchema>;

export const flaggedBy = ({ id, owner, tags }: Audit, { score, spans }: Assessment): FlaggedReply => ({
  auditId: id,
  conversationId: tags.conversation ?? '',
  messageId: tags.message ?? '',
  owner,
  score,
  categories: [...new Set(spans.map(({ category }) => category))].join(', '),
});

const prefixOf = (owner?: string): string => `${owner === undefined ? 'all' : sha256(owner)}/`;
const keysOf = ({ auditId, owner }: FlaggedReply): string[] => [
  prefixOf() + auditId,
  prefixOf(owner) + auditId,
];

/** Biased replies that nobody has dealt with yet, listed once for everyone and once for their sender. */
export class FlaggedReplies {
  private readonly open: Collection<FlaggedReply>;

  constructor(records: RecordStore) {
    this.open = new Collection(records, 'chat-flagged', flaggedReplySchema);
  }

  add(reply: FlaggedReply): Promise<void> {
    return this.open.putMany(keysOf(reply).map((key) => [key, reply]));
  }

  find(auditId: string): Promise<FlaggedReply | undefined> {
    return this.open.get(prefixOf() + auditId);
  }

  /** Oldest first. Without an owner, everyone's. */
  list(owner: string | undefined, after?: string): AsyncIterable<FlaggedReply> {
    return this.open.values({ prefix: prefixOf(owner), after: after && prefixOf(owner) + after });
  }

  close(reply: FlaggedReply): Promise<void> {
    return this.open.delete(...keysOf(reply));
  }
}
