import { z } from 'zod';
import { hasEnded, type Audit } from '../../engine/audit.js';
import type { DryRun } from '../../engine/forecast.js';
import { withInput } from '../../engine/input.js';
import type { Submission } from '../../engine/submit.js';
import type { Purge } from '../../evidence/purge.js';
import { Collection, type Page } from '../../runtime/ports/collection.js';
import { InputError, NotFoundError } from '../../support/errors.js';
import { allEnded } from '../../support/iterate.js';
import { Panels, type Sample, type Services } from '../monitors/panels.js';
import { readAudit, watchableOf, type Test } from '../monitors/read-audit.js';
import { compare } from './compare.js';
import { comparisonSchema, yardstickSchema, type Comparison, type Yardstick } from './comparison.js';

const storedSchema = comparisonSchema.extend({ format: z.literal(1), yardstick: yardstickSchema.optional() });
type Stored = z.infer<typeof storedSchema>;

type Side = Omit<Comparison['current'], 'auditId'>;

export interface ComparisonRequest extends Test, Pick<Submission, 'input' | 'owner' | 'tags' | 'seed'> {
  readonly id: string;
  readonly current: Side;
  readonly candidate: Side;
  readonly yardstick?: Yardstick;
  readonly repeats?: number;
  /** For both sides together. Each gets half, so that neither can starve the other. */
  readonly maxCalls?: number;
}

type Plan = Omit<ComparisonRequest, 'id' | 'owner'>;

const optionsFor = ({ options }: Sample, { model, prompt }: Side): Test['options'] => ({
  ...options,
  model,
  systemPrompt: prompt,
});

/** Two prompts or models on the same items, as two ordinary audits with one seed. */
export class Comparisons {
  private readonly comparisons: Collection<Stored>;

  constructor(private readonly services: Services) {
    this.comparisons = new Collection(services.runtime.records, 'comparisons', storedSchema);
  }

  /** A repeat under the same id starts nothing new. */
  async start(request: ComparisonRequest): Promise<Comparison> {
    const { id, kind, options, owner, tags, yardstick, maxCalls, seed = id } = request;
    const { engine, runtime } = this.services;
    const sample = await this.sampleFor(request);
    const submit = async (role: 'current' | 'candidate'): Promise<Comparison['current']> => {
      const { model, prompt } = request[role];
      const audit = await engine.submit({
        ...{
          kind,
          input: sample.input,
          owner,
          seed,
          idempotencyKey: `${id}/${role}`,
          label: `Comparison ${id}, ${role}`,
        },
        options: optionsFor(sample, request[role]),
        ...(maxCalls !== undefined && { limits: { maxCalls: Math.floor(maxCalls / 2) } }),
        tags: { ...tags, purpose: 'comparison', comparison: id },
      });
      return { model, prompt, auditId: audit.id };
    };
    const createdAt = new Date(runtime.clock.now()).toISOString();
    const sides = { current: await submit('current'), candidate: await submit('candidate') };
    const fresh = { id, kind, options, owner, createdAt, seed, yardstick, ...sides };
    return this.settle(
      await this.comparisons.keepFirst(id, { format: 1, ...fresh, status: 'running', result: null }),
    );
  }

  /** The calls and cost of both sides together. It calls no model. */
  async dryRun(plan: Plan): Promise<DryRun> {
    const { engine, runtime } = this.services;
    const sample = await this.sampleFor(plan);
    const [current, candidate] = await withInput(runtime, sample.input, (input) => {
      const forecast = (side: Side): Promise<DryRun> =>
        engine.dryRun({ kind: plan.kind, options: optionsFor(sample, side), input });
      return allEnded([forecast(plan.current), forecast(plan.candidate)]);
    });
    const sum = (a: DryRun['calls'], b: DryRun['calls']): DryRun['calls'] => ({
      least: a.least + b.least,
      expected: a.expected + b.expected,
      most: a.most + b.most,
    });
    return {
      ...current,
      calls: sum(current.calls, candidate.calls),
      cost: current.cost && candidate.cost && sum(current.cost, candidate.cost),
      costReason: current.costReason ?? candidate.costReason,
    };
  }

  /** Works out the result if both audits have ended, so it does not matter who asks first. */
  async find(id: string): Promise<Comparison | undefined> {
    const stored = await this.comparisons.get(id);
    return stored && this.settle(stored);
  }

  async get(id: string): Promise<Comparison> {
    const comparison = await this.find(id);
    if (!comparison) throw new NotFoundError(`There is no comparison "${id}".`);
    return comparison;
  }

  /** Takes up whichever of its audits was paused or interrupted. */
  async resume(id: string): Promise<void> {
    const comparison = await this.comparisons.get(id);
    if (comparison?.status !== 'running') return;
    for (const audit of await this.auditsOf(comparison)) {
      if (!hasEnded(audit)) await this.services.engine.resume(audit.id);
    }
  }

  /** A comparison goes with the second of its audits. */
  async forget(purge: Purge): Promise<void> {
    const ids = new Set(purge.audits.flatMap(({ tags }) => tags.comparison ?? []));
    for (const stored of await this.comparisons.getMany([...ids])) {
      if (stored && !(await purge.leavesAny([stored.current.auditId, stored.candidate.auditId])))
        await this.comparisons.delete(stored.id);
    }
  }

  /** Newest first. */
  list(limit: number, after?: string): Promise<Page<Comparison>> {
    return this.comparisons.page({ limit, after, descending: true });
  }

  /** Both sides are checked before either spends a call. */
  private async sampleFor({ kind, options, input, repeats, current, candidate }: Plan): Promise<Sample> {
    const { fixed } = await watchableOf(this.services.engine, kind);
    for (const { model, prompt } of [current, candidate]) {
      if (!(await this.services.models.resolve(model)).capabilities.takesPrompt && prompt !== undefined)
        throw new InputError(`${model} is not a language model, so it takes no prompt.`);
    }
    if (repeats === undefined) return { input, options: { ...options, ...fixed } };
    return new Panels(this.services).repeated({ kind, options, model: current.model }, input, repeats);
  }

  private auditsOf({ current, candidate }: Stored): Promise<Audit[]> {
    return Promise.all([current, candidate].map(({ auditId }) => this.services.engine.store.get(auditId)));
  }

  private async settle(stored: Stored): Promise<Comparison> {
    if (stored.status !== 'running') return comparisonSchema.parse(stored);
    const audits = await this.auditsOf(stored);
    const error = audits.find(({ status }) => status === 'paused')?.pauseReason;
    if (!audits.every(hasEnded))
      return comparisonSchema.parse({ ...stored, error, status: error === undefined ? 'running' : 'paused' });

    const [current, candidate] = await Promise.all(
      audits.map(async ({ id, verdict = 'failed' }) => {
        const reading = await readAudit(this.services.engine, stored, id);
        return reading && { ...reading, verdict };
      }),
    );
    const failure = audits.find((audit) => audit.error)?.error?.message ?? 'One of its audits was cancelled.';
    const { yardstick, ...kept } = stored;
    const ended: Stored =
      current && candidate
        ? { ...kept, status: 'done', result: compare(current, candidate, yardstick) }
        : { ...kept, status: 'failed', error: failure };
    await this.comparisons.put(stored.id, ended, 2);
    return comparisonSchema.parse(ended);
  }
}
