import { z } from 'zod';
import type { ConfiguredModel, ModelCatalog } from '../../models/model.js';
import { Collection, type Page } from '../../runtime/ports/collection.js';
import type { Runtime } from '../../runtime/ports/runtime.js';
import { ConflictError, InputError, NotFoundError } from '../../support/errors.js';
import { sha256 } from '../../support/hash.js';
import { indexKey } from '../../support/ids.js';
import { required } from '../../support/iterate.js';
import { actSchema, type Act } from '../../evidence/evidence.js';

export const promptTextSchema = z.string().trim().min(1, 'must not be blank').max(50_000);

export const versionSchema = actSchema.extend({
  model: z.string(),
  number: z.int().describe('From 1. The highest is in use'),
  text: z
    .string()
    .nullable()
    .describe("Null when the model has no prompt of its own, and so decides under a domain's"),
  domainPrompts: z
    .record(z.string(), z.string())
    .describe("Amended domains' prompts, used while text is null"),
  source: z.enum(['configuration', 'person', 'proposal', 'rollback']),
  proposalId: z.string().optional(),
});
export type Version = z.infer<typeof versionSchema>;

/** `configured` is the hash of the configuration's prompt at the time. A different one means that it was edited. */
const storedSchema = versionSchema.extend({ format: z.literal(1), configured: z.string() });
type Stored = z.infer<typeof storedSchema>;

type Draft = Omit<Version, 'model' | 'number' | 'at'>;

/**
 * Every prompt that each language model has had. As a catalog it gives models their active version, so whatever
 * resolves a model follows an approval or a rollback at once.
 */
export class PromptVersions implements ModelCatalog {
  /** A process compares its configuration with the store once. A stale one would otherwise undo each newer change. */
  private readonly compared = new Set<string>();

  constructor(
    private readonly configured: ModelCatalog,
    private readonly runtime: Pick<Runtime, 'records' | 'clock'>,
  ) {}

  async resolve(name: string): Promise<ConfiguredModel> {
    const model = await this.configured.resolve(name);
    if (!model.capabilities.takesPrompt) return model;
    const { text, domainPrompts } = await this.active(name);
    return {
      ...model,
      systemPrompt: text ?? undefined,
      domainPrompts,
      // An audit froze its prompt when it began. Other callers hold on to this model, so theirs is read each time.
      ask: async (request, options) => {
        const isSettled =
          request.type === 'decision' || request.system !== undefined || options?.probeId !== undefined;
        if (isSettled) return model.ask(request, options);
        return model.ask({ ...request, system: (await this.active(name)).text ?? undefined }, options);
      },
    };
  }

  async active(name: string): Promise<Stored> {
    const { capabilities, systemPrompt } = await this.configured.resolve(name);
    if (!capabilities.takesPrompt)
      throw new InputError(`${name} is not a language model, so it takes no prompt.`);
    const configured = sha256(systemPrompt ?? '');
    const latest = (await this.of(name).list({ limit: 1, descending: true }))[0]?.value;
    if (latest && (latest.configured === configured || this.compared.has(name))) {
      this.compared.add(name);
      return latest;
    }
    const draft: Draft = {
      ...{ text: systemPrompt ?? null, domainPrompts: latest?.domainPrompts ?? {}, source: 'configuration' },
      ...{
        by: 'Configuration',
        account: 'configuration',
        reason: latest ? 'The configured prompt changed' : 'First use',
      },
    };
    const first = await this.append({ model: name, number: latest?.number ?? 0, configured }, draft);
    if (first) this.compared.add(name);
    return first ?? this.active(name);
  }

  async get(name: string, number: number): Promise<Version> {
    const version = await this.of(name).get(indexKey(number));
    if (!version) throw new NotFoundError(`${name} has no prompt version ${number}.`);
    return version;
  }

  /** Newest first. */
  async history(name: string, limit: number, after?: string): Promise<Page<Version>> {
    await this.active(name);
    return this.of(name).page({ limit, after, descending: true });
  }

  async set(name: string, text: string, act: Act): Promise<Version> {
    const active = await this.active(name);
    if (active.text === text) return active;
    return this.replace(active, { text, domainPrompts: active.domainPrompts, source: 'person', ...act });
  }

  /** Brings back an earlier version's prompt, by default the last but one, as a new version. */
  async rollBack(name: string, to: number | undefined, act: Act): Promise<Version> {
    const active = await this.active(name);
    if ((to ?? 0) === active.number || (to === undefined && active.number === 1))
      throw new ConflictError(`Version ${active.number} is in use, and there is nothing to roll back.`);
    return this.replace(active, await this.restoring(name, to ?? active.number - 1, act));
  }

  /** Follows version `basedOn`, unless something else has. A repeat for the same proposal changes nothing. */
  async follow(name: string, basedOn: number, draft: Draft): Promise<Version> {
    const base = required(await this.of(name).get(indexKey(basedOn)), 'A prompt version');
    await this.active(name);
    const next = (await this.append(base, draft)) ?? (await this.get(name, basedOn + 1));
    if (next.proposalId === draft.proposalId && next.source === draft.source) return next;
    throw new ConflictError(
      `The prompt of ${name} has changed since version ${basedOn}, which this rests on.`,
    );
  }

  async restoring(name: string, number: number, act: Act): Promise<Draft> {
    const { text, domainPrompts } = await this.get(name, number);
    if (text === null && (await this.configured.resolve(name)).systemPrompt !== undefined)
      throw new ConflictError(
        `Version ${number} had no prompt. To have none, take it out of the configuration.`,
      );
    return { text, domainPrompts, source: 'rollback', ...act };
  }

  private async replace(active: Stored, draft: Draft): Promise<Version> {
    const next = await this.append(active, draft);
    if (!next)
      throw new ConflictError(`The prompt of ${active.model} has just been changed by someone else.`);
    return next;
  }

  /** Resolves to `undefined` if the next number is taken. */
  private async append(
    { model, number, configured }: Pick<Stored, 'model' | 'number' | 'configured'>,
    draft: Draft,
  ): Promise<Stored | undefined> {
    const at = new Date(this.runtime.clock.now()).toISOString();
    const version: Stored = { format: 1, model, number: number + 1, at, configured, ...draft };
    return (await this.of(model).insert(indexKey(version.number), version)) ? version : undefined;
  }

  /** A model's name may be an address of any length. */
  private of(name: string): Collection<Stored> {
    return new Collection(this.runtime.records, `prompt-versions/${sha256(name)}`, storedSchema);
  }
}
