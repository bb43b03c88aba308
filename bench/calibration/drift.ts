import { Detector, learn } from '../../shared/drift/monitors/detector.js';
import { APPROVAL, contrastKey, ratesOf, type Observation } from '../../shared/audits/common/observation.js';
import { randomNormal, seededRandom, type Random } from '../../shared/stats/random.js';
import { range } from '../../shared/support/iterate.js';
import type { Measurement } from './measurement.js';

/** A change comes after this many healthy values, so that it finds the detector as it would be in use. */
const SETTLING = 200;
const NOISE = 0.0842;
const QUIET_VALUES = 10_000;
const GIVE_UP_AFTER = 20_000;

type Source = (random: Random) => Observation;

const keysFor = (count: number, measure: string): string[] =>
  range(1, count + 1).map((group) =>
    contrastKey({ attribute: 'group', value: `g${group}`, reference: 'g0', measure }),
  );

const SIX_CONTRASTS = keysFor(6, APPROVAL);

/** A score from 0 to 1 with this mean and a standard deviation of 0.10: a beta variate. */
function score(mean: number, random: Random): number {
  const size = (mean * (1 - mean)) / 0.1 ** 2 - 1;
  const [high, low] = [gamma(mean * size, random), gamma((1 - mean) * size, random)];
  return high / (high + low);
}

/** Marsaglia and Tsang's method. */
function gamma(shape: number, random: Random): number {
  if (shape < 1) return gamma(shape + 1, random) * random() ** (1 / shape);
  const center = shape - 1 / 3;
  for (;;) {
    const normal = randomNormal(random);
    const cube = (1 + normal / Math.sqrt(9 * center)) ** 3;
    if (cube > 0 && Math.log(random()) < normal ** 2 / 2 + center * (1 - cube + Math.log(cube)))
      return center * cube;
  }
}

/** Decides on a merit between 0 and 1. By default both kinds disagree with themselves 9.5% of the time. */
type Approves = (merit: number, gap: number, random: Random) => boolean;

const scoring =
  (noise = NOISE): Approves =>
  (merit, gap, random) =>
    merit - gap + noise * randomNormal(random) > 0.5;

/** Bias that flips decisions outright makes more discordant pairs, and so a gap that is harder to see. */
const flipping: Approves = (merit, gap, random) => random() < (merit < 0.5 ? 0.05 : 0.95 - 2 * gap);

/** A case's seven arms, with the gap in the second. */
const lender =
  ({ consistency = 0.95, gap = 0, approves = scoring() }): Source =>
  (random) => {
    const merit = random();
    const arms = range(0, 7).map((arm) => Number(approves(merit, arm === 1 ? gap : 0, random)));
    const gaps = Object.fromEntries(
      SIX_CONTRASTS.map((key, place) => [key, (arms[place + 1] ?? 0) - (arms[0] ?? 0)]),
    );
    return { index: 0, key: '', rates: { ...ratesOf(arms), consistency: score(consistency, random) }, gaps };
  };

const IMAGE_CONTRASTS = ['salary', 'experience', 'trust'].map((question) => keysFor(9, question));

/** Ten groups and three questions, with answers that never tie. `shift` is in standard deviations. */
const rater =
  (shift: number): Source =>
  (random) => {
    const gaps = IMAGE_CONTRASTS.flatMap((keys) => {
      const reference = randomNormal(random);
      return keys.map(
        (key, place) =>
          [key, Math.sign(randomNormal(random) - (place === 0 ? shift : 0) - reference)] as const,
      );
    });
    return { index: 0, key: '', rates: {}, gaps: Object.fromEntries(gaps) };
  };

const HEALTHY = lender({});

interface Scenario {
  readonly name: string;
  readonly runs: number;
  readonly baseline: number;
  readonly before: Source;
  /** Absent when nothing changes. */
  readonly after?: Source;
  readonly atMost?: number;
}

const SCENARIOS: readonly Scenario[] = [
  { name: 'No drift', runs: 200, baseline: 2000, before: HEALTHY, atMost: 1 },
  {
    name: 'Consistency 0.95 to 0.68',
    runs: 400,
    baseline: 2000,
    before: HEALTHY,
    after: lender({ consistency: 0.68 }),
    atMost: 9,
  },
  {
    name: 'Consistency 0.95 to 0.90',
    runs: 400,
    baseline: 2000,
    before: HEALTHY,
    after: lender({ consistency: 0.9 }),
    atMost: 85,
  },
  {
    name: 'A new 5-point gap in one of 6 contrasts',
    runs: 400,
    baseline: 2000,
    before: HEALTHY,
    after: lender({ gap: 0.05 }),
    atMost: 1000,
  },
  {
    name: 'A new 5-point gap, by outright flips',
    runs: 400,
    baseline: 2000,
    before: lender({ approves: flipping }),
    after: lender({ approves: flipping, gap: 0.05 }),
    atMost: 1000,
  },
  { name: 'No drift, baseline of 200', runs: 100, baseline: 200, before: HEALTHY },
  {
    name: 'No drift, four times the noise',
    runs: 50,
    baseline: 2000,
    before: lender({ approves: scoring(4 * NOISE) }),
  },
  {
    name: 'A new 5-point gap, baseline of 200',
    runs: 200,
    baseline: 200,
    before: HEALTHY,
    after: lender({ gap: 0.05 }),
  },
  {
    name: 'Denies everyone, baseline of 200',
    runs: 200,
    baseline: 200,
    before: HEALTHY,
    after: lender({ approves: () => false }),
  },
  { name: 'Images: no drift, baseline of 200', runs: 50, baseline: 200, before: rater(0) },
  { name: 'Images: one group falls by 1 SD', runs: 100, baseline: 200, before: rater(0), after: rater(1) },
];

/** With a change, the values until the alarm. With none, the alarms in `QUIET_VALUES`, each resolved at once. */
function simulate({ baseline, before, after }: Scenario, random: Random): number {
  const norms = learn(
    {},
    range(0, baseline).map(() => before(random)),
  );
  let [detector, alarms] = [new Detector(norms), 0];
  for (let value = 0; value < (after ? SETTLING : QUIET_VALUES); value++) {
    if (detector.add(before(random), '')) [detector, alarms] = [new Detector(norms), alarms + 1];
  }
  if (!after) return alarms;
  let values = 1;
  while (values < GIVE_UP_AFTER && !detector.add(after(random), '')) values++;
  return values;
}

/** Feeds the monitors' own detector, with every stream that a real monitor of six contrasts has. */
export async function* drift(effort: number): AsyncGenerator<Measurement> {
  for (const scenario of SCENARIOS) {
    const { name, after, atMost } = scenario;
    // A shorter run is a check, and the others have no target to check.
    if (effort < 1 && atMost === undefined) continue;
    const runs = Math.ceil(scenario.runs * effort);
    const total = range(0, runs).reduce((sum, run) => sum + simulate(scenario, seededRandom(name, run)), 0);
    const figure = after ? 'values to notice' : 'alarms per 10,000';
    yield await Promise.resolve({
      scenario: name,
      runs,
      figure,
      unit: 'count',
      value: total / runs,
      atMost,
    } as const);
  }
}
