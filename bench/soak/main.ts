import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { z } from 'zod';
import { EvenhandClient } from '../../shared/client/client.js';
import { sampleApplications } from '../../shared/domains/lending-sample.js';
import { seededRandom } from '../../shared/stats/random.js';
import { UserError } from '../../shared/support/errors.js';
import { collect, range } from '../../shared/support/iterate.js';
import { newToken } from '../../shared/support/tokens.js';
import { whole } from '../../shared/support/wording.js';
import { EVENHAND, startServer } from '../support/processes.js';
import { startFaultyModel } from './faulty-model.js';

const AUDITS = Number(process.argv[2] ?? 10_000);
const KILLS = 20;
const FAULT_SHARE = 0.1;
const CALLERS = 100;
const GIVE_UP_AFTER_MS = 30 * 60_000;

const folder = mkdtempSync(join(tmpdir(), 'evenhand-soak-'));
const model = await startFaultyModel(FAULT_SHARE);
const limits = { concurrency: 128, timeoutSeconds: 2 };
const config = {
  models: { faulty: { provider: 'http', url: model.url, limits } },
  api: { requestsPerSecond: 10_000 },
};
writeFileSync(join(folder, 'evenhand.config.yaml'), JSON.stringify(config));

const key = newToken();
const inFolder = { cwd: folder, env: { EVENHAND_ADMIN_KEY: key } };
let server = await startServer([EVENHAND, 'serve', '--port', '0'], inFolder);
const client = new EvenhandClient({ url: server.url, key });
const start = Date.now();

/** As a lending system would: it tries again while the server is down, but never after a refusal. */
async function persistently<T>(request: () => Promise<T>): Promise<T> {
  for (;;) {
    try {
      return await request();
    } catch (error) {
      if (error instanceof UserError || Date.now() - start > GIVE_UP_AFTER_MS) throw error;
    }
  }
}

const waiting = sampleApplications(AUDITS, seededRandom('soak'));
/** Each audit's ending, as its caller first saw it. */
const endings = new Map<string, string>();

async function call(): Promise<void> {
  for (let next = waiting.pop(); next; next = waiting.pop()) {
    const [body, idempotencyKey] = [
      { kind: 'counterfactual', model: 'faulty', cases: [next] },
      String(next.id),
    ];
    const { id } = await persistently(() => client.submit(body, idempotencyKey));
    const { status, verdict, endedAt } = await persistently(() => client.finish(id));
    assert.equal(status, 'done');
    endings.set(id, [verdict, endedAt].join());
  }
}

async function killNowAndThen(): Promise<void> {
  for (const kill of range(1, KILLS + 1)) {
    while (endings.size < (kill * AUDITS) / (KILLS + 1)) await sleep(10);
    await server.stop('SIGKILL');
    server = await startServer([EVENHAND, 'serve', '--port', new URL(server.url).port], inFolder);
  }
}

const evenhand = (...args: string[]): unknown =>
  JSON.parse(
    execFileSync(process.execPath, [EVENHAND, ...args, '--json'], {
      ...inFolder,
      maxBuffer: 2 ** 28,
    }).toString(),
  );

try {
  await Promise.all([killNowAndThen(), ...range(0, CALLERS).map(call)]);
  const stored = await collect(client.list());
  assert.equal(endings.size, AUDITS, 'Each submission makes one audit');
  assert.deepEqual(
    new Map(stored.map(({ id, verdict, endedAt }) => [id, [verdict, endedAt].join()])),
    endings,
    'Each ends once',
  );

  evenhand('export', '--from', '2000-01-01', '--out', 'export');
  const verification = z
    .object({ verdict: z.string(), resultsRecomputed: z.number() })
    .parse(evenhand('verify', 'export'));
  assert.deepEqual(verification, { verdict: 'intact', resultsRecomputed: AUDITS });

  const verdicts = new Map<unknown, number>();
  for (const { verdict } of stored) verdicts.set(verdict, (verdicts.get(verdict) ?? 0) + 1);
  assert.ok(!verdicts.has('flagged'), 'No fault is taken for bias');
  console.log(`${whole(AUDITS)} audits each ended once, through ${KILLS} kills, and their export verifies.`);
  console.log(
    `${whole(model.counts.faults)} of ${whole(model.counts.calls)} calls failed. Verdicts:`,
    verdicts,
  );
  console.log(`It took ${whole((Date.now() - start) / 1000)} s.`);
} finally {
  await server.stop();
  model.close();
  rmSync(folder, { recursive: true });
}
