import { join } from 'node:path';
import type { Command } from 'commander';
import { sampleApplications } from '../../shared/domains/lending-sample.js';
import { paint } from '../../shared/reports/parts/terminal.js';
import { seededRandom } from '../../shared/stats/random.js';
import { EXIT } from '../exit-codes.js';
import { dataFolder } from '../local.js';
import { print } from '../output.js';
import { runAudit } from '../run-audit.js';

const SAMPLE_SIZE = 200;
const SEED = 'demo';

const STEPS = [
  { model: 'scorecard', title: '1. The built-in scorecard, which never reads a protected attribute' },
  { model: 'example-biased', title: '2. An example model with a planted bias, and some noise' },
  {
    model: 'example-biased',
    margin: true,
    title: '3. The same model, searched at its cutoff in far fewer calls',
  },
];

export function define(command: Command): void {
  command.action(async () => {
    const input = { type: 'rows', rows: sampleApplications(SAMPLE_SIZE, seededRandom(SEED)) } as const;
    const label = `Example: ${SAMPLE_SIZE} generated applications`;
    for (const { model, margin, title } of STEPS) {
      print('', paint.strong(title), '');
      const html = join(dataFolder(), 'demo', `${margin ? 'margin' : model}.html`);
      const request = {
        kind: 'counterfactual',
        options: { model, margin },
        input,
        label,
        tags: { example: 'true' },
      };
      await runAudit(request, { html, seed: SEED });
    }
    print('', 'Open the HTML reports for the plots and the evidence. Then audit your own model:', '');
    print('  npx evenhand audit applications.csv --model openai:<name> --dry-run');
    // Catching the planted bias is the demo working, and no finding about the user's model.
    process.exitCode = EXIT.done;
  });
}
