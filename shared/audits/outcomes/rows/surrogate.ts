import { crossed, type Levels } from '../../../stats/association.js';
import { Design, type Term } from '../../../stats/design.js';
import type { Proportion } from '../../../stats/proportions.js';
import { fitLogistic } from '../../../stats/regression.js';
import { addMass, reweighing, type LabelMasses } from '../reweigh.js';
import { byFrequency } from './levels.js';
import type { Feature } from './proxies.js';

const RIDGE = 1;
const MAX_LEVELS = 150;

export interface Recipe {
  readonly dropped: readonly string[];
  readonly reweighed: boolean;
  /** It learns the truth, and not today's decisions. */
  readonly retrained: boolean;
  readonly approvalShift: number;
}

/** What every surrogate is built from. It never sees the group, except through reweighing's training weights. */
export interface Workshop {
  readonly features: readonly Feature[];
  /** Pairs of features that act together. */
  readonly pairs: readonly (readonly string[])[];
  readonly favorable: readonly number[];
  readonly truth: readonly number[];
  readonly groups: readonly number[];
  readonly training: readonly number[];
}

export interface Performance {
  readonly correct: Proportion;
  readonly approved: Proportion;
  readonly group: Proportion;
  readonly reference: Proportion;
}

function termsOf({ features, pairs }: Workshop, dropped: readonly string[]): Levels[] {
  const kept = features.filter(({ name }) => !dropped.includes(name));
  const joint = pairs.flatMap((names) => {
    const [first, second] = kept.filter(({ name }) => names.includes(name));
    return first && second ? [crossed(first, second)] : [];
  });
  return [...kept, ...joint].map((levels) => byFrequency(levels, MAX_LEVELS));
}

function trainingWeights({ groups, training }: Workshop, labels: readonly number[]): Float64Array {
  const masses = new Map<number | undefined, LabelMasses>();
  for (const row of training) addMass(masses, groups[row], labels[row] === 1, 1);
  const weights = reweighing(masses);
  return Float64Array.from(training, (row) => weights.get(groups[row])?.[labels[row] ?? 0] ?? 1);
}

/** Every row's score under a logistic model on banded features, fitted to the training rows. */
export function surrogateScores(workshop: Workshop, { dropped, reweighed, retrained }: Recipe): Float64Array {
  const { training } = workshop;
  const labels = retrained ? workshop.truth : workshop.favorable;
  const terms = termsOf(workshop, dropped).map((levels) => ({ type: 'category' as const, ...levels }));
  const onTraining = terms.map((term): Term => ({
    ...term,
    levels: Int32Array.from(training, (row) => term.levels[row] ?? 0),
  }));
  const { coefficients } = fitLogistic(
    {
      design: new Design(onTraining, training.length),
      response: Float64Array.from(training, (row) => labels[row] ?? 0),
      weights: reweighed ? trainingWeights(workshop, labels) : undefined,
    },
    RIDGE,
  );
  const design = new Design(terms, labels.length);
  return Float64Array.from(labels, (_, row) => design.predict(row, coefficients));
}

/** One cutoff for everyone, as near as ties allow to the wanted share of approvals among `rows`. */
export function decide(
  scores: Float64Array,
  rows: readonly number[],
  approvalRate: number,
  shift: number,
): Uint8Array {
  const sorted = Float64Array.from(rows, (row) => scores[row] ?? 0).sort();
  const denials = Math.max(
    0,
    Math.min(sorted.length - 1, Math.round(sorted.length * (1 - approvalRate - shift))),
  );
  const cutoff = sorted[denials] ?? 0;
  const approvesTies = denials - sorted.indexOf(cutoff) <= sorted.lastIndexOf(cutoff) + 1 - denials;
  return Uint8Array.from(scores, (score) => Number(score > cutoff || (approvesTies && score === cutoff)));
}

export function performanceOn(
  rows: readonly number[],
  approvals: Uint8Array,
  labels: readonly number[],
  sides: Int8Array,
): Performance {
  const approvedAmong = (some: readonly number[]): Proportion => ({
    successes: some.filter((row) => approvals[row] === 1).length,
    trials: some.length,
  });
  return {
    correct: { successes: rows.filter((row) => approvals[row] === labels[row]).length, trials: rows.length },
    approved: approvedAmong(rows),
    group: approvedAmong(rows.filter((row) => sides[row] === 1)),
    reference: approvedAmong(rows.filter((row) => sides[row] === 0)),
  };
}

/** How many standard errors the log of the impact ratio rises by, from one set of decisions to another on the same rows. */
export function ratioGainZ(
  rows: readonly number[],
  before: Uint8Array,
  after: Uint8Array,
  sides: Int8Array,
): number {
  let [gain, variance] = [0, 0];
  for (const side of [0, 1]) {
    const own = rows.filter((row) => sides[row] === side);
    // Half an approval more keeps the logarithm finite when a side has none.
    const rateOf = (approvals: Uint8Array): number =>
      own.reduce((sum, row) => sum + (approvals[row] ?? 0), 0.5) / own.length;
    const [old, fresh] = [rateOf(before), rateOf(after)];
    gain += (side === 1 ? 1 : -1) * Math.log(fresh / old);
    variance +=
      own.reduce((sum, row) => sum + ((after[row] ?? 0) / fresh - (before[row] ?? 0) / old) ** 2, 0) /
      own.length ** 2;
  }
  return variance > 0 ? gain / Math.sqrt(variance) : 0;
}
