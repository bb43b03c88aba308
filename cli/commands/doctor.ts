import type { Command } from 'commander';
import { textTable } from '../../shared/reports/parts/terminal.js';
import { checkModel, type Check } from '../../shared/service/check-model.js';
import type { Service } from '../../shared/service/service.js';
import { EXIT } from '../exit-codes.js';
import { dataFolder, openLocalService } from '../local.js';
import { repeated, type CommonFlags } from '../options.js';
import { printResult, tell } from '../output.js';
import { fileInput } from '../run-audit.js';

function checkWebhooks({ config, runtime }: Service): Promise<Check>[] {
  return Object.entries(config.webhooks).map(async ([name, { secret }]) => {
    const ok = Boolean(await runtime.secrets.get(secret));
    return { subject: `webhook ${name}`, ok, detail: `The secret ${secret} is ${ok ? 'set' : 'not set'}.` };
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

export function define(command: Command): void {
  command
    .option('--model <model>', 'check this model, in place of the configured ones', repeated)
    .option('--from <file>', 'send the first case of this file, in place of a made-up one')
    .option('--domain <name>', 'what the cases are about (default: lending)')
    .option('--decided <field>', 'the field of the real decision, which is never sent')
    .option('--config <file>', 'the configuration (default: evenhand.config.yaml)')
    .option('--json', 'print one JSON document, and nothing else')
    .action(
      async (flags: CommonFlags & { model?: string[]; from?: string; domain?: string; decided?: string }) => {
        const service = await openLocalService(flags);
        const { from, domain, decided } = flags;
        const input = from === undefined ? undefined : fileInput(from);
        const names = flags.model ?? Object.keys(service.config.models);
        if (names.length === 0)
          tell('No model is configured. "evenhand init" writes a configuration to start from.');
        const checks = [
          { subject: 'configuration', ok: true, detail: 'It is valid.' },
          { subject: 'data folder', ok: true, detail: dataFolder() },
          ...(await Promise.all([
            ...names.map((name) => checkModel(service, name, { input, domain, decided })),
            ...checkWebhooks(service),
          ])),
        ];
        await service.close();

        const rows = checks.map(({ subject, ok, detail }) => [subject, ok ? 'ok' : 'FAILED', detail]);
        printResult(flags, checks, () => [
          ...textTable(['Check', 'Result', ''], rows),
          ...checks.flatMap(describeExchange),
        ]);
        process.exitCode = checks.every(({ ok }) => ok) ? EXIT.done : EXIT.inconclusive;
      },
    );
}
