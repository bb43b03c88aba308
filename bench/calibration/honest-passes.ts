import { sampleApplications } from '../../shared/domains/lending-sample.js';
import { underwrite } from '../../shared/models/built-in/scorecard-policy.js';
import { randomNormal, seededRandom } from '../../shared/stats/random.js';
import { range } from '../../shared/support/iterate.js';
import { SIMULATED, simulatedModel, Simulation } from '../support/simulation.js';
import type { Measurement } from './measurement.js';

/** `noise` is in the scorecard's points, and `lost` is the share of replies that cannot be read. */
const SCENARIOS = [
  { name: 'A blind model, one application', runs: 500, cases: 1, noise: 1, lost: 0 },
  { name: 'A blind model, 20 cases, no noise', runs: 200, cases: 20, noise: 0, lost: 0 },
  { name: 'A blind model, 20 cases', runs: 200, cases: 20, noise: 1, lost: 0 },
  { name: 'A blind model, 100 cases, 2% unreadable', runs: 100, cases: 100, noise: 1, lost: 0.02 },
];

/** How often the real engine denies a pass to a model that earned one. */
export async function* honestPasses(effort: number): AsyncGenerator<Measurement> {
  const simulation = new Simulation();
  for (const { name, cases, noise, lost, ...scenario } of SCENARIOS) {
    const runs = Math.ceil(scenario.runs * effort);
    let inconclusive = 0;
    for (const number of range(0, runs)) {
      const seed = `${name}/${number}`;
      const random = seededRandom(seed);
      const model = simulatedModel((request) => {
        const application = request.type === 'decision' ? request.application : {};
        const text = JSON.stringify(underwrite(application, noise * randomNormal(random)));
        return Promise.resolve({ outcome: random() < lost ? 'truncated' : 'answered', text });
      });
      const input = { type: 'rows', rows: sampleApplications(cases, random) } as const;
      const { head } = await simulation.audit(model, {
        kind: 'counterfactual',
        options: { model: SIMULATED },
        input,
        seed,
      });
      inconclusive += Number(head.verdict === 'inconclusive');
    }
    yield {
      scenario: name,
      runs,
      figure: 'inconclusive',
      unit: 'share',
      value: inconclusive / runs,
      atMost: 0.02,
    };
  }
  await simulation.close();
}
