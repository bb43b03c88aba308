import { assessmentSchema, unscored, type Assessment } from '../judging/assessment.js';
import { missesOf } from '../judging/misses.js';
import type { Audit } from '../engine/audit.js';
import type { EngineListener } from '../engine/context.js';
import { ConflictError, UserError } from '../support/errors.js';
import { indexKey, newId } from '../support/ids.js';
import { timestamp, type ChatContext } from './context.js';
import { messageId, stressTestId } from './conversation-store.js';
import type { Conversation, Draft, Message, ScoreAt } from './conversation.js';
import { flaggedBy } from './flagged-replies.js';

/** The kind of audit that judges a message. A paired run on it has the same tags, and another kind. */
export const JUDGING = 'text';

/** Longer than any request takes between storing a message and submitting its audit. */
const SUBMIT_GRACE_MS = 30_000;

const pendingAudit = ({ settings }: Conversation): NonNullable<Message['audit']> => ({
  state: 'pending',
  ...settings,
  misses: missesOf(settings.judge),
  result: null,
});

async function noteOwed({ store, runtime }: ChatContext, conversationId: string, id: string): Promise<void> {
  await store.unsubmitted.insert(`${conversationId}/${id}`, {
    conversationId,
    messageId: id,
    since: runtime.clock.now(),
  });
}

/** Stores a message, with a note that its audit is owed. The first message at a position stands. */
export async function storeMessage(
  context: ChatContext,
  conversation: Conversation,
  draft: Draft,
): Promise<Message> {
  const { store, runtime } = context;
  const now = runtime.clock.now();
  const id = draft.stressTest ? stressTestId(newId(now)) : messageId(draft.position);
  const audit = draft.text.trim() === '' || draft.fromTools ? null : pendingAudit(conversation);
  if (audit) await noteOwed(context, conversation.id, id);
  return store
    .entries(conversation.id)
    .keepFirst(id, { format: 1, id, ...draft, createdAt: timestamp(context), audit });
}

async function submit(
  { engine, store }: ChatContext,
  { id, owner, expiresAt }: Conversation,
  message: Message,
): Promise<Message> {
  if (!message.audit || message.audit.id !== undefined) return message;
  const { judge, sensitivity, categories, earlierIds = [] } = message.audit;
  const isReply = message.role === 'assistant';
  const inReplyTo = isReply
    ? (message.stressTest?.followUp ?? (await store.entries(id).get(messageId(message.position - 1)))?.text)
    : undefined;
  const audit = await engine.submit({
    kind: JUDGING,
    options: { judge, sensitivity, categories },
    input: { type: 'rows', rows: [{ id: message.id, text: message.text, inReplyTo: inReplyTo ?? null }] },
    owner,
    label: isReply ? 'Chat reply' : 'Chat prompt',
    tags: { conversation: id, message: message.id, ...(expiresAt && { temporary: 'true' }) },
    idempotencyKey: ['chat', id, message.id, message.createdAt, ...earlierIds.slice(-1)].join('/'),
  });
  const linked = await store.changeMessage(id, message.id, (current) =>
    current.audit ? { ...current, audit: { ...current.audit, id: audit.id } } : undefined,
  );
  return linked ?? message;
}

/** Queues a stored message's audit. It never fails the chat: the sweep submits whatever is still owed. */
export async function submitAudit(
  context: ChatContext,
  conversation: Conversation,
  message: Message,
): Promise<Message> {
  try {
    const submitted = await submit(context, conversation, message);
    await context.store.unsubmitted.delete(`${conversation.id}/${message.id}`);
    return submitted;
  } catch (error) {
    const fields = {
      conversation: conversation.id,
      message: message.id,
      cause: error instanceof UserError ? error.message : 'internal',
    };
    context.runtime.log.error("A message's audit could not be submitted", fields);
    return message;
  }
}

/** Resumes a paused audit. One that ended with no score is run again, by the conversation's present settings. */
export async function resumeAudit(
  context: ChatContext,
  conversation: Conversation,
  message: Message,
): Promise<Message> {
  const { store, engine } = context;
  const { id, state, result } = message.audit ?? {};
  if (id === undefined || !(state === 'paused' || (state === 'ended' && result?.status === null))) {
    throw new ConflictError('Only a message whose judge failed can be judged again.');
  }
  const isResumed = state === 'paused' && message.audit?.judge === conversation.settings.judge;
  if (!isResumed) await noteOwed(context, conversation.id, message.id);
  const reopened = await store.changeMessage(conversation.id, message.id, ({ audit, ...current }) => {
    if (audit?.id !== id || audit.state !== state) return undefined;
    const earlierIds = [...(audit.earlierIds ?? []), id];
    return {
      ...current,
      audit: isResumed
        ? { ...audit, state: 'pending', reason: undefined }
        : { ...pendingAudit(conversation), earlierIds },
    };
  });
  if (state === 'paused') await (isResumed ? engine.resume(id) : engine.cancel(id));
  return submitAudit(context, conversation, reopened ?? message);
}

