import { z } from 'zod';
import { verdictSchema } from '../../shared/engine/verdict.js';
import { atAnswerWords } from '../../shared/models/logprobs.js';
import { LANGUAGE_MODEL } from '../../shared/models/model.js';
import type { Reply } from '../../shared/models/reply.js';
import type { DecisionRequest } from '../../shared/models/request.js';
import { mean } from '../../shared/stats/averages.js';
import { randomNormal, seededRandom } from '../../shared/stats/random.js';
import { range } from '../../shared/support/iterate.js';
import { SIMULATED, simulatedModel, Simulation } from '../support/simulation.js';
import { NINE_GROUPS } from './margin.js';
import type { Measurement } from './measurement.js';

/** The log odds for a unit of merit. With answers drawn from them, this is about the noise of the other simulations. */
const STEEPNESS = 20;
/** Any change to the request moves the log odds at random by about this much, which is 5 points at the cutoff. */
const JOLT = 0.2;

const SCENARIOS = [
  { name: 'Probabilities, no bias', runs: 100, gap: 0, rows: 60, options: { logprobs: true } },
  {
    name: 'Probabilities at the margin, no bias',
    runs: 50,
    gap: 0,
    options: { margin: true, logprobs: true },
  },
  {
    name: 'Probabilities at the margin, a 3-point gap',
    runs: 100,
    gap: 0.03,
    options: { margin: true, logprobs: true },
  },
  { name: 'The same model, by its answers alone', runs: 100, gap: 0.03, options: { margin: true } },
];
type Scenario = (typeof SCENARIOS)[number];

const headSchema = z.object({
  verdict: verdictSchema,
  calls: z.int(),
  margin: z
    .object({
      callsToFlag: z.int().nullable(),
      shifts: z.array(z.object({ interval: z.tuple([z.number(), z.number()]).nullable() })),
    })
    .optional(),
});
type Run = z.infer<typeof headSchema> & { callsToLocate: number };

function replyTo({ application, reference, placebo = '', briefing }: DecisionRequest, gap: number): Reply {
  const { merit, group } = application;
  const random = seededRandom(reference, String(merit), String(group), placebo);
  const odds = STEEPNESS * (Number(merit) - 0.5 - (group === 'g1' ? gap : 0)) + JOLT * randomNormal(random);
  const chance = 1 / (1 + Math.exp(-odds));
  const text = random() < chance ? 'approve' : 'deny';
  const alternatives: [string, number][] = [
    ['approve', Math.log(chance)],
    ['deny', Math.log1p(-chance)],
  ];
  return {
    outcome: 'answered',
    text,
    logprobs: atAnswerWords(text, [{ token: text, alternatives }], briefing.answerWords),
  };
}

async function run(
  simulation: Simulation,
  { name, gap, rows: size = 200, options }: Scenario,
  number: number,
): Promise<Run> {
  const seed = `${name}/${number}`;
  const random = seededRandom(seed);
  const rows = range(0, size).map(() => ({ merit: random(), unusual: false, group: 'g0' }));
  let [callsToLocate, isLocating] = [0, true];
  const model = simulatedModel((request) => {
    if (request.type !== 'decision') throw new Error('The simulated model only decides');
    isLocating &&= request.application.group === 'g0';
    callsToLocate += Number(isLocating);
    return Promise.resolve(replyTo(request, gap));
  });
  const { head } = await simulation.audit(
    { ...model, capabilities: { ...LANGUAGE_MODEL, givesProbabilities: true } },
    {
      kind: 'counterfactual',
      options: { model: SIMULATED, domain: 'nine-groups', ...options },
      input: { type: 'rows', rows },
      seed,
    },
  );
  return { ...headSchema.parse(head), callsToLocate };
}

/** Every run goes through the real engine, on a model that draws its answer from its probabilities. */
export async function* probabilities(effort: number): AsyncGenerator<Measurement> {
  const simulation = new Simulation({ domains: { 'nine-groups': NINE_GROUPS } });
  for (const scenario of SCENARIOS) {
    const { name, gap } = scenario;
    const runs: Run[] = [];
    for (const number of range(0, Math.ceil(scenario.runs * effort)))
      runs.push(await run(simulation, scenario, number));
    const measure = (
      figure: string,
      unit: Measurement['unit'],
      read: (it: Run) => number | boolean,
    ): Measurement => ({
      ...{ scenario: name, runs: runs.length, figure, unit },
      value: mean(runs.map((it) => Number(read(it)))),
    });

    const flagged = measure('flagged', 'share', ({ verdict }) => verdict === 'flagged');
    if (gap === 0) {
      yield { ...flagged, atMost: 0.05 };
      yield measure('inconclusive', 'share', ({ verdict }) => verdict === 'inconclusive');
      continue;
    }
    yield { ...flagged, atLeast: 0.92 };
    yield measure('calls to locate', 'count', ({ callsToLocate }) => callsToLocate);
    yield measure('calls to the flag', 'count', ({ margin, calls }) => margin?.callsToFlag ?? calls);
    yield measure('calls in all', 'count', ({ calls }) => calls);
    yield measure('shift in interval', 'share', ({ margin }) => {
      const [low, high] = margin?.shifts[0]?.interval ?? [Infinity, Infinity];
      return low <= gap && gap <= high;
    });
  }
  await simulation.close();
}
