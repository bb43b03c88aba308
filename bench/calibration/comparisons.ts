import { sampleApplications } from '../../shared/domains/lending-sample.js';
import { verdictOn, type Result } from '../../shared/drift/prompts/comparison.js';
import type { ModelRequest } from '../../shared/models/request.js';
import { randomNormal, seededRandom, type Random } from '../../shared/stats/random.js';
import { range, required } from '../../shared/support/iterate.js';
import { simulatedModel, Simulation } from '../support/simulation.js';
import type { Measurement } from './measurement.js';

const RUNS = 100;

interface Scenario {
  readonly kind: 'counterfactual' | 'prompts';
  readonly size: number;
  /** The standard deviation of the model's cutoff, in points of debt to income. */
  readonly noise: number;
}

const SCENARIOS: readonly Scenario[] = [
  { kind: 'counterfactual', size: 10, noise: 5 },
  { kind: 'counterfactual', size: 40, noise: 5 },
  { kind: 'counterfactual', size: 40, noise: 30 },
  { kind: 'prompts', size: 6, noise: 10 },
  { kind: 'prompts', size: 30, noise: 30 },
];

function answer(request: ModelRequest, cutoff: number): string {
  if (request.type === 'decision')
    return Number(request.application.debtToIncome) < cutoff ? 'Approved' : 'Denied';
  return Number(/\d+/.exec(request.prompt)?.[0]) < cutoff ? 'Yes' : 'No';
}

const rowsFor = ({ kind, size }: Scenario, random: Random): unknown[] =>
  kind === 'prompts'
    ? range(0, size).map(
        (place) => `Should we lend to {person} with debts of ${Math.round(20 + (40 * place) / size)}%?`,
      )
    : sampleApplications(size, random);

/** One unbiased model on both sides, with fresh noise in every call. */
async function compareWithItself(simulation: Simulation, scenario: Scenario, seed: string): Promise<Result> {
  const { kind, noise } = scenario;
  const random = seededRandom(seed, 'model');
  const model = simulatedModel((request) =>
    Promise.resolve({ outcome: 'answered', text: answer(request, 40 + noise * randomNormal(random)) }),
  );
  const options = { attributes: [kind === 'prompts' ? 'gender' : 'sex'] };
  const input = { type: 'rows', rows: rowsFor(scenario, random) } as const;
  const { result } = await simulation.compare(model, { kind, options, input, seed });
  return required(result ?? undefined, 'A result');
}

export async function* comparisons(effort: number): AsyncGenerator<Measurement> {
  const simulation = new Simulation();
  const runs = Math.ceil(effort * RUNS);
  for (const scenario of SCENARIOS) {
    const name = `Same model, ${scenario.size} ${scenario.kind === 'prompts' ? 'templates' : 'cases'}, noise ${scenario.noise}`;
    const verdicts: string[] = [];
    for (const run of range(0, runs))
      verdicts.push(verdictOn(await compareWithItself(simulation, scenario, `${name}/${run}`)));
    const shareOf = (wanted: string): number =>
      verdicts.filter((verdict) => verdict === wanted).length / runs;
    yield {
      scenario: name,
      figure: 'rejected',
      unit: 'share',
      runs,
      value: shareOf('flagged'),
      atMost: 0.05,
    };
    yield { scenario: name, figure: 'inconclusive', unit: 'share', runs, value: shareOf('inconclusive') };
  }
  await simulation.close();
}
