// How much longer a server takes to answer while it does heavy work.
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { parseArgs } from 'node:util';
import { EvenhandClient } from '../../shared/client/client.js';
import { sampleApplications } from '../../shared/domains/lending-sample.js';
import { seededRandom } from '../../shared/stats/random.js';
import { newToken } from '../../shared/support/tokens.js';
import { whole } from '../../shared/support/wording.js';
import { inventedDecisions, toCsv, type LenderRow } from '../outcomes/lender.js';
import { EVENHAND, median, startServer } from '../support/processes.js';

const MOST_EXTRA_MS = 250;
const BETWEEN_SAMPLES_MS = 100;

const { values } = parseArgs({
  options: { cases: { type: 'string', default: '50000' }, rows: { type: 'string', default: '200000' } },
});
const folder = mkdtempSync(join(tmpdir(), 'evenhand-bench-'));
const key = newToken();
const server = await startServer([EVENHAND, 'serve', '--port', '0'], {
  cwd: folder,
  env: { EVENHAND_ADMIN_KEY: key },
});
const client = new EvenhandClient({ url: server.url, key });

const PROBES: Readonly<Record<string, () => Promise<unknown>>> = {
  '/health': async () => (await fetch(`${server.url}/health`)).text(),
  async 'a one-case verdict'() {
    const cases = sampleApplications(1, seededRandom('probe'));
    return client.finish((await client.submit({ kind: 'counterfactual', model: 'scorecard', cases })).id);
  },
};

/** Each probe's times, over and over until `work` ends. */
async function timesDuring(work: Promise<unknown>): Promise<number[][]> {
  const state = { isOver: false };
  const sampling = Object.values(PROBES).map(async (probe) => {
    const times: number[] = [];
    do {
      const start = performance.now();
      await probe();
      times.push(performance.now() - start);
      await sleep(BETWEEN_SAMPLES_MS);
    } while (!state.isOver);
    return times;
  });
  await work.finally(() => (state.isOver = true));
  return Promise.all(sampling);
}

/** It is uploaded first, so that making the file is no part of what is measured. */
function upload(rows: readonly LenderRow[]): Promise<string> {
  return client.upload('rows.csv', new Blob([toCsv(rows)]));
}

async function audit(body: Parameters<EvenhandClient['submit']>[0]): Promise<string> {
  const { id, verdict } = await client.finish((await client.submit(body)).id);
  if (verdict !== 'flagged') throw new Error(`The audit was ${String(verdict)}`);
  return id;
}

async function download(id: string, format: string): Promise<void> {
  const headers = { authorization: `Bearer ${key}` };
  const { body } = await fetch(`${server.url}/v1/audits/${id}/report?format=${format}`, { headers });
  await body?.pipeTo(new WritableStream());
}

try {
  await timesDuring(sleep(1000));
  const idle = (await timesDuring(sleep(3000))).map(median);
  const report = async (name: string, work: Promise<unknown>): Promise<void> => {
    for (const [probe, times] of (await timesDuring(work)).entries()) {
      const [usual, worst] = [median(times), Math.max(...times)].map((time) => time - (idle[probe] ?? 0));
      const isMet = (worst ?? 0) < MOST_EXTRA_MS;
      console.log(
        `${name}, ${Object.keys(PROBES)[probe] ?? ''}: ${whole(usual ?? 0)} ms longer as a rule, and ${whole(worst ?? 0)} at worst, of ${times.length}. ${isMet ? 'Met' : 'MISSED'}`,
      );
      if (!isMet) process.exitCode = 1;
    }
  };

  const cases = await upload(sampleApplications(Number(values.cases), seededRandom('batch')) as LenderRow[]);
  const batch = audit({ kind: 'counterfactual', model: 'example-biased', upload: cases });
  await report(`An audit of ${whole(Number(values.cases))} cases`, batch);
  const id = await batch;
  await report(
    'Its reports',
    Promise.all(['json', 'html', 'csv', 'junit'].map((format) => download(id, format))),
  );

  const rows = await upload(inventedDecisions(Number(values.rows), 'single', 'bench'));
  const options = {
    groups: ['race', 'sex'],
    outcome: 'decision',
    favorable: ['approve'],
    controls: ['income', 'credit_score'],
    proxies: true,
    alternatives: true,
  };
  await report(
    `Outcomes of ${whole(Number(values.rows))} rows`,
    audit({ kind: 'outcomes', upload: rows, ...options }),
  );
} finally {
  await server.stop();
  rmSync(folder, { recursive: true });
}
