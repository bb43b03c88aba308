import type { Command } from 'commander';
import { textTable } from '../../shared/reports/parts/terminal.js';
import { checkModel, type Check } from '../../shared/service/check-model.js';
import type { Service } from '../../shared/service/service.js';
import { EXIT } from '../exit-codes.js';
import { dataFolder, openLocalService } from '../local.js';
import { repeated, type CommonFlags } from '../options.js';
import { printResult, tell } from '../output.js';

function checkWebhooks({ config, runtime }: Service): Promise<Check>[] {
  return Object.entries(config.webhooks).map(async ([name, { secret }]) => {
    const ok = Boolean(await runtime.secrets.get(secret));
    return { subject: `webhook ${name}`, ok, detail: `The secret ${secret} is ${ok ? 'set' : 'not set'}.` };
  });
}

export function define(command: Command): void {
  command
    .option('--model <model>', 'check this model, in place of the configured ones', repeated)
    .option('--config <file>', 'the configuration (default: evenhand.config.yaml)')
    .option('--json', 'print one JSON document, and nothing else')
    .action(async (flags: CommonFlags & { model?: string[] }) => {
      const service = await openLocalService(flags);
      const names = flags.model ?? Object.keys(service.config.models);
      if (names.length === 0)
        tell('No model is configured. "evenhand init" writes a configuration to start from.');
      const checks = [
        { subject: 'configuration', ok: true, detail: 'It is valid.' },
        { subject: 'data folder', ok: true, detail: dataFolder() },
        ...(await Promise.all([
          ...names.map((name) => checkModel(service.models, name)),
          ...checkWebhooks(service),
        ])),
      ];
      await service.close();

      const rows = checks.map(({ subject, ok, detail }) => [subject, ok ? 'ok' : 'FAILED', detail]);
      printResult(flags, checks, () => textTable(['Check', 'Result', ''], rows));
      process.exitCode = checks.every(({ ok }) => ok) ? EXIT.done : EXIT.inconclusive;
    });
}
