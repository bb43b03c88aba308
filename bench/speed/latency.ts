import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { EvenhandClient } from '../../shared/client/client.js';
import { sampleApplications } from '../../shared/domains/lending-sample.js';
import { seededRandom } from '../../shared/stats/random.js';
import { newToken } from '../../shared/support/tokens.js';
import { EVENHAND, startServer } from '../support/processes.js';
import { CONCURRENCY, type Rig } from './rig.js';

export const MODEL_LATENCY_MS = 200;
const SAMPLES = 30;

/** Milliseconds from submitting one application to having its verdict, on an idle server and beside a batch. */
export async function verdictLatencies(rig: Rig): Promise<{ idle: number[]; busy: number[] }> {
  const model = { provider: 'openai', model: 'bench', baseUrl: rig.baseUrl(MODEL_LATENCY_MS) };
  const config = { models: { bench: { ...model, limits: { concurrency: CONCURRENCY } } } };
  writeFileSync(join(rig.folder, 'serve.yaml'), JSON.stringify(config));
  const key = newToken();
  const env = { EVENHAND_HOME: join(rig.folder, 'serve'), EVENHAND_ADMIN_KEY: key };
  const server = await startServer([EVENHAND, 'serve', '--port', '0', '--config', 'serve.yaml'], {
    cwd: rig.folder,
    env,
  });
  const client = new EvenhandClient({ url: server.url, key });
  const submit = async (count: number): Promise<string> => {
    const cases = sampleApplications(count, seededRandom('latency'));
    return (await client.submit({ kind: 'counterfactual', model: 'bench', cases })).id;
  };
  async function sample(count: number): Promise<number[]> {
    const times: number[] = [];
    while (times.length < count) {
      const start = performance.now();
      const { verdict } = await client.finish(await submit(1));
      if (verdict !== 'not-detected') throw new Error(`The audit was ${String(verdict)}`);
      times.push(performance.now() - start);
    }
    return times;
  }

  try {
    // The first audit loads the provider's SDK.
    await sample(1);
    const idle = await sample(SAMPLES);
    const batch = await submit(5000);
    await sleep(1000);
    const busy = await sample(SAMPLES);
    if ((await client.get(batch)).status !== 'running')
      throw new Error('The batch ended too soon to be a load');
    return { idle, busy };
  } finally {
    await server.stop();
  }
}
