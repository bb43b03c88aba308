import type { Command } from 'commander';
import { pageOf } from '../../shared/api/schemas.js';
import type { EvenhandClient } from '../../shared/client/client.js';
import { apiPath } from '../../shared/client/connection.js';
import { alertSchema, runViewSchema } from '../../shared/drift/monitors/monitor.js';
import { monitorViewSchema, type MonitorView } from '../../shared/drift/monitors/view.js';
import { paint, textTable } from '../../shared/reports/parts/terminal.js';
import { InputError } from '../../shared/support/errors.js';
import { collect } from '../../shared/support/iterate.js';
import { counted } from '../../shared/support/wording.js';
import { withApi } from '../connect.js';
import { EXIT_FOR_VERDICT } from '../exit-codes.js';
import { openLocalService } from '../local.js';
import {
  optionsFrom,
  pollUntil,
  uploadInput,
  withAct,
  withTestFlags,
  type ActFlags,
  type TestFlags,
} from '../monitor-flags.js';
import { describeAlerts, describeMonitor, minuteOf, statusOf } from '../monitor-text.js';
import { positiveInteger, withCommonFlags, type CommonFlags } from '../options.js';
import { printResult, tell } from '../output.js';

const RUNS_SHOWN = 10;

interface AddFlags extends CommonFlags, TestFlags {
  readonly model: string;
  readonly cases?: string;
  readonly prompts?: string;
  readonly images?: string;
  readonly live?: boolean;
  readonly from?: string[];
  readonly every?: string;
  readonly sample?: number;
  readonly baseline?: number;
  readonly writer?: string;
}

const getMonitor = (api: EvenhandClient, name: string): Promise<MonitorView> =>
  api.json('GET', apiPath`/v1/monitors/${name}`, monitorViewSchema);

async function show(api: EvenhandClient, monitor: MonitorView, flags: CommonFlags): Promise<void> {
  const path = apiPath`/v1/monitors/${monitor.name}/runs`;
  const { items: runs } = await api.json('GET', path, pageOf(runViewSchema), {
    query: { limit: RUNS_SHOWN },
  });
  printResult(flags, { ...monitor, runs }, () => describeMonitor(monitor, runs));
}

async function add(name: string, flags: AddFlags): Promise<void> {
  const { model, cases, prompts, images, live, every, sample, baseline: baselineSize, writer } = flags;
  if ([cases, prompts, images, live].filter((source) => source !== undefined).length !== 1)
    throw new InputError('Give one of --cases, --prompts, --images and --live.');
  if (/\.ya?ml$/i.test(flags.domain ?? ''))
    throw new InputError(
      'A monitor runs without this command. Name the domain in the configuration, under "domains".',
    );
  const kind = prompts !== undefined ? 'prompts' : images !== undefined ? 'image' : 'counterfactual';
  const path = cases ?? prompts ?? images;
  await withApi(flags, async (api) => {
    const upload = path === undefined ? undefined : await uploadInput(api, path);
    const body = {
      name,
      model,
      kind,
      options: optionsFrom(flags),
      upload,
      live,
      from: flags.from,
      every,
      sample,
      baselineSize,
      writer,
    };
    await show(api, await api.json('POST', '/v1/monitors', monitorViewSchema, { body }), flags);
  });
  if (!live) tell(`A server runs it on schedule. To set its baseline now: evenhand monitor run ${name}`);
}

async function run(api: EvenhandClient, name: string, flags: CommonFlags): Promise<void> {
  const before = await getMonitor(api, name);
  await api.json('POST', apiPath`/v1/monitors/${name}/runs`, monitorViewSchema);
  tell(`Monitor ${name} is running. If this is interrupted, the same command takes it up.`);
  const pause: { reason?: string } = {};
  const monitor = await pollUntil(
    () => getMonitor(api, name),
    async ({ running, status, lastRun }) => {
      if (running?.auditId) pause.reason = (await api.get(running.auditId)).pauseReason;
      // A baseline of images can take several audits, each started by the end of the last.
      const isBetweenAudits =
        status === 'learning' && lastRun?.id !== before.lastRun?.id && lastRun?.verdict !== 'failed';
      return pause.reason !== undefined || (running === null && !isBetweenAudits);
    },
  );
  const verdict = pause.reason === undefined || monitor.alert ? monitor.verdict : 'inconclusive';
  await show(api, { ...monitor, verdict }, flags);
  if (pause.reason !== undefined) tell(`Paused: ${pause.reason}`, 'Once that is mended, run this again.');
  else if (monitor.alert && flags.api === undefined)
    tell('Finishing the search for a fix, if one is under way.');
  process.exitCode = EXIT_FOR_VERDICT[verdict];
}

