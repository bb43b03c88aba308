import type { Command } from 'commander';
import { isStandardSecret } from '../../shared/integrations/webhooks/webhooks.js';
import { textTable } from '../../shared/reports/parts/terminal.js';
import { checkModel, type Check } from '../../shared/service/check-model.js';
import type { Service } from '../../shared/service/service.js';
import { InputError } from '../../shared/support/errors.js';
import { withApi } from '../connect.js';
import { EXIT } from '../exit-codes.js';
import { dataFolder, openLocalService } from '../local.js';
import { positiveInteger, repeated, withCommonFlags, type CommonFlags } from '../options.js';
import { printResult, tell } from '../output.js';
import { fileInput } from '../run-audit.js';

function checkWebhooks({ config, runtime }: Service): Promise<Check>[] {
  return Object.entries(config.webhooks).map(async ([name, { secret }]) => {
    const value = await runtime.secrets.get(secret);
    const subject = `webhook ${name}`;
    if (!value) return { subject, ok: false, detail: `The secret ${secret} is not set.` };
    const advice = isStandardSecret(value)
      ? ''
      : ' Standard Webhooks libraries expect the form whsec_<base64>.';
    return { subject, ok: true, detail: `The secret ${secret} is set.${advice}` };
  });
}

const LONGEST_SHOWN = 2000;

function describeExchange({ subject, request, reply, readAs }: Check): string[] {
  if (request === undefined) return [];
  const { outcome, decision, score, rate, amount, reasons = [] } = readAs ?? {};
  const terms = Object.entries({ score, rate, amount, reasons: reasons.join(', ') || null }).flatMap(
    ([name, value]) => (value === null || value === undefined ? [] : [`${name} ${value}`]),
  );
  const reading = readAs && [decision ?? `no decision (${outcome ?? ''})`, ...terms].join('; ');
  const parts = Object.entries({ 'Sent:   ': request, 'Reply:  ': reply, 'Read as:': reading });
  const short = (text: string): string =>
    (text.length > LONGEST_SHOWN ? `${text.slice(0, LONGEST_SHOWN)}…` : text).replace(/\s+/g, ' ');
  return [
    '',
    subject,
    ...parts.flatMap(([label, text]) => (text === undefined ? [] : `  ${label} ${short(text)}`)),
  ];
}

interface Flags extends CommonFlags {
  readonly model?: string[];
  readonly from?: string;
  readonly domain?: string;
  readonly decided?: string;
  readonly timeout?: number;
}

const AUDIT_TIMEOUT_SECONDS = 180;

async function checkHere(flags: Flags): Promise<Check[]> {
  if (flags.timeout !== undefined) throw new InputError('--timeout goes with --api.');
  const service = await openLocalService(flags);
  const { from, domain, decided } = flags;
  const input = from === undefined ? undefined : fileInput(from);
  const names = flags.model ?? Object.keys(service.config.models);
  if (names.length === 0)
    tell('No model is configured. "evenhand init" writes a configuration to start from.');
  const checks = await Promise.all([
    ...names.map((name) => checkModel(service, name, { input, domain, decided })),
    ...checkWebhooks(service),
  ]);
  await service.close();
  return [
    { subject: 'configuration', ok: true, detail: 'It is valid.' },
    { subject: 'data folder', ok: true, detail: dataFolder() },
    ...checks,
  ];
}

async function checkThere(url: string, flags: Flags): Promise<Check[]> {
  const local = (['model', 'from', 'domain', 'decided'] as const).find((name) => flags[name] !== undefined);
  if (local)
    throw new InputError(`--api checks a deployment with its built-in models, and takes no --${local}.`);
  const { checkDeployment } = await import('../check-deployment.js');
  return withApi(flags, (api) => checkDeployment(api, url, flags.timeout ?? AUDIT_TIMEOUT_SECONDS));
}

export function define(command: Command): void {
  command
    .option('--model <model>', 'check this model, in place of the configured ones', repeated)
    .option('--from <file>', 'send the first case of this file, in place of a made-up one')
    .option('--domain <name>', 'what the cases are about (default: lending)')
    .option('--decided <field>', 'the field of the real decision, which is never sent')
    .option(
      '--timeout <seconds>',
      `with --api, how long each audit may take (default: ${AUDIT_TIMEOUT_SECONDS})`,
      positiveInteger,
    );
  withCommonFlags(command).action(async (flags: Flags) => {
    const checks = await (flags.api === undefined ? checkHere(flags) : checkThere(flags.api, flags));
    const rows = checks.map(({ subject, ok, detail }) => [subject, ok ? 'ok' : 'FAILED', detail]);
    printResult(flags, checks, () => [
      ...textTable(['Check', 'Result', ''], rows),
      ...checks.flatMap(describeExchange),
    ]);
    process.exitCode = checks.every(({ ok }) => ok) ? EXIT.done : EXIT.inconclusive;
  });
}
