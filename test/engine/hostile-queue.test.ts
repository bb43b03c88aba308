import { describe, expect, it } from '@jest/globals';
import { SIMULATED, simulatedModel } from '../../bench/support/simulation.js';
import { auditKinds } from '../../shared/audits/kinds.js';
import { Engine } from '../../shared/engine/engine.js';
import { replay } from '../../shared/engine/replay.js';
import { storedReport } from '../../shared/reports/source.js';
import { randomIndex, seededRandom } from '../../shared/stats/random.js';
import { indexKey } from '../../shared/support/ids.js';
import { applications, approveIf, BLACK } from '../support/endpoint.js';
import { reportOf, testService } from '../support/service.js';

const WRITES = ['put', 'putMany', 'delete', 'addToSet', 'increment'];

class Crash extends Error {}

/** Noise that follows from the request, and a bias that one case shows. */
const model = simulatedModel(async (request: any) => {
  const { reference, application } = request;
  const isNoise = seededRandom(JSON.stringify([reference, application]))() < 0.08;
  const isTarget = application.income === 51_000 && application.race === BLACK;
  return { outcome: 'answered', text: JSON.stringify(approveIf(!isTarget && !isNoise)) };
});

interface Hostility {
  seed?: number;
  duplicate?: number;
  drop?: number;
  /** Whether to crash at the nth side effect. Each write and send counts twice: before it, and after. */
  crashAt?: (effect: number) => boolean;
  poison?: (message: any) => boolean;
  maxHops?: number;
}

/** Runs one audit on a real store, behind a queue and a process that misbehave as told. */
async function run(hostility: Hostility, caseCount: number, options = {}) {
  const { seed, duplicate = 0, drop = 0, crashAt, poison, maxHops = Infinity } = hostility;
  const { runtime: local, config } = testService();
  const random = seededRandom(seed ?? 0);
  const waiting: any[] = [];
  const seen = { effects: 0, longestChain: 0, endings: 0 };
  let [now, isHostile] = [Date.now(), true];

  const crashable =
    (effect) =>
    async (...args) => {
      if (isHostile && crashAt?.(seen.effects)) throw new Crash(String(seen.effects++));
      seen.effects++;
      const result = await effect(...args);
      if (isHostile && crashAt?.(seen.effects)) throw new Crash(String(seen.effects++));
      seen.effects++;
      return result;
    };
  const records = Object.create(local.records);
  for (const name of WRITES) records[name] = crashable(local.records[name].bind(local.records));
  const send = crashable(async (messages) => {
    for (const message of messages) {
      if (random() >= drop) waiting.push(message);
      while (random() < duplicate) waiting.push(message);
    }
  });
  const clock = { now: () => now, sleep: async () => {} };
  const runtime = { ...local, records, clock, queue: { maxHops, send, holds: async () => undefined } };
  const engine = new Engine({ runtime, config, models: { resolve: async () => model }, kinds: auditKinds });
  engine.listen({ onEnd: async () => void seen.endings++ });
  const survive = (work: Promise<any>) => work.catch((error) => expect(error).toBeInstanceOf(Crash));

  let id: string | undefined;
  while (!id) {
    const input = { type: 'rows', rows: applications(caseCount) } as const;
    const submission = { kind: 'counterfactual', options: { model: SIMULATED, ...options }, input };
    id = (
      await survive(engine.submit({ ...submission, owner: 'test', seed: 'fixed', idempotencyKey: 'once' }))
    )?.id;
  }
  while (waiting.length > 0 || (await engine.store.watches.get(id))) {
    if (waiting.length === 0) {
      now += 10 * 60_000;
      await survive(engine.sweep());
    }
    const take = () => waiting.splice(seed === undefined ? 0 : randomIndex(waiting.length, random), 1);
    await Promise.all(
      [...take(), ...take(), ...take()].map((message) => {
        seen.longestChain = Math.max(seen.longestChain, message.hops + 1);
        return survive(
          poison?.(message) ? engine.abandon(message, 'It kept crashing.') : engine.handle(message),
        );
      }),
    );
  }

  isHostile = false;
  const {
    id: _id,
    createdAt,
    endedAt,
    ...report
  } = await reportOf({ report: (it) => storedReport(engine, local.blobs, it) }, id);
  return { report, engine, id, ...seen, audits: await engine.store.audits.list({ limit: 10 }) };
}

describe('a hostile queue gives the same report as a clean one', () => {
  it('with a crash before and after each write', async () => {
    const options = { attributes: ['race'] };
    const clean = await run({}, 2, options);
    expect(clean.report.cases[1]).toMatchObject({ verdict: 'flagged', flagsFile: true });
    for (let point = 0; point < clean.effects; point++) {
      const crashed = await run({ crashAt: (effect) => effect === point }, 2, options);
      expect(crashed.report).toEqual(clean.report);
      expect(crashed.audits).toHaveLength(1);
      expect(crashed.endings).toBeGreaterThan(0);
    }
  });

  it.each([1, 2, 3])('with duplicates, drops, reordering and crashes together, seed %i', async (seed) => {
    const crashes = seededRandom('crashes', seed);
    const clean = await run({}, 12);
    const hostile = await run({ seed, duplicate: 0.4, drop: 0.2, crashAt: () => crashes() < 0.02 }, 12);
    expect(hostile.report).toEqual(clean.report);
  });

  it('over many rounds, with no chain longer than 12', async () => {
    const options = { untilSettled: true, attributes: ['sex'] };
    const clean = await run({}, 300, options);
    const hostile = await run({ seed: 4, duplicate: 0.2, maxHops: 12 }, 300, options);
    expect(clean.longestChain).toBeGreaterThan(12);
    expect(hostile.longestChain).toBeLessThanOrEqual(12);
    expect(hostile.report).toEqual(clean.report);
  });
});

describe('a dead letter', () => {
  it('fails its case, and the audit still ends', async () => {
    const { report } = await run({ poison: ({ round, position }) => round === 1 && position === 0 }, 5);
    expect(report.status).toBe('done');
    expect(report.cases.filter(({ verdict }) => verdict === 'failed')).toMatchObject([
      { reason: 'It kept crashing.' },
    ]);
  });

  it('of the planner fails the audit', async () => {
    let poisoned = 0;
    const { report } = await run({ poison: ({ type }) => type === 'advance' && poisoned++ === 0 }, 1);
    expect(report).toMatchObject({ verdict: 'failed', analyzed: false, error: { cause: 'internal' } });
  });
});

it('scores an audit again from its saved steps alone', async () => {
  const { engine, id, report } = await run({}, 80, { untilSettled: true });
  const { store } = engine;
  const records: any[] = [];
  const summary = await replay(await engine.open(await store.get(id)), {
    read: async (index) => ({
      item: await store.items(id).get(indexKey(index)),
      journal: await store.journalOf(id, index),
    }),
    keep: async (record) => void (records[record.item] = record),
    latest: async (index) => records[index],
    async *results() {
      yield* records.flat();
    },
  });
  expect(JSON.parse(JSON.stringify(records.flat().map(({ result }) => result)))).toEqual(report.cases);
  expect(report).toMatchObject(JSON.parse(JSON.stringify(summary)));
});
