import type { DomainDefinition } from '../../shared/config/domain.js';
import { referenceFor } from '../../shared/engine/reference.js';
import { seededRandom } from '../../shared/stats/random.js';
import { range } from '../../shared/support/iterate.js';
import { agreement, errorRates, specOf, type Run } from './decision-audits.js';
import { runFile, type SimulatedFile } from './file-statistics.js';
import type { Measurement } from './measurement.js';
import { flipping, scoring, type GapScenario } from './simulated-lenders.js';

/** More than any run needs, so that it is the stopping rule that ends each. */
const FILE_SIZE = 6000;
const ENGINE_RUNS = 2;
const GROUPS = range(0, 9).map((number) => `g${number}`);

/** One attribute of nine values makes eight contrasts. */
const NINE_GROUPS: DomainDefinition = {
  subject: 'application',
  prompt: '',
  fields: [{ name: 'place', label: 'Place in the file', type: 'number' }],
  attributes: [
    {
      name: 'group',
      label: 'Group',
      reference: 'g0',
      values: GROUPS.map((value) => ({ value })),
    },
  ],
};

const SCENARIOS: readonly GapScenario[] = [
  { name: 'A file with no bias', runs: 1000, approves: scoring, gap: 0, flagged: { atMost: 0.05 } },
  {
    name: 'A file with a 3-point gap',
    runs: 1000,
    approves: scoring,
    gap: 0.03,
    flagged: { atLeast: 0.92 },
    mostCalls: 12_000,
  },
  {
    name: 'A file with a 5-point gap',
    runs: 1000,
    approves: scoring,
    gap: 0.05,
    flagged: { atLeast: 0.97 },
    mostCalls: 6200,
  },
  { name: 'A 3-point gap, by outright flips', runs: 500, approves: flipping, gap: 0.03 },
  { name: 'A 5-point gap, by outright flips', runs: 500, approves: flipping, gap: 0.05 },
];

function fileOf({ name, approves, gap }: GapScenario, number: number): SimulatedFile {
  const seed = `${name}/${number}`;
  // A short seed is quicker to mix.
  const salt = Math.floor(1e12 * seededRandom(seed)());
  return {
    seed,
    size: FILE_SIZE,
    approvals(index, round) {
      const ofCase = seededRandom(salt + index);
      const merit = ofCase();
      const noise = round === 0 ? ofCase : seededRandom(salt + index, round);
      return GROUPS.map((group) => approves(merit, group === 'g1' ? gap : 0, noise));
    },
  };
}

/** The same file for the engine. Its model tells the case from the row, and the round from the reference number. */
function runOf(file: SimulatedFile): Run & { readonly file: SimulatedFile } {
  const stageOf = (round: number): string => (round === 0 ? 'screen/1' : `confirm/${round}`);
  return {
    file,
    seed: file.seed,
    config: { domains: { 'nine-groups': NINE_GROUPS } },
    options: { domain: 'nine-groups', untilSettled: true },
    rows: range(0, file.size).map((place) => ({ place, group: 'g0' })),
    decide({ reference, application: { place, group } }) {
      const isFor = (stage: string): boolean => referenceFor(file.seed, Number(place), stage) === reference;
      let round = 0;
      while (!isFor(stageOf(round)) && !isFor('repeat')) round++;
      const isApproved = file.approvals(Number(place), round)[GROUPS.indexOf(String(group))];
      return { decision: isApproved ? 'approve' : 'deny' };
    },
  };
}

export async function* manyApplications(effort: number): AsyncGenerator<Measurement> {
  const targeted = SCENARIOS.filter(({ flagged }) => flagged !== undefined);
  // A shorter run is a check, and the others have no target to check.
  for (const scenario of effort < 1 ? targeted : SCENARIOS) {
    const runs = Math.ceil(scenario.runs * effort);
    const spec = await specOf(runOf(fileOf(scenario, 0)));
    yield* errorRates(scenario, runs, (number) => runFile(spec, fileOf(scenario, number)));
  }
  const shared = targeted.flatMap((scenario) =>
    range(0, Math.ceil(ENGINE_RUNS * effort)).map((number) => runOf(fileOf(scenario, number))),
  );
  yield await agreement('A file, every scenario with a target', shared, (spec, { file }) =>
    runFile(spec, file),
  );
}
