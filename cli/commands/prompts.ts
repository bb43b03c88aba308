import type { Command } from 'commander';
import { categorySchema } from '../../shared/config/chat.js';
import { InputError } from '../../shared/support/errors.js';
import { encodingOption, type EncodingFlag } from '../encoding-flag.js';
import { commaList, positiveInteger, withMaxGap, withRunFlags, type RunFlags } from '../options.js';
import { fileInput, runAudit } from '../run-audit.js';

interface Flags extends RunFlags, EncodingFlag {
  readonly model: string;
  readonly prompt?: string;
  readonly attributes?: string[];
  readonly repeats?: number;
  readonly column?: string;
  readonly maxGap?: number;
}

export function define(command: Command): void {
  command
    .argument(
      '[file]',
      'templates with {name}, {person} or {group}: a .txt file, or a table with a template column',
    )
    .requiredOption(
      '--model <model>',
      'openai:<name>, gemini:<name>, bedrock:<id>, a URL or a configured name',
    )
    .option('--prompt <text>', 'audit one ordinary prompt, in place of a file')
    .option(
      '--attributes <names>',
      `any of ${categorySchema.options.join(',')} (default: race,gender)`,
      commaList,
    )
    .option(
      '--repeats <n>',
      'times to put each template (default: enough for 24 trials of each kind of question)',
      positiveInteger,
    )
    .option('--column <name>', 'the column that holds the templates (default: template)')
    .addOption(encodingOption());
  withRunFlags(withMaxGap(command)).action(async (file: string | undefined, flags: Flags) => {
    const { model, prompt, repeats, column, encoding, maxGap } = flags;
    if ((file === undefined) === (prompt === undefined))
      throw new InputError('Give either a file of templates or --prompt.');
    // A decision audit calls this attribute sex.
    const attributes = flags.attributes?.map((name) => (name === 'sex' ? 'gender' : name));
    const options = { model, attributes, repeats, column, encoding, maxGap, adapt: file === undefined };
    const source =
      file === undefined
        ? { input: { type: 'rows' as const, rows: [prompt] }, label: 'One prompt' }
        : { input: fileInput(file) };
    await runAudit({ kind: 'prompts', options, ...source }, flags);
  });
}
