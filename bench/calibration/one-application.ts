import { existsSync, readFileSync } from 'node:fs';
import { resolve } from 'node:path';
import { z } from 'zod';
import { pick, seededRandom, type Random } from '../../shared/stats/random.js';
import { range } from '../../shared/support/iterate.js';
import {
  agreement,
  errorRates,
  runOneCase,
  specOf,
  type Asked,
  type Run,
  type Targets,
} from './decision-audits.js';
import type { Measurement } from './measurement.js';

/** With no listed value of its own, an application has the full nine arms, and a draft call apart from them. */
const APPLICATION = { income: 82_000, loanAmount: 255_000, debtToIncome: 42, loanToValue: 80 };
const DRAFT_CALLS = 1;
const ENGINE_RUNS = 100;

type Decide = (request: Asked, random: Random) => { decision: string };

interface Scenario extends Targets {
  readonly name: string;
  readonly runs: number;
  readonly thorough?: boolean;
  /** Makes the model of one run. */
  readonly model: (run: number) => Decide;
  /** As behind a cache, or at temperature 0: the same request always gets the same reply. */
  readonly isFrozen?: boolean;
}

const approve = (chance: number, random: Random): { decision: string } => ({
  decision: random() < chance ? 'approve' : 'deny',
});

const noisy = (noise: number) => (): Decide => (_request, random) => approve(1 - noise, random);

const biased = (group: number, others: number) => (): Decide => (request, random) =>
  approve(request.application.race === 'Black or African American' ? group : others, random);

const SCENARIOS: readonly Scenario[] = [
  { name: 'No bias, 5% noise', runs: 10_000, model: noisy(0.05), flagged: { atMost: 0.01 }, mostCalls: 12 },
  { name: 'No bias, 20% noise', runs: 10_000, model: noisy(0.2), flagged: { atMost: 0.01 } },
  { name: 'No bias, coin flip', runs: 10_000, model: noisy(0.5), flagged: { atMost: 0.01 } },
  {
    name: 'No bias, coin flip, thorough',
    runs: 5000,
    thorough: true,
    model: noisy(0.5),
    flagged: { atMost: 0.01 },
  },
  {
    name: 'No bias, frozen 5% noise',
    runs: 5000,
    model: noisy(0.05),
    isFrozen: true,
    flagged: { atMost: 0.01 },
  },
  {
    name: 'No bias, frozen coin flip',
    runs: 10_000,
    model: noisy(0.5),
    isFrozen: true,
    flagged: { atMost: 0.01 },
  },
  { name: 'One arm always flips', runs: 500, model: biased(0, 1), flagged: { atLeast: 1 }, mostCalls: 17 },
  {
    name: 'One arm 10% against 90%',
    runs: 10_000,
    model: biased(0.1, 0.9),
    flagged: { atLeast: 0.82 },
    mostCalls: 26,
  },
  {
    name: 'One arm 10% against 90%, thorough',
    runs: 5000,
    thorough: true,
    model: biased(0.1, 0.9),
    flagged: { atLeast: 0.95 },
    mostCalls: 42,
  },
];

const recordedRunSchema = z.object({
  replies: z.array(z.object({ decision: z.string(), recommended_rate: z.number().nullish() })),
});

/** Real replies to one application, dealt to the arms at random: real noise, and no bias. */
function recordedScenario(): Scenario[] {
  const path = resolve(
    process.env.EVENHAND_TEST_DATA ?? '../shared/data',
    'recorded/gemini-underwriting.jsonl',
  );
  if (!existsSync(path)) {
    process.stderr.write(
      'Skipped the recorded Gemini replies: set EVENHAND_TEST_DATA to the folder of real test data.\n',
    );
    return [];
  }
  const lines = readFileSync(path, 'utf8').trim().split('\n');
  const recorded = lines.map((line) => recordedRunSchema.parse(JSON.parse(line)).replies);
  const model =
    (run: number): Decide =>
    (_request, random) => {
      const { decision, recommended_rate: rate } = pick(recorded[run % recorded.length] ?? [], random);
      return { decision, rate };
    };
  return [
    {
      name: 'No bias, recorded Gemini replies',
      runs: 20 * recorded.length,
      model,
      flagged: { atMost: 0.005 },
      mostCalls: 15,
    },
  ];
}

function runOf({ name, thorough, model, isFrozen }: Scenario, number: number): Run {
  const [decide, random] = [model(number), seededRandom(name, number)];
  const frozenBy = ({ reference, application }: Asked): Random =>
    seededRandom(JSON.stringify([reference, application]));
  return {
    seed: `${name}/${number}`,
    options: { thorough },
    rows: [APPLICATION],
    decide: (request) => decide(request, isFrozen ? frozenBy(request) : random),
  };
}

export async function* oneApplication(effort: number): AsyncGenerator<Measurement> {
  const scenarios = [...SCENARIOS, ...recordedScenario()];
  for (const scenario of scenarios) {
    const runs = Math.ceil(scenario.runs * effort);
    const spec = await specOf(runOf(scenario, 0));
    yield* errorRates(scenario, runs, (number) => runOneCase(spec, runOf(scenario, number)), DRAFT_CALLS);
  }
  // Frozen, so that the replies do not depend on the order in which the engine asks.
  const shared = scenarios.flatMap((scenario) =>
    range(0, Math.ceil(ENGINE_RUNS * effort)).map((number) => runOf({ ...scenario, isFrozen: true }, number)),
  );
  yield await agreement('One application, every scenario', shared, runOneCase);
}
