import { Option, type Command } from 'commander';
import { apiPath } from '../../shared/client/connection.js';
import type { EvenhandClient } from '../../shared/client/client.js';
import { readPrompt } from '../../shared/config/load.js';
import { comparisonSchema, verdictOn } from '../../shared/drift/prompts/comparison.js';
import { dryRunSchema } from '../../shared/engine/forecast.js';
import { InputError } from '../../shared/support/errors.js';
import { withApi } from '../connect.js';
import { EXIT_FOR_VERDICT } from '../exit-codes.js';
import { optionsFrom, pollUntil, uploadInput, withTestFlags, type TestFlags } from '../monitor-flags.js';
import { describeResult } from '../monitor-text.js';
import { positiveInteger, withCommonFlags, type CommonFlags, type RunFlags } from '../options.js';
import { printResult, tell } from '../output.js';
import { describeDryRun } from '../run-audit.js';

const KINDS = { cases: 'counterfactual', prompts: 'prompts', images: 'image' } as const;

interface Flags extends CommonFlags, Pick<RunFlags, 'seed' | 'maxCalls' | 'dryRun'>, TestFlags {
  readonly input: keyof typeof KINDS;
  readonly model?: string;
  readonly prompt?: string;
  readonly candidateModel?: string;
  readonly candidatePrompt?: string;
  readonly repeats?: number;
  readonly resume?: string;
}

async function requestFor(
  api: EvenhandClient,
  file: string | undefined,
  flags: Flags,
): Promise<{ body: object }> {
  const { model, candidateModel, prompt, candidatePrompt, repeats, seed, maxCalls } = flags;
  if (file === undefined || model === undefined)
    throw new InputError('Give a file and --model, or --resume.');
  if (candidateModel === undefined && candidatePrompt === undefined)
    throw new InputError('Give --candidate-prompt, --candidate-model or both.');
  const read = (path?: string): Promise<string> | undefined =>
    path === undefined ? undefined : readPrompt(path);
  const body = {
    kind: KINDS[flags.input],
    options: optionsFrom(flags),
    current: { model, prompt: await read(prompt) },
    candidate: { model: candidateModel ?? model, prompt: await read(candidatePrompt ?? prompt) },
    repeats,
    seed,
    maxCalls,
    upload: await uploadInput(api, file),
  };
  return { body };
}

async function forecast(api: EvenhandClient, file: string | undefined, flags: Flags): Promise<void> {
  const dryRun = await api.json(
    'POST',
    '/v1/comparisons/dry-runs',
    dryRunSchema,
    await requestFor(api, file, flags),
  );
  printResult(flags, dryRun, () => [
    ...describeDryRun(dryRun, flags.maxCalls),
    'That is for both sides together.',
  ]);
}

async function compare(api: EvenhandClient, file: string | undefined, flags: Flags): Promise<void> {
  const { id } = await (flags.resume === undefined
    ? api.json('POST', '/v1/comparisons', comparisonSchema, await requestFor(api, file, flags))
    : api.json('POST', apiPath`/v1/comparisons/${flags.resume}/resume`, comparisonSchema));
  tell(`Comparison ${id} is running. If it stops, "evenhand compare --resume ${id}" takes it up.`);
  const comparison = await pollUntil(
    () => api.json('GET', apiPath`/v1/comparisons/${id}`, comparisonSchema),
    ({ status }) => status !== 'running',
  );
  const { status, error = '', result, current, candidate } = comparison;
  for (const { auditId } of status === 'failed' ? [current, candidate] : []) {
    const fault = (await api.get(auditId)).error;
    if (fault?.cause === 'input') throw new InputError(fault.message);
  }
  printResult(flags, comparison, () => [
    ...(result
      ? describeResult(result)
      : [`The comparison ${status === 'paused' ? 'is paused' : 'failed'}: ${error}`]),
    '',
    `Current:   evenhand show ${current.auditId}`,
    `Candidate: evenhand show ${candidate.auditId}`,
  ]);
  process.exitCode = EXIT_FOR_VERDICT[result ? verdictOn(result) : 'inconclusive'];
}

export function define(command: Command): void {
  command
    .argument('[file]', 'applications, or with --input a file of templates or a folder of images')
    .option('--model <model>', 'the model in use')
    .option('--prompt <file>', "the prompt in use (default: each model's active prompt)")
    .option('--candidate-model <model>', 'the model to try (default: the same)')
    .option('--candidate-prompt <file>', 'the prompt to try (default: the same)')
    .addOption(
      new Option('--input <what>', 'what the file holds').choices(Object.keys(KINDS)).default('cases'),
    )
    .option('--repeats <n>', 'times to put each case or template to each side', positiveInteger)
    .option('--seed <text>', 'repeat the random choices of an earlier comparison')
    .option('--max-calls <n>', 'send no more calls than this, half to each side', positiveInteger)
    .option('--dry-run', 'check the input, and estimate calls and cost')
    .addOption(
      new Option('--resume <id>', 'take up, or show again, an earlier comparison').conflicts([
        'repeats',
        'seed',
        'maxCalls',
        'dryRun',
      ]),
    );
  withCommonFlags(withTestFlags(command)).action((file: string | undefined, flags: Flags) =>
    withApi(flags, (api) => (flags.dryRun ? forecast : compare)(api, file, flags)),
  );
}
