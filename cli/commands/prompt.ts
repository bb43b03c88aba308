import type { Command } from 'commander';
import { apiPath } from '../../shared/client/connection.js';
import { readPrompt } from '../../shared/config/load.js';
import { diffPrompts } from '../../shared/drift/prompts/diff.js';
import { proposalSchema } from '../../shared/drift/prompts/proposal.js';
import { versionSchema, type Version } from '../../shared/drift/prompts/versions.js';
import { paint, textTable } from '../../shared/reports/parts/terminal.js';
import { NotFoundError } from '../../shared/support/errors.js';
import { collect } from '../../shared/support/iterate.js';
import { withApi } from '../connect.js';
import { encodingOption, type EncodingFlag } from '../encoding-flag.js';
import { withAct, withBy, type ActFlags } from '../monitor-flags.js';
import { describeDiff, describeProposal, minuteOf } from '../monitor-text.js';
import { positiveInteger, withCommonFlags, type CommonFlags } from '../options.js';
import { printResult } from '../output.js';

type Flags = CommonFlags & ActFlags;

const versionsOf = (model: string, flags: CommonFlags): Promise<Version[]> =>
  withApi(flags, (api) => collect(api.items('/v1/prompt-versions', versionSchema, { model })));

function wholeText(version: Version | undefined): string | null {
  const amended = Object.entries(version?.domainPrompts ?? {}).map(
    ([domain, text]) => `For ${domain}:\n\n${text}`,
  );
  return version?.text ?? (amended.length === 0 ? null : amended.join('\n\n'));
}

const describeHistory = (versions: readonly Version[]): string[] =>
  versions.flatMap((version, place) => {
    const { number, at, by, reason } = version;
    const earlier = versions[place + 1];
    return [
      `${paint.strong(`Version ${number}`)}${place === 0 ? ' (in use)' : ''}, ${minuteOf(at)} UTC, by ${by}: ${reason}`,
      ...(earlier ? describeDiff(diffPrompts(wholeText(earlier), wholeText(version))) : []),
    ];
  });

async function change(path: string, flags: Flags, fields: object): Promise<void> {
  const body = { ...fields, by: flags.by, reason: flags.reason };
  const version = await withApi(flags, (api) => api.json('POST', path, versionSchema, { body }));
  printResult(flags, version, () => [`${version.model} now uses version ${version.number}.`]);
}

function defineVersions(prompt: Command): void {
  const ofModel = (name: string, description: string): Command =>
    withCommonFlags(prompt.command(name).description(description).argument('<model>', 'a language model'));

  ofModel('history', "list a model's prompt versions, with what each changed").action(
    async (model: string, flags: Flags) => {
      const versions = await versionsOf(model, flags);
      printResult(flags, versions, () => describeHistory(versions));
    },
  );

  ofModel('show', 'print the prompt in use')
    .option('--number <n>', 'an earlier version', positiveInteger)
    .action(async (model: string, flags: Flags & { number?: number }) => {
      const version = (await versionsOf(model, flags)).find(
        ({ number }) => number === (flags.number ?? number),
      );
      if (!version) throw new NotFoundError(`${model} has no prompt version ${flags.number ?? 1}.`);
      printResult(flags, version, () =>
        (wholeText(version) ?? "It has no prompt of its own, and decides under the domain's.").split('\n'),
      );
    });

  withAct(ofModel('set', 'put a prompt in use, with no trial'))
    .argument('<file>', 'the prompt')
    .addOption(encodingOption())
    .action(async (model: string, file: string, flags: Flags & EncodingFlag) =>
      change('/v1/prompt-versions', flags, { model, text: await readPrompt(file, flags.encoding) }),
    );

  withAct(ofModel('rollback', 'put an earlier prompt back in use'))
    .option('--to <n>', 'the version (default: the last but one)', positiveInteger)
    .action((model: string, flags: Flags & { to?: number }) =>
      change('/v1/prompt-versions/rollback', flags, { model, to: flags.to }),
    );
}

function defineProposals(prompt: Command): void {
  const ofProposal = (name: string, description: string): Command =>
    withCommonFlags(prompt.command(name).description(description).argument('<id>', "the proposal's id"));
  const decide =
    (action: string) =>
    async (id: string, flags: Flags): Promise<void> => {
      const body = { by: flags.by, reason: flags.reason };
      const proposal = await withApi(flags, (api) =>
        api.json('POST', apiPath`/v1/proposals/${id}/${action}`, proposalSchema, { body }),
      );
      printResult(flags, proposal, () => [`Proposal ${id} is ${proposal.status.replace('-', ' ')}.`]);
    };

  withCommonFlags(prompt.command('proposals').description('list proposed fixes for drift')).action(
    async (flags: Flags) => {
      const all = await withApi(flags, (api) => collect(api.items('/v1/proposals', proposalSchema)));
      const rows = all.map(({ id, monitor, status, createdAt }) => [
        id,
        monitor,
        status,
        minuteOf(createdAt),
      ]);
      printResult(flags, all, () =>
        all.length === 0
          ? ['There are no proposals.']
          : textTable(['Id', 'Monitor', 'Status', 'Made (UTC)'], rows),
      );
    },
  );

  ofProposal('proposal', 'show a diagnosis, and each fix tried with its trial').action(
    async (id: string, flags: Flags) => {
      const proposal = await withApi(flags, (api) =>
        api.json('GET', apiPath`/v1/proposals/${id}`, proposalSchema),
      );
      printResult(flags, proposal, () => describeProposal(proposal));
    },
  );

  withBy(ofProposal('approve', 'put a fix in use, and resolve its alert'))
    .option('--reason <text>', 'why, for the record')
    .action(decide('approve'));
  withAct(ofProposal('reject', 'turn a fix down')).action(decide('reject'));
  withAct(ofProposal('undo', 'roll an approved fix back')).action(decide('rollback'));
}

export function define(prompt: Command): void {
  defineVersions(prompt);
  defineProposals(prompt);
}
