import { readFile, writeFile } from 'node:fs/promises';
import type { Command } from 'commander';
import { Document, isScalar, visit } from 'yaml';
import { loadOwnSystemTools } from '../../shared/audits/counterfactual/index.js';
import { CONFIG_FILE } from '../../shared/config/load.js';
import { addressSchema } from '../../shared/config/models.js';
import { findDomain } from '../../shared/domains/catalog.js';
import { codeOf, InputError, messageOf } from '../../shared/support/errors.js';
import { packageFile } from '../../shared/support/package-files.js';
import { parseInput } from '../../shared/support/parse-input.js';
import { listed } from '../../shared/support/wording.js';
import { encodingOption, type EncodingFlag } from '../encoding-flag.js';
import { print, tell } from '../output.js';

interface Flags extends EncodingFlag {
  readonly from?: string;
  readonly url?: string;
  readonly domain: string;
}

const MODEL = 'my-system';

const REPLY_HINT = `    # Unless it answers {"decision": "approve"}, say where its answer is, with one of these:
    # reply: { score: result.pd, approveAtMost: 0.08 }
    # reply: { decision: result.status, decisionValues: { A: approve, D: deny } }
`;

const STRICT_REVIEW = `
review:
  strict: true # refuse a risky sign-off or notice, where false only warns
`;

async function draftFrom(
  path: string,
  { url, domain, encoding }: Flags,
): Promise<{ text: string; notes: string[] }> {
  const address = parseInput(addressSchema, url ?? 'https://your-system.example/decide', '--url');
  const { draftCases } = await loadOwnSystemTools();
  const { cases, doubts } = await draftCases(
    { type: 'path', path, name: path, encoding },
    findDomain(domain),
  );
  const document = new Document({ models: { [MODEL]: { provider: 'http', url: address, cases } } });
  visit(document, { Seq: (_key, list) => void (list.flow = list.items.every(isScalar)) });
  const checks = [...(url === undefined ? ['Put in the url of your system.'] : []), ...doubts];
  const comments = ['Drafted from a sample of requests.', ...checks].map((line) => `# ${line}\n`).join('');
  return {
    text: `${comments}${STRICT_REVIEW}\n${document.toString({ flowCollectionPadding: false })}${REPLY_HINT}`,
    notes: [
      `The model ${MODEL} has ${listed(Object.keys(cases.attributes))} to vary.`,
      ...checks,
      `Then run "evenhand doctor --from ${path}".`,
    ],
  };
}

export function define(command: Command): void {
  command
    .option('--from <file>', "a sample of your system's own requests, from which to draft its cases section")
    .option('--url <address>', 'with --from: where the system takes those requests')
    .option('--domain <name>', 'with --from: what it decides', 'lending')
    .addOption(encodingOption())
    .action(async (flags: Flags) => {
      if (flags.url !== undefined && flags.from === undefined)
        throw new InputError('--url needs --from <file>.');
      const draft = flags.from === undefined ? undefined : await draftFrom(flags.from, flags);
      try {
        await writeFile(CONFIG_FILE, draft?.text ?? (await readFile(packageFile('examples', CONFIG_FILE))), {
          flag: 'wx',
        });
      } catch (error) {
        const exists = codeOf(error) === 'EEXIST';
        if (exists && draft) {
          print(...draft.text.split('\n'));
          tell('Copy that draft into your configuration.');
        }
        throw new InputError(
          `Cannot write ${CONFIG_FILE}: ${exists ? 'it already exists, and was left as it is.' : messageOf(error)}`,
        );
      }
      if (draft) print(`Wrote ${CONFIG_FILE}.`, ...draft.notes);
      else print(`Wrote ${CONFIG_FILE}. Name your models in it, then run "evenhand doctor".`);
    });
}
