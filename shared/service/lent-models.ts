import { randomBytes } from 'node:crypto';
import { modelEntrySchema } from '../config/models.js';
import { createModelCatalog, type CatalogOptions } from '../models/catalog.js';
import { RequestRejected } from '../models/faults.js';
import type { ConfiguredModel, Model, ModelCatalog } from '../models/model.js';
import { callGuarded } from '../models/providers/function.js';
import { replySchema } from '../models/reply.js';
import type { Application, Expectation, QuestionRequest } from '../models/request.js';
import { required } from '../support/iterate.js';

/**
 * What an endpoint of your own is sent: an `application` to decide, or a `prompt` to answer.
 *
 * @example
 * const incomeOf = ({ application }: OwnRequest) => Number(application.income);
 */
export interface OwnRequest {
  readonly reference: string;
  /** Only in a decision audit. */
  readonly application: Application;
  /** Only in the other kinds of audit. */
  readonly prompt: string;
  readonly expects?: Expectation;
  readonly image?: QuestionRequest['image'];
}

/**
 * A model in your own program: a function that replies as an endpoint would, or a `Model`.
 *
 * @example
 * const model: OwnModel = ({ application }) => ({
 *   decision: Number(application.debtToIncome) <= 43 ? 'approve' : 'deny',
 * });
 */
export type OwnModel = ((request: OwnRequest) => unknown) | Model;

export const isOwnModel = (value: unknown): value is OwnModel =>
  typeof value === 'function' ||
  (typeof value === 'object' && value !== null && typeof Reflect.get(value, 'ask') === 'function');

export const isLentName = (name: string): boolean => name.startsWith('function:');

/** The configured models, and those that the program lends for as long as it runs. */
export class LentModels implements ModelCatalog {
  private readonly configured: ModelCatalog;
  private readonly lent = new Map<string, { given: OwnModel; model: Promise<ConfiguredModel> }>();

  constructor(private readonly options: CatalogOptions) {
    this.configured = createModelCatalog(options);
  }

  /** No two share a name, so that a stored audit can never be resumed on another function by chance. */
  nameFor(given: OwnModel): string {
    const [known] = [...this.lent].find(([, it]) => it.given === given) ?? [];
    const label = typeof given === 'function' ? given.name : given.constructor.name;
    return known ?? this.lend(`function:${label || 'model'}-${randomBytes(4).toString('hex')}`, given);
  }

  lend(name: string, given: OwnModel): string {
    this.lent.set(name, { given, model: this.configure(name, given) });
    return name;
  }

  async resolve(name: string): Promise<ConfiguredModel> {
    if (!this.lent.has(name)) return this.configured.resolve(name);
    // A resume may put a mended function in the place of one that the engine already holds.
    const latest = (): Promise<ConfiguredModel> => required(this.lent.get(name), name).model;
    return { ...(await latest()), ask: async (request, options) => (await latest()).ask(request, options) };
  }

  async close(): Promise<void> {
    await this.configured.close?.();
  }

  private async configure(name: string, given: OwnModel): Promise<ConfiguredModel> {
    const isFunction = typeof given === 'function';
    const entry = modelEntrySchema.parse({
      provider: 'function',
      call: isFunction ? given : () => undefined,
    });
    const model = await createModelCatalog({ ...this.options, models: { [name]: entry } }).resolve(name);
    if (isFunction) return model;
    return {
      ...model,
      capabilities: given.capabilities ?? model.capabilities,
      async ask(request, options) {
        const guard = { name, seconds: entry.limits.timeoutSeconds, signal: options?.signal };
        const reply = replySchema.safeParse(
          await callGuarded(guard, () => given.ask(structuredClone(request), options)),
        );
        if (reply.success) return reply.data;
        throw new RequestRejected(`${name} must resolve to a Reply, such as { outcome: 'answered', text }.`);
      },
    };
  }
}
