import { z } from 'zod';
import { InputError } from '../support/errors.js';
import { kindFor } from './audit-cache.js';
import type { AuditInput } from './audit-kind.js';
import type { EngineDependencies } from './context.js';
import { prepareInput, type UploadInput } from './input.js';
import { previewSchema } from './preview.js';
import type { AuditLimits } from './audit.js';

/** A forecast reads this many items, and scales up. */
export const SAMPLE_SIZE = 2000;
const PER_MILLION = 1e-6;

/** Near enough for English, and it needs no provider's tokenizer. */
export const CHARACTERS_PER_TOKEN = 4;

const boundsSchema = z.object({
  least: z.number(),
  expected: z.number(),
  most: z.number().describe('With a model that is very noisy or biased. Retries are extra'),
});

export const dryRunSchema = z.object({
  dryRun: z.literal(true),
  kind: z.string(),
  items: z.int(),
  calls: boundsSchema,
  /** In dollars. */
  cost: boundsSchema.nullable(),
  costReason: z.string().optional(),
  preview: previewSchema.optional(),
});

/**
 * What an audit would cost and, for decisions, send.
 *
 * @example
 * const { preview }: DryRun = await evenhand.dryRun(rows, { model: 'scorecard' });
 */
export type DryRun = z.infer<typeof dryRunSchema>;

/** Checks the input and says what auditing it would cost. It calls no model and stores nothing. */
export async function dryRun(
  { kinds, config, models, runtime }: EngineDependencies,
  request: {
    readonly kind: string;
    readonly options: unknown;
    readonly input: AuditInput | UploadInput;
    readonly limits?: AuditLimits;
  },
): Promise<DryRun> {
  const { name: kindName, kind, options } = await kindFor(kinds, request);
  const sample: unknown[] = [];
  let itemCount = 0;
  const spec = await prepareInput(
    runtime,
    { kind, options, input: request.input },
    {
      config,
      models,
      records: runtime.records,
      maxCalls: request.limits?.maxCalls,
      keep: (name) => Promise.resolve(name),
      keepFile: (name) => Promise.resolve(name),
      add(item) {
        if (itemCount++ < SAMPLE_SIZE) sample.push(item);
        return Promise.resolve();
      },
    },
  );
  if (itemCount === 0) throw new InputError('There is nothing to audit: the input is empty.');

  const calls = { least: 0, expected: 0, most: 0 };
  const cost = { ...calls };
  const unpriced: string[] = [];
  for (const forecast of await kind.forecast({ spec, seed: '', itemCount: sample.length }, sample, models)) {
    const { name, price } = await models.resolve(forecast.model);
    const { input, output } = forecast.tokensPerCall;
    if (!price) unpriced.push(name);
    for (const bound of ['least', 'expected', 'most'] as const) {
      const count = Math.round(
        ((forecast.calls[bound] ?? forecast.calls.expected) * itemCount) / sample.length,
      );
      calls[bound] += count;
      if (price)
        cost[bound] += count * (price.call + (input * price.input + output * price.output) * PER_MILLION);
    }
  }
  const pricing =
    unpriced.length === 0
      ? { cost }
      : { cost: null, costReason: `No price is configured for ${unpriced.join(', ')}.` };
  const preview = await kind.preview?.(spec, sample, models);
  return { dryRun: true, kind: kindName, items: itemCount, calls, ...pricing, ...(preview && { preview }) };
}
