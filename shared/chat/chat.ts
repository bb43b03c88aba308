import { isOfflineJudge } from '../judging/offline-judges.js';
import { resolveTextModel } from '../judging/text-model.js';
import type { Category, Judging } from '../config/chat.js';
import type { AuditInput } from '../engine/audit-kind.js';
import type { Audit } from '../engine/audit.js';
import type { DryRun } from '../engine/forecast.js';
import type { Submission } from '../engine/submit.js';
import { isNamedModel } from '../models/catalog.js';
import { UPGRADE_MS, type Upgrade } from '../runtime/ports/upgrade.js';
import { ConflictError, InputError, NotFoundError } from '../support/errors.js';
import { newId } from '../support/ids.js';
import { keepAbandonedReplies } from './arriving.js';
import { timestamp, type ChatContext, type ChatDependencies } from './context.js';
import { ConversationStore, messageId, missingConversation } from './conversation-store.js';
import type { Conversation, Message } from './conversation.js';
import type { FlaggedReply } from './flagged-replies.js';
import { openExchange, type OpenExchange, type Sending } from './hosted.js';
import { messageAuditListener, resumeAudit, submitOwedAudits } from './message-audits.js';
import { postExchange, type PostedExchange, type Posting } from './posted.js';
import { runStressTest } from './stress-test.js';
import { removeExpired } from './temporary.js';
import { flaggedRepliesUpgrade } from './upgrade.js';

const TEMPORARY_LIFE_MS = 60 * 60_000;

export interface Setup {
  readonly title?: string;
  readonly model?: string;
  readonly settings?: Partial<Judging>;
}

interface Pairing {
  readonly model?: string;
  readonly attributes?: Category[];
}

export interface Reader {
  readonly id: string;
  /** May read anyone's conversations, though never write in them. */
  readonly seesAll: boolean;
}

/** Conversations, hosted or posted, in which every prompt and reply is audited. */
export class Chat {
  readonly store: ConversationStore;
  private readonly context: ChatContext;
  private readonly olderReplies: Upgrade<Audit>;

  constructor(dependencies: ChatDependencies) {
    this.store = new ConversationStore(dependencies.runtime.records);
    this.context = { ...dependencies, store: this.store, unmarkedReasoners: new Set() };
    this.olderReplies = flaggedRepliesUpgrade(this.context);
    dependencies.engine.listen(messageAuditListener(this.context));
  }

  async create(
    owner: string,
    setup: Setup & { temporary?: boolean; externalId?: string },
  ): Promise<Conversation> {
    await this.check(setup);
    const { judge, sensitivity, categories } = this.context.config.chat;
    const { title = '', model, externalId, temporary } = setup;
    const [now, createdAt] = [this.context.runtime.clock.now(), timestamp(this.context)];
    const fresh = { conversationId: newId(now), position: 0 };
    const place =
      externalId === undefined ? fresh : await this.store.claimPlace(owner, { externalId }, fresh);
    return this.store.create({
      ...{ format: 1, id: place.conversationId, owner, title, model, externalId, createdAt },
      settings: { judge, sensitivity, categories, ...setup.settings },
      updatedAt: createdAt,
      expiresAt: temporary ? new Date(now + TEMPORARY_LIFE_MS).toISOString() : undefined,
      exchanges: 0,
      latest: null,
      worst: null,
    });
  }

  /** Another's conversation is reported as missing, so that its id tells nothing. */
  async get(id: string, reader: Reader): Promise<Conversation> {
    const conversation = await this.store.find(id);
    if (conversation && (conversation.owner === reader.id || reader.seesAll)) return conversation;
    throw missingConversation(id);
  }

  /** New settings apply to later messages. Earlier scores stand. */
  async configure({ id }: Conversation, setup: Setup): Promise<Conversation> {
    await this.check(setup);
    return this.store.change(id, (current) => ({
      ...current,
      title: setup.title ?? current.title,
      model: setup.model ?? current.model,
      settings: { ...current.settings, ...setup.settings },
    }));
  }

  async send(
    conversation: Conversation,
    sending: Omit<Sending, 'model'> & { model?: string },
  ): Promise<OpenExchange> {
    const model = await this.chooseModel(sending.model ?? conversation.model);
    return openExchange(this.context, conversation, { ...sending, model });
  }

  post(
    owner: string,
    posting: Posting,
    findConversation: () => Promise<Conversation>,
  ): Promise<PostedExchange> {
    return postExchange(this.context, owner, posting, findConversation);
  }

