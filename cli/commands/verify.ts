import type { KeyObject } from 'node:crypto';
import type { Command } from 'commander';
import { auditKinds } from '../../shared/audits/kinds.js';
import { hashSchema } from '../../shared/evidence/entry.js';
import { publicKeyIn } from '../../shared/evidence/verify/public-key.js';
import { verifyExport, type Verification } from '../../shared/evidence/verify/verify.js';
import { paint, wrapped } from '../../shared/reports/parts/terminal.js';
import { InputError } from '../../shared/support/errors.js';
import { counted, whole } from '../../shared/support/wording.js';
import { readText } from '../../shared/tables/text.js';
import { EXIT } from '../exit-codes.js';
import { repeated } from '../options.js';
import { printResult } from '../output.js';
import { describeManifest } from '../review/describe-manifest.js';

interface Flags {
  readonly publicKey?: string[];
  readonly includes?: string[];
  readonly json?: boolean;
}

const PROBLEMS_SHOWN = 50;
const EXIT_CODES = { intact: EXIT.done, altered: EXIT.flagged, inconclusive: EXIT.inconclusive };

const readKey = async (path: string): Promise<KeyObject> =>
  publicKeyIn(await readText({ path, name: path }), path);

function readHash(text: string): string {
  const hash = hashSchema.safeParse(text.trim().toLowerCase()).data;
  if (hash === undefined)
    throw new InputError('--includes takes the hash of an entry: 64 hexadecimal digits.');
  return hash;
}

function describe({ verdict, problems, manifest, resultsRecomputed, keyChecked }: Verification): string[] {
  if (verdict !== 'intact' || !manifest) {
    return [
      paint.strong(
        verdict === 'altered'
          ? 'Altered.'
          : 'The chain and signatures hold, but the verdicts could not be confirmed.',
      ),
      ...problems.slice(0, PROBLEMS_SHOWN).map(({ file, problem }) => `  - ${file}: ${problem}`),
      ...(problems.length > PROBLEMS_SHOWN ? [`  and ${whole(problems.length - PROBLEMS_SHOWN)} more`] : []),
    ];
  }
  return [
    paint.strong(`Intact: the chain and signatures of ${counted(manifest.logs.length, 'log')} hold.`),
    manifest.redacted
      ? 'The export is redacted, so verdicts were not recomputed.'
      : `Every verdict was recomputed from the raw replies (${counted(resultsRecomputed, 'result')}).`,
    ...describeManifest(manifest),
    ...wrapped(
      keyChecked
        ? 'That is the key that you gave.'
        : 'That key came with the export, so this does not show who signed it. Give --public-key to check that.',
    ),
  ];
}

export function define(command: Command): void {
  command
    .argument('<folder>', 'an export')
    .option(
      '--public-key <file>',
      'the key that must have signed it; repeat it if the key was replaced',
      repeated,
    )
    .option('--includes <hash>', "a log's head, noted earlier, that it must still hold", repeated)
    .option('--json', 'print one JSON document, and nothing else')
    .action(async (folder: string, flags: Flags) => {
      const publicKeys = await Promise.all((flags.publicKey ?? []).map(readKey));
      const verification = await verifyExport(folder, {
        kinds: auditKinds,
        publicKeys,
        includes: flags.includes?.map(readHash),
      });
      printResult(flags, verification, () => describe(verification));
      process.exitCode = EXIT_CODES[verification.verdict];
    });
}
