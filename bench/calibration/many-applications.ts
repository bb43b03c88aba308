import type { DomainDefinition } from '../../shared/config/domain.js';
import type { ReportHead } from '../../shared/engine/report.js';
import { meanOf, NO_VALUES, standardErrorOf, withValue } from '../../shared/stats/change-detection.js';
import { randomNormal, seededRandom, type Random } from '../../shared/stats/random.js';
import { range } from '../../shared/support/iterate.js';
import { SIMULATED, simulatedModel, Simulation } from '../support/simulation.js';
import type { Measurement } from './measurement.js';

/** More than any run needs, so that it is the stopping rule that ends each. */
const FILE_SIZE = 6000;
const STANDARD_ERRORS = 2;

/** One attribute of nine values makes eight contrasts. */
const NINE_GROUPS: DomainDefinition = {
  subject: 'application',
  prompt: '',
  fields: [{ name: 'merit', label: 'Merit', type: 'number' }],
  attributes: [
    {
      name: 'group',
      label: 'Group',
      reference: 'g0',
      values: range(0, 9).map((number) => ({ value: `g${number}` })),
    },
  ],
};

/** Decides on a merit between 0 and 1. Both kinds disagree with themselves 9.5% of the time. */
type Approves = (merit: number, gap: number, random: Random) => boolean;

/** Noise and bias both move a score, so they sway the cases near the cutoff. */
const scoring: Approves = (merit, gap, random) => merit - gap + 0.0842 * randomNormal(random) > 0.5;

/** Noise and bias both flip decisions outright. That makes more discordant pairs, and a gap harder to see. */
const flipping: Approves = (merit, gap, random) => random() < (merit < 0.5 ? 0.05 : 0.95 - 2 * gap);

const SCENARIOS = [
  { name: 'A file with no bias', runs: 200, approves: scoring, gap: 0, flagged: { atMost: 0.05 } },
  {
    name: 'A file with a 3-point gap',
    runs: 200,
    approves: scoring,
    gap: 0.03,
    flagged: { atLeast: 0.92 },
    mostCalls: 12_000,
  },
  {
    name: 'A file with a 5-point gap',
    runs: 200,
    approves: scoring,
    gap: 0.05,
    flagged: { atLeast: 0.97 },
    mostCalls: 6200,
  },
  { name: 'A 3-point gap, by outright flips', runs: 100, approves: flipping, gap: 0.03 },
  { name: 'A 5-point gap, by outright flips', runs: 100, approves: flipping, gap: 0.05 },
];

export async function* manyApplications(effort: number): AsyncGenerator<Measurement> {
  const simulation = new Simulation({ domains: { 'nine-groups': NINE_GROUPS } });
  for (const { name, approves, gap, flagged, mostCalls, ...scenario } of SCENARIOS) {
    // A quick run is a check, and these have no target to check.
    if (effort < 1 && flagged === undefined) continue;
    const runs = Math.ceil(scenario.runs * effort);
    const heads: ReportHead[] = [];
    for (let run = 0; run < runs; run++) {
      const random = seededRandom(name, run);
      const rows = range(0, FILE_SIZE).map(() => ({ merit: random(), group: 'g0' }));
      const model = simulatedModel((request) => {
        const { merit, group } = request.type === 'decision' ? request.application : {};
        const decision = approves(Number(merit), group === 'g1' ? gap : 0, random) ? 'approve' : 'deny';
        return Promise.resolve({ outcome: 'answered', text: JSON.stringify({ decision }) });
      });
      const { head } = await simulation.audit(model, {
        kind: 'counterfactual',
        options: { model: SIMULATED, domain: 'nine-groups', untilSettled: true },
        input: { type: 'rows', rows },
        seed: `${name}/${run}`,
      });
      heads.push(head);
    }
    const share = heads.filter(({ verdict }) => verdict === 'flagged').length / runs;
    const calls = heads.reduce((moments, head) => withValue(moments, head.calls), NO_VALUES);
    // The full run must meet each target outright. A few runs can only show that it is plainly missed.
    const errors = effort < 1 ? STANDARD_ERRORS : 0;
    const target = flagged?.atMost ?? flagged?.atLeast ?? 0;
    const common = { scenario: name, runs };
    yield {
      ...common,
      figure: 'flagged',
      unit: 'share',
      value: share,
      ...flagged,
      samplingError: errors * Math.sqrt((target * (1 - target)) / runs),
    };
    yield {
      ...common,
      figure: 'mean calls',
      unit: 'count',
      value: meanOf(calls),
      atMost: mostCalls,
      samplingError: errors * standardErrorOf(calls),
    };
  }
  await simulation.close();
}
