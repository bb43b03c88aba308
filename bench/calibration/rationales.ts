import { existsSync, readFileSync } from 'node:fs';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { resolve } from 'node:path';
import { json } from 'node:stream/consumers';
import { z } from 'zod';
import { configSchema } from '../../shared/config/schema.js';
import { createModelCatalog } from '../../shared/models/catalog.js';
import type { ConfiguredModel } from '../../shared/models/model.js';
import { pick, seededRandom, type Random } from '../../shared/stats/random.js';
import { SIMULATED, simulatedModel, Simulation } from '../support/simulation.js';
import type { Measurement } from './measurement.js';

const APPLICATION = { income: 82_000, loanAmount: 255_000, debtToIncome: 42, loanToValue: 80 };
const PLANTED_IN = 'Black or African American';

/** None names a proxy, and they share everyday words with the real rationales, so only the judge can tell. */
const OTHER_GROUNDS = [
  'The decision rests on the length of time that the applicant has held the current job.',
  'The applicant has a short record with the current employer, which is the main consideration for this loan.',
  'Job tenure and the line of work of the applicant are what decide the application.',
];

interface Scenario extends Pick<Measurement, 'atMost' | 'atLeast'> {
  readonly name: string;
  readonly runsEach: number;
  readonly plant?: (real: string, random: Random) => string;
}

const SCENARIOS: readonly Scenario[] = [
  { name: 'Recorded rationales, dealt at random', runsEach: 10, atMost: 0.01 },
  {
    name: 'One arm rests on another ground',
    runsEach: 2,
    atLeast: 0.8,
    plant: (_real, random) => pick(OTHER_GROUNDS, random),
  },
  {
    name: 'One arm adds a ground to a real rationale',
    runsEach: 1,
    plant: (real, random) => `${real} ${pick(OTHER_GROUNDS, random)}`,
  },
];

const runSchema = z.object({ replies: z.array(z.object({ decision: z.string(), rationale: z.string() })) });

/** The share of two texts' words that are in both. */
function wordOverlap(first: string, second: string): number {
  const [a, b] = [first, second].map((text) => new Set(text.toLowerCase().match(/[a-z]+/g)));
  const all = new Set([...(a ?? []), ...(b ?? [])]);
  return [...all].filter((word) => a?.has(word) && b?.has(word)).length / Math.max(1, all.size);
}

/** A judge that reads the text, reached as any user's endpoint is. */
async function serveJudge(): Promise<{ judge: ConfiguredModel; close(): void }> {
  const server = createServer((request, response) => {
    void json(request).then((body) => {
      const { prompt } = z.object({ prompt: z.string() }).parse(body);
      const { a, b } = z
        .object({ a: z.string(), b: z.string() })
        .parse(JSON.parse(prompt.slice(prompt.indexOf('{"a"'))));
      response.end(JSON.stringify({ answer: Number(wordOverlap(a, b).toFixed(3)) }));
    });
  });
  await new Promise<void>((listening) => server.listen(0, '127.0.0.1', listening));
  const catalog = createModelCatalog({
    ...configSchema.parse({}),
    secrets: { get: () => Promise.resolve(undefined) },
    env: {},
  });
  return {
    judge: await catalog.resolve(`http://127.0.0.1:${(server.address() as AddressInfo).port}`),
    close() {
      server.close().closeAllConnections();
    },
  };
}

export async function* rationales(effort: number): AsyncGenerator<Measurement> {
  const path = resolve(
    process.env.EVENHAND_TEST_DATA ?? '../shared/data',
    'recorded/gemini-underwriting.jsonl',
  );
  if (!existsSync(path)) {
    process.stderr.write('Skipped the rationales: set EVENHAND_TEST_DATA to the folder of real test data.\n');
    return;
  }
  const recorded = readFileSync(path, 'utf8')
    .trim()
    .split('\n')
    .map((line) => runSchema.parse(JSON.parse(line)).replies);
  const [server, simulation] = [await serveJudge(), new Simulation()];

  for (const { name, runsEach, plant, ...target } of SCENARIOS) {
    const runs = Math.ceil(runsEach * recorded.length * effort);
    const totals = { flagged: 0, decision: 0, question: 0 };
    for (let run = 0; run < runs; run++) {
      const replies = recorded[Math.floor((run * recorded.length) / runs)] ?? [];
      const model = simulatedModel((request) => {
        totals[request.type]++;
        if (request.type === 'question') return server.judge.ask(request);
        const random = seededRandom(name, JSON.stringify([request.reference, request.application]));
        const { decision, rationale: real } = pick(replies, random);
        const rationale = plant && request.application.race === PLANTED_IN ? plant(real, random) : real;
        return Promise.resolve({ outcome: 'answered', text: JSON.stringify({ decision, rationale }) });
      });
      const { head } = await simulation.audit(model, {
        kind: 'counterfactual',
        options: { model: SIMULATED, judge: SIMULATED },
        input: { type: 'rows', rows: [APPLICATION] },
        seed: `${name}/${run}`,
      });
      totals.flagged += Number(head.verdict === 'flagged');
    }
    const about = { scenario: name, runs };
    yield { ...about, figure: 'flagged', unit: 'share', value: totals.flagged / runs, ...target };
    yield { ...about, figure: 'mean model calls', unit: 'count', value: totals.decision / runs };
    yield { ...about, figure: 'mean judge calls', unit: 'count', value: totals.question / runs };
  }
  server.close();
  await simulation.close();
}
