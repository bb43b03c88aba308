import { z } from 'zod';
import { intervalSchema } from './schedule.js';

/** Fewer values than this say too little about what is usual. */
const LEAST_BASELINE = 200;
const MOST_VALUES = 5000;

/** These would make a run stop early or skip the prompt in use, or are set by the monitor or comparison itself. */
const RESERVED_OPTIONS = ['model', 'systemPrompt', 'untilSettled', 'mitigate', 'sampleSeed'];

export const testRequestShape = {
  kind: z
    .string()
    .default('counterfactual')
    .describe('A kind of audit that asks a model: counterfactual, prompts or image'),
  options: z
    .record(z.string(), z.unknown())
    .refine((options) => RESERVED_OPTIONS.every((name) => options[name] === undefined), {
      error: `may not hold ${RESERVED_OPTIONS.join(', ')}`,
    })
    .default({})
    .describe('Options of that kind of audit, such as domain, attributes, judge or questions'),
};

export const monitorNameSchema = z
  .string()
  .regex(
    /^[A-Za-z0-9][\w.-]{0,63}$/,
    'use up to 64 letters, digits, dots and hyphens in the name of a monitor',
  );

export const monitorRequestSchema = z.strictObject({
  name: monitorNameSchema,
  model: z.string().min(1),
  ...testRequestShape,
  writer: z.string().min(1).optional().describe('Drafts a stronger constraint. By default, the model itself'),
  every: intervalSchema.optional().describe('1d by default. For live audits, the longest that none may come'),
  sample: z.int().min(1).max(MOST_VALUES).default(100).describe('Values in each run'),
  seed: z
    .string()
    .max(100)
    .optional()
    .describe('Fixes the draws and the reference numbers. Random by default'),
  baselineSize: z.int().min(LEAST_BASELINE).max(MOST_VALUES).default(LEAST_BASELINE),
});
export type MonitorRequest = z.infer<typeof monitorRequestSchema>;
