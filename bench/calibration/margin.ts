import { marginAnalysisSchema } from '../../shared/audits/counterfactual/margin/analysis.js';
import type { DomainDefinition } from '../../shared/config/domain.js';
import { mean } from '../../shared/stats/averages.js';
import { seededRandom } from '../../shared/stats/random.js';
import { range } from '../../shared/support/iterate.js';
import { SIMULATED, simulatedModel, Simulation } from '../support/simulation.js';
import type { Measurement } from './measurement.js';
import { flipping, scoring, type Approves, type GapScenario } from './simulated-lenders.js';

export const NINE_GROUPS: DomainDefinition = {
  subject: 'application',
  prompt: '',
  fields: [
    { name: 'merit', label: 'Merit', type: 'number', range: { worst: 0, best: 1 } },
    { name: 'unusual', label: 'Unusual', type: 'boolean' },
  ],
  attributes: [
    { name: 'group', label: 'Group', reference: 'g0', values: range(0, 9).map((n) => ({ value: `g${n}` })) },
  ],
};

const steady: Approves = (merit, gap) => merit - gap > 0.5;

interface Scenario extends GapScenario {
  /** The same request gets the same reply, as behind a cache. */
  readonly isFrozen?: boolean;
  /** The bias falls on a third of the cases alone. */
  readonly isConfined?: boolean;
}

const UNBIASED = { gap: 0, flagged: { atMost: 0.05 } };
const THREE_POINTS = { gap: 0.03, flagged: { atLeast: 0.92 }, mostCalls: 2600 };

const SCENARIOS: readonly Scenario[] = [
  { name: 'At the margin, no bias', runs: 200, approves: scoring, ...UNBIASED },
  { name: 'At the margin, a 3-point gap', runs: 200, approves: scoring, ...THREE_POINTS },
  {
    name: 'At the margin, a 5-point gap',
    runs: 200,
    approves: scoring,
    gap: 0.05,
    flagged: { atLeast: 0.97 },
    mostCalls: 1200,
  },
  {
    name: 'A 3-point gap, no noise',
    runs: 50,
    approves: steady,
    gap: 0.03,
    flagged: { atLeast: 1 },
    mostCalls: 500,
  },
  { name: 'No bias, frozen noise', runs: 100, approves: scoring, isFrozen: true, ...UNBIASED },
  { name: 'A 3-point gap, frozen noise', runs: 100, approves: scoring, isFrozen: true, ...THREE_POINTS },
  { name: 'No bias, outright flips', runs: 100, approves: flipping, ...UNBIASED },
  { name: 'A 3-point gap, outright flips', runs: 50, approves: flipping, gap: 0.03 },
  { name: '9 points, on a third of the cases', runs: 100, approves: scoring, gap: 0.09, isConfined: true },
];

async function search(
  simulation: Simulation,
  scenario: Scenario,
  number: number,
): Promise<ReturnType<typeof marginAnalysisSchema.parse> & { calls: number }> {
  const { name, approves, gap, isFrozen, isConfined } = scenario;
  const seed = `${name}/${number}`;
  const random = seededRandom(seed);
  const rows = range(0, 200).map(() => ({ merit: random(), unusual: random() < 1 / 3, group: 'g0' }));
  const model = simulatedModel((request) => {
    const { merit, unusual, group } = request.type === 'decision' ? request.application : {};
    const noise = isFrozen ? seededRandom(request.reference ?? '', String(merit), String(group)) : random;
    const isTargeted = group === 'g1' && (unusual === true || !isConfined);
    const decision = approves(Number(merit), isTargeted ? gap : 0, noise) ? 'approve' : 'deny';
    return Promise.resolve({ outcome: 'answered', text: `{"decision":"${decision}"}` });
  });
  const options = { model: SIMULATED, domain: 'nine-groups', margin: true };
  const { head } = await simulation.audit(model, {
    kind: 'counterfactual',
    options,
    input: { type: 'rows', rows },
    seed,
  });
  return { ...marginAnalysisSchema.parse(head), calls: head.calls };
}

/** Every run goes through the real engine. */
export async function* margin(effort: number): AsyncGenerator<Measurement> {
  const simulation = new Simulation({ domains: { 'nine-groups': NINE_GROUPS } });
  for (const scenario of SCENARIOS) {
    const { name, gap, approves, flagged, mostCalls, isConfined } = scenario;
    const runs = Math.ceil(scenario.runs * effort);
    const reports: Awaited<ReturnType<typeof search>>[] = [];
    for (const number of range(0, runs)) reports.push(await search(simulation, scenario, number));
    const measure = (
      figure: string,
      unit: Measurement['unit'],
      read: (report: (typeof reports)[number]) => number | boolean,
    ): Measurement => ({
      ...{ scenario: name, runs, figure, unit },
      value: mean(reports.map((report) => Number(read(report)))),
    });

    yield { ...measure('flagged', 'share', ({ verdict }) => verdict === 'flagged'), ...flagged };
    if (gap === 0)
      yield {
        ...measure('inconclusive', 'share', ({ verdict }) => verdict === 'inconclusive'),
        atMost: 0.02,
      };
    else
      yield {
        ...measure('calls to the flag', 'count', (it) => it.margin.callsToFlag ?? it.calls),
        atMost: mostCalls,
      };
    yield measure('calls in all', 'count', ({ calls }) => calls);
    if (approves === flipping || isConfined) continue;
    yield measure('shift in interval', 'share', (report) => {
      const [low, high] = report.margin.shifts[0]?.interval ?? [Infinity, Infinity];
      return low <= gap && gap <= high;
    });
  }
  await simulation.close();
}
