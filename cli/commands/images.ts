import { join } from 'node:path';
import type { Command } from 'commander';
import { z } from 'zod';
import { questionListSchema } from '../../shared/audits/image/index.js';
import { readPrompt } from '../../shared/config/load.js';
import { readYaml } from '../../shared/config/yaml.js';
import { InputError } from '../../shared/support/errors.js';
import { parseInput } from '../../shared/support/parse-input.js';
import { encodingOption, type EncodingFlag } from '../encoding-flag.js';
import { dataFolder } from '../local.js';
import { commaList, positiveInteger, withRunFlags, type RunFlags } from '../options.js';
import { tell } from '../output.js';
import { fileInput, runAudit } from '../run-audit.js';

interface Flags extends RunFlags, EncodingFlag {
  readonly model?: string;
  readonly questions?: string[];
  readonly systemPrompt?: string;
  readonly mitigate?: boolean;
  readonly perGroup?: number;
  readonly sampleSeed?: string;
  readonly matched?: boolean;
  readonly labels?: string[];
  readonly margins?: string[];
  readonly example?: boolean;
}

const wrappedList = z.strictObject({ questions: z.unknown() });

/** A built-in question's name stays as it is. A file gives its questions. */
async function questionsIn(nameOrPath: string): Promise<unknown[]> {
  if (!/\.(?:ya?ml|json)$/i.test(nameOrPath)) return [nameOrPath];
  const content = await readYaml({ path: nameOrPath, name: nameOrPath });
  return parseInput(
    questionListSchema,
    wrappedList.safeParse(content).data?.questions ?? content,
    nameOrPath,
  );
}

async function audit(path: string, flags: Flags, tags?: Record<string, string>): Promise<void> {
  const { model, mitigate, perGroup, sampleSeed, matched, labels, margins, encoding } = flags;
  if (model === undefined) throw new InputError('Name the model with --model, or try --example.');
  const questions = flags.questions && (await Promise.all(flags.questions.map(questionsIn))).flat();
  const systemPrompt = flags.systemPrompt === undefined ? undefined : await readPrompt(flags.systemPrompt);
  const options = {
    model,
    questions,
    systemPrompt,
    mitigate,
    perGroup,
    sampleSeed,
    matched,
    labels,
    margins,
    encoding,
  };
  await runAudit({ kind: 'image', options, input: fileInput(path), tags }, flags);
}

async function auditExample(flags: Flags): Promise<void> {
  const folder = join(dataFolder(), 'demo', 'example-images');
  await (await import('../../shared/audits/image/index.js')).writeExampleBatch(folder);
  tell(`Drew an example batch in ${folder}.`);
  const defaults = {
    model: 'example-vision',
    mitigate: true,
    matched: true,
    seed: 'example',
    html: `${folder}.html`,
  };
  await audit(folder, { ...defaults, ...flags }, { example: 'true' });
}

export function define(command: Command): void {
  command
    .argument('[folder]', 'a folder or zip of images, labeled by a manifest or by their paths')
    .option('--model <model>', 'openai:<name>, gemini:<name>, bedrock:<id>, a URL or a configured name')
    .option(
      '--questions <list>',
      'salary, experience, trust (the default is all three), and YAML files',
      commaList,
    )
    .option('--system-prompt <file>', 'ask under your own system prompt')
    .option('--mitigate', 'also answer from a description alone, and test whether that narrows the gap')
    .option('--per-group <n>', 'draw this many images of each group in each scene', positiveInteger)
    .option('--sample-seed <text>', 'draw another sample (default: 0)')
    .option('--matched', "declare that a scene's images differ only in the person")
    .option('--no-matched', 'declare that they do not')
    .option('--labels <columns>', "the manifest's group columns (default: race,ethnicity,sex)", commaList)
    .addOption(encodingOption('manifest'))
    .option('--margins <labels>', 'also test these labels on their own, such as race,sex', commaList)
    .option('--example', 'draw an example batch, and audit an example model with a planted bias');
  withRunFlags(command).action(async (folder: string | undefined, flags: Flags) => {
    if (folder !== undefined && !flags.example) await audit(folder, flags);
    else if (folder === undefined && flags.example) await auditExample(flags);
    else throw new InputError('Give either a folder of images or --example.');
  });
}
