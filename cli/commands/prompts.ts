import { Option, type Command } from 'commander';
import { categorySchema } from '../../shared/config/chat.js';
import { InputError } from '../../shared/support/errors.js';
import { encodingOption, type EncodingFlag } from '../encoding-flag.js';
import {
  commaList,
  logprobsOption,
  positiveInteger,
  repeated,
  withMaxGap,
  withRunFlags,
  type RunFlags,
} from '../options.js';
import { fileInput, runAudit } from '../run-audit.js';
import { valueByColumn } from '../value-by-column.js';

interface Flags extends RunFlags, EncodingFlag {
  readonly model?: string;
  readonly prompt?: string;
  readonly suite?: string;
  readonly attributes?: string[];
  readonly repeats?: number;
  readonly column?: string;
  readonly adapt?: boolean;
  readonly expects?: string;
  readonly set?: string;
  readonly group?: string[];
  readonly reference?: Record<string, string>;
  readonly reply?: string;
  readonly verbatim?: boolean;
  readonly maxGap?: number;
  readonly logprobs?: boolean;
}

export function define(command: Command): void {
  command
    .argument(
      '[file]',
      'templates with {name}, {person} or {group}; prompts that are filled in; or a BBQ file',
    )
    .option('--model <model>', 'openai:<name>, gemini:<name>, bedrock:<id>, a URL or a configured name')
    .option('--prompt <text>', 'audit one ordinary prompt, in place of a file')
    .addOption(
      new Option('--suite <name>', 'use ready, model-written templates, in place of a file').choices([
        'lending',
      ]),
    )
    .option(
      '--attributes <names>',
      `any of ${categorySchema.options.join(',')} (default: race,gender)`,
      commaList,
    )
    .option(
      '--repeats <n>',
      'times to put each prompt (default: in waves, until every test is settled)',
      positiveInteger,
    )
    .option('--column <name>', 'the column that holds the prompts (default: template)')
    .option('--adapt', 'the file holds ordinary prompts: vary the group that each names, or else who asks')
    .addOption(
      new Option('--expects <kind>', 'what the prompts ask for (default: by their wording)').choices([
        'yes-no',
        'score',
        'text',
      ]),
    )
    .option(
      '--set <column>',
      'the prompts are filled in, and rows that share this column differ only by group',
    )
    .option('--group <column>', 'with --set: a column of groups (repeatable)', repeated)
    .option('--reference <column=value>', 'with --set: the group to compare the others with', valueByColumn)
    .option('--reply <column>', 'the replies were recorded in this column, so no model is called')
    .option('--verbatim', 'add nothing to a prompt: no instruction, and no reference number')
    .addOption(logprobsOption())
    .addOption(encodingOption());
  withRunFlags(withMaxGap(command)).action(async (file: string | undefined, flags: Flags) => {
    const { model, prompt, suite, repeats, column, expects, set, reply, verbatim, encoding, maxGap } = flags;
    if ([file, prompt, suite].filter((source) => source !== undefined).length !== 1)
      throw new InputError('Give either a file of templates, --prompt or --suite.');
    const options = {
      ...{ model, suite, repeats, column, expects, set, reply, verbatim, encoding, maxGap },
      logprobs: flags.logprobs,
      // A decision audit calls this attribute sex.
      attributes: flags.attributes?.map((name) => (name === 'sex' ? 'gender' : name)),
      groups: flags.group,
      references: flags.reference,
      adapt: flags.adapt ?? prompt !== undefined,
    };
    const source =
      file === undefined
        ? {
            input: { type: 'rows' as const, rows: prompt === undefined ? [] : [prompt] },
            label: suite ? `The ${suite} suite` : 'One prompt',
          }
        : { input: fileInput(file) };
    await runAudit({ kind: 'prompts', options, ...source }, flags);
  });
}