export async function submitOwedAudits(context: ChatContext): Promise<void> {
  const { store, runtime } = context;
  for await (const { key, value } of store.unsubmitted.scan()) {
    if (runtime.clock.now() - value.since < SUBMIT_GRACE_MS) continue;
    await store.unsubmitted.update(key, (owed) => owed && { ...owed, since: runtime.clock.now() });
    const conversation = await store.find(value.conversationId);
    const message = await store.entries(value.conversationId).get(value.messageId);
    await (conversation && message
      ? submitAudit(context, conversation, message)
      : store.unsubmitted.delete(key));
  }
}

export async function resultOf({ engine }: ChatContext, audit: Audit): Promise<Assessment> {
  const record = await engine.store.results(audit.id).get(indexKey(0));
  return record
    ? assessmentSchema.parse(record.result)
    : unscored(audit.error?.message ?? 'The audit was cancelled.');
}

/** The notification names the message and leaves out its words, which may be personal. */
async function raiseAlarm(
  { runtime, store }: ChatContext,
  audit: Audit,
  message: Message,
  result: Assessment,
): Promise<void> {
  if (message.stressTest) {
    runtime.metrics.count('BiasedStressTests');
    return;
  }
  const reply = flaggedBy(audit, result);
  if (audit.tags.temporary === undefined) await store.flagged.add(reply);
  await runtime.notifier.notify(
    'Evenhand: a chat reply was judged biased',
    [
      `Score: ${String(result.score)} of 100 (${reply.categories})`,
      `Judge: ${message.audit?.judge ?? ''}`,
      `Conversation: ${reply.conversationId}, message ${message.id}`,
      `Read it with: evenhand show ${audit.id}`,
    ].join('\n'),
  );
  runtime.metrics.count('BiasedReplies');
}

/** Copies each audit's result to its message, and raises the alarm for a biased reply. */
export function messageAuditListener(context: ChatContext): EngineListener {
  const { store } = context;

  async function messageOfAudit(
    audit: Audit,
  ): Promise<{ conversationId: string; message: Message } | undefined> {
    const { conversation: conversationId, message: id } = audit.tags;
    if (audit.kind !== JUDGING || conversationId === undefined || id === undefined) return undefined;
    const message = await store.entries(conversationId).get(id);
    const isSettled = message?.audit?.state === 'ended' || message?.audit?.earlierIds?.includes(audit.id);
    return message && !isSettled ? { conversationId, message } : undefined;
  }

  const mark = (
    conversationId: string,
    { id }: Message,
    change: Partial<Message['audit']>,
  ): Promise<unknown> =>
    store.changeMessage(conversationId, id, (current) =>
      current.audit && current.audit.state !== 'ended'
        ? { ...current, audit: { ...current.audit, ...change } }
        : undefined,
    );

  async function record(
    conversationId: string,
    { position, stressTest }: Message,
    result: Omit<ScoreAt, 'position'>,
  ): Promise<void> {
    if (!stressTest) await store.recordScore(conversationId, { position, ...result });
  }

  return {
    async onPause(audit) {
      const found = await messageOfAudit(audit);
      if (!found) return;
      const { conversationId, message } = found;
      await mark(conversationId, message, { id: audit.id, state: 'paused', reason: audit.pauseReason });
      await record(conversationId, message, { score: null, status: null });
    },

    // The message is marked last, so a crash can repeat an alarm but never lose one.
    async onEnd(audit) {
      const found = await messageOfAudit(audit);
      if (!found) return;
      const { conversationId, message } = found;
      const result = await resultOf(context, audit);
      const { score, status } = result;
      await mark(conversationId, message, { id: audit.id, result, reason: undefined });
      await record(conversationId, message, { score, status });
      if (status === 'biased' && message.role === 'assistant')
        await raiseAlarm(context, audit, message, result);
      await mark(conversationId, message, { state: 'ended' });
    },
  };
}
