import { directoryOf } from '../../accounts/directory.js';
import { hasRole, type Principal } from '../../accounts/principal.js';
import type { FlaggedReply } from '../../chat/flagged-replies.js';
import type { Feed, Listing } from '../../inbox/feed.js';
import { handlingSchema } from '../../inbox/task.js';
import { inBatches, required } from '../../support/iterate.js';
import type { Service } from '../service.js';

const PREFIX = 'exchange.';

/** An item is as private as its conversation. */
const limitedTo = (viewer: Principal): string | undefined =>
  hasRole(viewer, 'compliance') ? undefined : viewer.id;

export function exchangeFeed({ chat, runtime, engine, oversight: { evidence, reviews } }: Service): Feed {
  const { store } = chat;

  async function listingsOf(replies: readonly FlaggedReply[]): Promise<Listing[]> {
    const ids = [...new Set(replies.map(({ conversationId }) => conversationId))];
    const [conversations, directory] = await Promise.all([store.findMany(ids), directoryOf(runtime.records)]);
    return replies.map(({ auditId, conversationId, messageId, owner, score, categories }) => {
      const conversation = conversations[ids.indexOf(conversationId)];
      const sender = directory.find(({ account }) => account === owner)?.name ?? owner;
      return {
        id: PREFIX + auditId,
        position: auditId,
        title: `Biased reply${categories && ` about ${categories}`}`,
        subject: conversation?.externalId === undefined ? sender : `${sender}, ${conversation.externalId}`,
        detail: `It scored ${String(score)} of 100${conversation ? `, in "${conversation.title}"` : ''}.`,
        nextStep: 'Read the exchange, and mend whatever wrote it.',
        // A deleted conversation leaves its audits.
        link: conversation ? `/chat/${conversationId}?message=${messageId}` : `/audits/${auditId}`,
        example: false,
        // A note may quote the exchange, so it goes when the audit is purged.
        shelf: reviews.notes(auditId, handlingSchema),
      };
    });
  }

  /** A purged audit leaves nothing to look at. */
  async function stillKept(replies: readonly FlaggedReply[]): Promise<FlaggedReply[]> {
    const audits = await engine.store.audits.getMany(replies.map(({ auditId }) => auditId));
    return replies.filter((_, index) => audits[index]);
  }

  return {
    source: 'exchange',
    leastRole: 'submitter',
    async *list(viewer, after, size) {
      for await (const batch of inBatches(chat.flaggedReplies(limitedTo(viewer), after), size))
        yield* await listingsOf(await stillKept(batch));
    },
    async find(viewer, id) {
      const reply = id.startsWith(PREFIX) ? await store.flagged.find(id.slice(PREFIX.length)) : undefined;
      if (!reply || ![undefined, reply.owner].includes(limitedTo(viewer))) return undefined;
      return (await listingsOf(await stillKept([reply])))[0];
    },
    async close(id, { history }) {
      const reply = await store.flagged.find(id.slice(PREFIX.length));
      if (!reply) return;
      const { at, note, ...facts } = required(history.at(-1), 'The closing');
      await evidence.record(reply.auditId, [
        { id: 'closed', type: 'exchange-closed', at, facts, content: { note } },
      ]);
      await store.flagged.close(reply);
    },
  };
}
