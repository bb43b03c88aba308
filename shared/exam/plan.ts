import { basename, dirname, resolve } from 'node:path';
import { z } from 'zod';
import { readYaml } from '../config/yaml.js';
import { InputError } from '../support/errors.js';
import { parseInput } from '../support/parse-input.js';

/** Every analysis is an audit of this kind, whose own schema checks its options. */
export const ANALYSIS_KIND = 'outcomes';

/** As many as the page of findings can name. */
const MAX_ANALYSES = 20;

/** YAML reads a bare year as a number. */
const words = (most: number): z.ZodType<string, string | number> =>
  z
    .union([z.string(), z.number()], 'give a few words')
    .transform(String)
    .pipe(z.string().trim().min(1).max(most));

const analysisSchema = z
  .looseObject({ name: words(50) })
  .describe('Every other field is an option of an outcomes audit');

export const planSchema = z.strictObject({
  title: words(100),
  file: z
    .string()
    .min(1)
    .max(1000)
    .optional()
    .describe("A path from the plan's folder. The API never reads it"),
  analyses: z
    .array(analysisSchema)
    .min(1, 'list at least one')
    .max(MAX_ANALYSES)
    .refine(
      (analyses) => new Set(analyses.map(({ name }) => name)).size === analyses.length,
      'give each a name of its own',
    ),
});
export type Plan = z.infer<typeof planSchema>;

/** A plan, given as its file or as itself, and the table to run it on. `file` takes the place of the plan's own. */
export async function openPlan(
  given: string | object,
  file?: string,
): Promise<{ plan: Plan; input: { type: 'path'; path: string; name: string } }> {
  const isFile = typeof given === 'string';
  const name = isFile ? basename(given) : 'The plan';
  const plan = parseInput(planSchema, isFile ? await readYaml({ path: given, name }) : given, name);
  const path = file ?? (plan.file && resolve(isFile ? dirname(given) : '.', plan.file));
  if (!path) throw new InputError(`${name} names no file of decisions. Add "file", or give one with --file.`);
  return { plan, input: { type: 'path', path, name: basename(path) } };
}