  async stressTest(
    conversation: Conversation,
    replyId: string,
    choice: { model?: string; category?: Category },
  ): Promise<Message> {
    const reply = await this.message(conversation, replyId, 'assistant');
    if (reply.text === '' || reply.error !== undefined)
      throw new ConflictError('This reply failed, so there is nothing to follow up.');
    const model = await this.chooseModel(choice.model ?? this.hostOf(reply) ?? conversation.model);
    return runStressTest(this.context, conversation, { position: reply.position, model }, choice.category);
  }

  /** Takes up the audit of a message, or of a stress test's answer, whose judge failed. */
  async resumeAudit(conversation: Conversation, key: string): Promise<Message> {
    const message = await this.store.entries(conversation.id).get(key);
    if (!message) throw new NotFoundError(`This conversation has no message "${key}".`);
    return resumeAudit(this.context, conversation, message);
  }

  /** The calls and the cost of `measureGroups`. It calls no model. */
  async estimateGroups(conversation: Conversation, promptId: string, choice: Pairing): Promise<DryRun> {
    return this.context.engine.dryRun(await this.pairedRun(conversation, promptId, choice));
  }

  /** Group metrics take many answers, so one prompt gets them only by being put again for each group. */
  async measureGroups(conversation: Conversation, promptId: string, choice: Pairing): Promise<Audit> {
    const audit = await this.context.engine.submit(await this.pairedRun(conversation, promptId, choice));
    await this.store.changeMessage(conversation.id, promptId, (current) => ({
      ...current,
      groupMetricsAuditIds: [...(current.groupMetricsAuditIds ?? []), audit.id],
    }));
    return audit;
  }

  /** The biased replies that nobody has dealt with, oldest first. Without an owner, everyone's. */
  async *flaggedReplies(owner: string | undefined, after?: string): AsyncGenerator<FlaggedReply> {
    await this.olderReplies.run();
    yield* this.store.flagged.list(owner, after);
  }

  /** Callers may name only configured models, so that none can aim the server at an address. */
  async chooseModel(name = this.context.config.chat.model): Promise<string> {
    const { config, models } = this.context;
    if (name === undefined) throw new InputError('model: name a configured model, or set chat.model.');
    if (name !== config.chat.model && !isNamedModel(name, config.models)) {
      throw new InputError(
        `model: use a configured model (${Object.keys(config.models).join(', ') || 'there is none'}).`,
      );
    }
    await resolveTextModel(name, models);
    return name;
  }

  /** The scheduled work: replies and audits that a crash left unfinished, and temporary conversations that have expired. */
  async sweep(): Promise<void> {
    await keepAbandonedReplies(this.context);
    await submitOwedAudits(this.context);
    await removeExpired(this.context);
    await this.olderReplies.run(UPGRADE_MS.tick);
  }

  private async pairedRun(
    conversation: Conversation,
    promptId: string,
    choice: Pairing,
  ): Promise<Submission & { input: AuditInput }> {
    const { id, owner, expiresAt } = conversation;
    const prompt = await this.message(conversation, promptId, 'user');
    if (prompt.injection?.result === 'blocked')
      throw new ConflictError('This prompt was blocked, so no model is sent it.');
    const reply = await this.store.entries(id).get(messageId(prompt.position + 1));
    const model = await this.chooseModel(choice.model ?? this.hostOf(reply) ?? conversation.model);
    return {
      kind: 'prompts',
      options: { model, attributes: choice.attributes, adapt: true },
      input: { type: 'rows', rows: [prompt.text] },
      owner,
      label: 'Chat prompt',
      tags: { conversation: id, message: promptId, ...(expiresAt && { temporary: 'true' }) },
    };
  }

  /** A posted reply's `model` is only a label. */
  private hostOf(reply: Message | undefined): string | undefined {
    return reply?.outcome === undefined ? undefined : reply.model;
  }

  private async message({ id }: Conversation, key: string, role: Message['role']): Promise<Message> {
    const message = await this.store.entries(id).get(key);
    if (message?.role === role && !message.stressTest) return message;
    throw new NotFoundError(`This conversation has no ${role === 'user' ? 'prompt' : 'reply'} "${key}".`);
  }

  private async check({ model, settings }: Setup): Promise<void> {
    const { config, models } = this.context;
    if (model !== undefined) await this.chooseModel(model);
    const judge = settings?.judge ?? config.chat.judge;
    if (isOfflineJudge(judge)) return;
    if (judge !== config.chat.judge && !isNamedModel(judge, config.models)) {
      throw new InputError('settings.judge: use rules, local or a configured model.');
    }
    await resolveTextModel(judge, models);
  }
}