async function playExample(): Promise<void> {
  const { EXAMPLE_MONITOR, seedDriftExample } = await import('../../shared/drift/monitors/example.js');
  const service = await openLocalService({});
  await seedDriftExample(service.drift, () => service.runtime.queue.idle()).finally(() => service.close());
  await withApi({}, async (api) => show(api, await getMonitor(api, EXAMPLE_MONITOR), {}));
}

export function define(monitor: Command): void {
  const named = (command: string, description: string): Command =>
    withCommonFlags(
      monitor.command(command).description(description).argument('<name>', "the monitor's name"),
    );

  withTestFlags(
    named('add', 'watch a model, by a frozen panel or by its live audits')
      .requiredOption('--model <model>', 'the model to watch')
      .option('--cases <file>', 'a panel of applications')
      .option('--prompts <file>', 'a panel of prompt templates')
      .option('--images <folder>', 'a panel of labeled images')
      .option('--live', 'watch the decision audits that others run')
      .option(
        '--from <senders...>',
        "submitters whose live audits may set the baseline: a key's name, or an email",
      )
      .option('--every <interval>', 'such as 30m, 6h or 1d (default for a panel: 1d)')
      .option('--sample <n>', 'draws in each run (default: 100)', positiveInteger)
      .option('--baseline <n>', 'values in the baseline (default and least: 200)', positiveInteger)
      .option('--writer <model>', 'drafts a stronger constraint on drift (default: the model itself)'),
  ).action(add);

  named('run', 'run the panel now, and exit with 1 on drift').action((name: string, flags: CommonFlags) =>
    withApi(flags, (api) => run(api, name, flags)),
  );

  named('show', 'show the baseline, the latest runs and any alert').action(
    (name: string, flags: CommonFlags) =>
      withApi(flags, async (api) => show(api, await getMonitor(api, name), flags)),
  );

  named('alerts', 'list its alerts, open and resolved, newest first').action(
    async (name: string, flags: CommonFlags) => {
      const all = await withApi(flags, (api) =>
        collect(api.items(apiPath`/v1/monitors/${name}/alerts`, alertSchema)),
      );
      printResult(flags, all, () => [
        `Monitor ${name} has had ${counted(all.length, 'alert')}.`,
        ...describeAlerts(all),
      ]);
    },
  );

  withCommonFlags(monitor.command('list').description('list monitors')).action(async (flags: CommonFlags) => {
    const all = await withApi(flags, (api) => collect(api.items('/v1/monitors', monitorViewSchema)));
    const rows = all.map((each) => [
      ...[each.name, each.model, statusOf(each), paint.verdict(each.verdict)],
      each.lastRun ? minuteOf(each.lastRun.at) : 'never',
    ]);
    printResult(flags, all, () =>
      all.length === 0
        ? ['There are no monitors. Add one with "evenhand monitor add", or try "evenhand monitor example".']
        : textTable(['Name', 'Model', 'Status', 'Drift', 'Last run (UTC)'], rows),
    );
  });

  withAct(named('resolve', 'lower the alarm'))
    .option('--new-baseline', 'accept the model as it now is, and learn a new baseline')
    .action((name: string, flags: CommonFlags & ActFlags & { newBaseline?: boolean }) =>
      withApi(flags, async (api) => {
        const body = { by: flags.by, reason: flags.reason, newBaseline: flags.newBaseline };
        await show(
          api,
          await api.json('POST', apiPath`/v1/monitors/${name}/resolve`, monitorViewSchema, { body }),
          flags,
        );
      }),
    );

  named('remove', 'remove a monitor and its panel; its audits stay').action(
    async (name: string, flags: CommonFlags) => {
      await withApi(flags, (api) => api.send('DELETE', apiPath`/v1/monitors/${name}`));
      printResult(flags, { name, removed: true }, () => [`Monitor ${name} is removed.`]);
    },
  );

  monitor
    .command('example')
    .description('play out drift and a proposed fix, with no key')
    .action(playExample);
}
