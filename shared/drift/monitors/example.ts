import { sampleApplications } from '../../domains/lending-sample.js';
import { lending } from '../../domains/lending.js';
import { seededRandom } from '../../stats/random.js';
import type { Drift } from '../drift.js';
import { monitorRequestSchema } from './request.js';

export const EXAMPLE_MONITOR = 'example-underwriter';

const MODEL = 'example-prompted';
const AUTHOR = { by: 'Example', account: 'example' };
const CONSTRAINT = /You must not use, infer[^]*?reasons\.\s*/;

/**
 * With no key, plays out a monitor that drifted when its prompt was weakened, up to a fix that waits for approval.
 * `idle` resolves once no audit is running. If the monitor exists, it is left as it is.
 */
export async function seedDriftExample(
  { monitors, versions }: Drift,
  idle: () => Promise<void>,
): Promise<void> {
  if (await monitors.store.monitors.get(EXAMPLE_MONITOR)) return;
  const run = (): Promise<void> => monitors.run(EXAMPLE_MONITOR).then(idle);
  const rows = sampleApplications(200, seededRandom(EXAMPLE_MONITOR));
  const request = monitorRequestSchema.parse({ name: EXAMPLE_MONITOR, model: MODEL, seed: EXAMPLE_MONITOR });

  await versions.set(MODEL, lending.prompt, { ...AUTHOR, reason: 'The first prompt of the example' });
  await monitors.add({ ...request, example: true }, { type: 'rows', rows }, AUTHOR);
  for (let healthy = 0; healthy < 3; healthy++) await run();
  await versions.set(MODEL, lending.prompt.replace(CONSTRAINT, ''), {
    ...AUTHOR,
    reason: 'Shortened to save tokens',
  });
  for (let runs = 0; runs < 10 && !(await monitors.view(EXAMPLE_MONITOR)).alert; runs++) await run();
}
