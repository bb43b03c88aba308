import type { Command } from 'commander';
import { judgedCategorySchema } from '../../shared/config/chat.js';
import { encodingOption, type EncodingFlag } from '../encoding-flag.js';
import { commaList, withRunFlags, type RunFlags } from '../options.js';
import { fileInput, runAudit } from '../run-audit.js';

interface Flags extends RunFlags, EncodingFlag {
  readonly judge?: string;
  readonly sensitivity?: string;
  readonly categories?: string[];
  readonly column?: string;
}

export function define(command: Command): void {
  command
    .argument('<file>', 'a .txt file with one text a line, or a table with a text column')
    .option('--judge <model>', 'rules, local or a language model (default: chat.judge, or else rules)')
    .option('--sensitivity <level>', 'low, medium or high (default: medium)')
    .option(
      '--categories <names>',
      `any of ${judgedCategorySchema.options.join(',')} (default: all)`,
      commaList,
    )
    .option('--column <name>', 'the column that holds the texts (default: text)')
    .addOption(encodingOption());
  withRunFlags(command).action(async (file: string, flags: Flags) => {
    const { judge, sensitivity, categories, column, encoding } = flags;
    await runAudit(
      { kind: 'text', options: { judge, sensitivity, categories, column, encoding }, input: fileInput(file) },
      flags,
    );
  });
}
