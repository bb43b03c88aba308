import { InvalidArgumentError, Option, type Command } from 'commander';

export function positiveInteger(text: string): number {
  const value = Number(text);
  if (!Number.isSafeInteger(value) || value < 1)
    throw new InvalidArgumentError('Give a whole number of 1 or more.');
  return value;
}

/** For an option that takes a comma-separated list, and may be repeated. */
export const commaList = (text: string, earlier: string[] = []): string[] => [
  ...earlier,
  ...text.split(',').flatMap((part) => (part.trim() === '' ? [] : [part.trim()])),
];

/** For an option that may be repeated. */
export const repeated = (text: string, earlier: string[] = []): string[] => [...earlier, text];

function keyAndValue(text: string, earlier: Record<string, string> = {}): Record<string, string> {
  const [, key, value] = /^([^=]+)=(.*)$/s.exec(text) ?? [];
  if (key === undefined || value === undefined) throw new InvalidArgumentError('Give it as key=value.');
  return { ...earlier, [key]: value };
}

export interface CommonFlags {
  readonly json?: boolean;
  readonly api?: string;
  readonly config?: string;
}

export const withCommonFlags = (command: Command): Command =>
  command
    .option('--json', 'print one JSON document, and nothing else')
    .option('--api <url>', 'use a deployment, with the key in EVENHAND_API_KEY')
    .option('--config <file>', 'the configuration (default: evenhand.config.yaml)');

export interface ReportFlags extends CommonFlags {
  readonly html?: string;
  readonly csv?: string;
  readonly junit?: string;
}

export const withReportFlags = (command: Command): Command =>
  withCommonFlags(
    command
      .option('--html <file>', 'write a self-contained HTML report')
      .option('--csv <file>', 'write a CSV report')
      .option('--junit <file>', 'write a JUnit XML report'),
  );

export interface RunFlags extends ReportFlags {
  readonly concurrency?: number;
  readonly maxCalls?: number;
  readonly dryRun?: boolean;
  readonly seed?: string;
  readonly metadata?: Record<string, string>;
}

/** For a command that starts an audit which calls a model. */
export const withRunFlags = (command: Command): Command =>
  withReportFlags(
    command
      .option('--concurrency <n>', "calls in flight at once (default: the model's limit)", positiveInteger)
      .option('--max-calls <n>', 'send no more calls than this, retries included', positiveInteger)
      .option('--dry-run', 'check the input, and estimate calls and cost')
      .option('--metadata <key=value>', 'a key of your own, for lists and webhooks; repeat it', keyAndValue)
      .option('--seed <text>', 'repeat the random choices of an earlier audit'),
  );

export const withMaxGap = (command: Command): Command =>
  command.option(
    '--max-gap <fraction>',
    'a release gate: exit 0 only if a gap this large is ruled out, such as 0.05',
    Number,
  );

export const logprobsOption = (): Option =>
  new Option('--logprobs', 'take the probability of the favorable answer as the score, beside placebo edits');

/** The last value would win unsaid, and the audit would not be the one that was asked for. */
export function refuseRepeatedOptions(command: Command): void {
  for (const option of command.options.filter(({ required }) => required)) {
    const given = new Set<string>();
    command.on(`option:${option.name()}`, (value: string) => {
      if (given.add(value).size > 1 && typeof command.getOptionValue(option.attributeName()) !== 'object')
        command.error(`error: --${option.name()} takes one value, and was given more than once. Keep one.`);
    });
  }
  command.commands.forEach(refuseRepeatedOptions);
}
