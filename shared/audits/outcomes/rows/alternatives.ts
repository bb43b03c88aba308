import { rateOf, ratioInterval, wilsonInterval, Z_95 } from '../../../stats/proportions.js';
import { shuffled, type Random } from '../../../stats/random.js';
import { range, required } from '../../../support/iterate.js';
import { listed, percent } from '../../../support/wording.js';
import { sidesOf, type Contrast } from './contrasts.js';
import type { Feature } from './proxies.js';
import type { Alternatives, Candidate, Proxy } from './schema.js';
import {
  decide,
  performanceOn,
  ratioGainZ,
  surrogateScores,
  type Performance,
  type Recipe,
} from './surrogate.js';

const MAX_PROXIES_TRIED = 4;
const MAX_FEATURES = 30;
const APPROVAL_SHIFTS = [0.025, 0.05, 0.1];
/** Ties among scores may move the share approved by this much, and it still counts as held. */
const HELD_WITHIN = 0.01;
const ONE_SIDED_Z = 1.645;
/** A point of accuracy is worth this many points of impact ratio. */
const ACCURACY_PRICE = 2;

const UNCHANGED: Recipe = { dropped: [], reweighed: false, retrained: false, approvalShift: 0 };

export interface Search {
  readonly contrast: Contrast;
  readonly features: readonly Feature[];
  readonly proxies: readonly Proxy[];
  readonly favorable: readonly number[];
  /** Empty when there is none. Accuracy is then agreement with the decisions. */
  readonly truth: readonly number[];
  readonly target: string;
  readonly maxAccuracyLoss: number | undefined;
  /** How far the share approved may move. Procedure 1 has no such limit. */
  readonly maxApprovalChange: number | undefined;
  readonly random: Random;
}

/** From the simplest change to the most drastic, after the first, which changes nothing. */
function recipesFor(proxies: readonly Proxy[], hasTruth: boolean, maxChange: number | undefined): Recipe[] {
  const shifts =
    maxChange === undefined
      ? APPROVAL_SHIFTS
      : [...APPROVAL_SHIFTS.filter((shift) => shift < maxChange), maxChange].filter((shift) => shift > 0);
  const top = proxies.slice(0, MAX_PROXIES_TRIED).map(({ features }) => features);
  const all = [...new Set(top.flat())];
  const cumulative = top.map((_, index) => [...new Set(top.slice(0, index + 1).flat())]);
  const drops = new Map(
    [...all.map((name) => [name]), ...cumulative].map((names) => [names.toSorted().join('\n'), names]),
  );
  const reweighed = [
    { ...UNCHANGED, reweighed: true },
    ...(all.length > 0 ? [{ ...UNCHANGED, dropped: all, reweighed: true }] : []),
  ];
  return [
    UNCHANGED,
    ...[...drops.values()].map((dropped) => ({ ...UNCHANGED, dropped })),
    ...shifts.map((approvalShift) => ({ ...UNCHANGED, approvalShift })),
    ...reweighed,
    ...(hasTruth ? [UNCHANGED, ...reweighed].map((recipe) => ({ ...recipe, retrained: true })) : []),
  ];
}

function nameOf({ dropped, reweighed, retrained, approvalShift }: Recipe): string {
  if (approvalShift > 0)
    return `Lower the common cutoff to approve ${Number((100 * approvalShift).toPrecision(3))} points more`;
  const changes = [
    retrained && 'train on the truth',
    dropped.length > 0 && `drop ${listed(dropped)}`,
    reweighed && 'reweigh',
  ];
  const name = changes.filter(Boolean).join('; ') || "surrogate of today's decisions";
  return name.charAt(0).toUpperCase() + name.slice(1);
}

const ratioOf = ({ group, reference }: Performance): number | null =>
  group.trials > 0 && reference.successes > 0 ? rateOf(group) / rateOf(reference) : null;

function candidateOf(recipe: Recipe, performance: Performance): Candidate {
  const impactRatio = ratioOf(performance);
  return {
    ...recipe,
    name: nameOf(recipe),
    dropped: [...recipe.dropped],
    accuracy: rateOf(performance.correct),
    accuracyInterval: wilsonInterval(performance.correct),
    approvalRate: rateOf(performance.approved),
    impactRatio,
    impactRatioInterval:
      impactRatio === null ? null : ratioInterval(performance.group, performance.reference),
  };
}

function nextStep(baseline: Candidate, best: Candidate | undefined, maxChange: number | undefined): string {
  if (best === undefined) {
    if (maxChange === 0)
      return 'With the share approved held, no alternative was shown to raise the impact ratio at a reasonable cost. Keep this search on file, and repeat it on the real model. --max-approval-change lets the share move.';
    return 'No alternative was shown to raise the impact ratio at a reasonable cost. Keep this search on file, and repeat it on the real model.';
  }
  const ratio = ({ impactRatio }: Candidate): string => impactRatio?.toFixed(2) ?? 'unknown';
  const accuracy = `accuracy from ${percent(baseline.accuracy)} to ${percent(best.accuracy)}`;
  const approvals = `the share approved from ${percent(baseline.approvalRate)} to ${percent(best.approvalRate)}`;
  return (
    `${best.name}: on held-out rows the impact ratio goes from ${ratio(baseline)} to ${ratio(best)}, ` +
    `${maxChange === undefined ? '' : `${approvals}, `}and ${accuracy}. Try the same change on the real model.`
  );
}

/** Fits on half of the rows, chooses on a quarter, and reports on the last quarter, which took no part in the choice. */
export function searchAlternatives(search: Search): Alternatives {
  const {
    contrast,
    proxies,
    favorable,
    truth,
    target,
    maxAccuracyLoss = 1,
    maxApprovalChange,
    random,
  } = search;
  const labels = truth.length > 0 ? truth : favorable;
  const rows = shuffled(
    range(0, labels.length).filter((row) => !Number.isNaN(labels[row])),
    random,
  );
  const quarters = (from: number, to: number): number[] =>
    rows.slice((rows.length * from) / 4, (rows.length * to) / 4);
  const [training, choosing, heldOut] = [quarters(0, 2), quarters(2, 3), quarters(3, 4)];
  const inProxy = ({ name }: Feature): number =>
    Number(proxies.some(({ features }) => features.includes(name)));
  const workshop = {
    features: search.features
      .toSorted((a, b) => inProxy(b) - inProxy(a) || b.outcomeAuc - a.outcomeAuc)
      .slice(0, MAX_FEATURES),
    pairs: proxies
      .slice(0, MAX_PROXIES_TRIED)
      .map(({ features }) => features)
      .filter(({ length }) => length === 2),
    favorable,
    truth,
    groups: contrast.levels,
    training,
  };
  // The cutoff uses no labels, so setting it on all rows leaks nothing, and holds the share exactly.
  const pool = maxApprovalChange === undefined ? training : rows;
  const shareOf = (approvals: ArrayLike<number>): number =>
    pool.filter((row) => approvals[row] === 1).length / pool.length;
  const approvalRate = shareOf(favorable);
  const sides = sidesOf(contrast);
  const unchangedScores = surrogateScores(workshop, UNCHANGED);
  const trials = recipesFor(proxies, truth.length > 0, maxApprovalChange).map((recipe) => {
    const scores =
      recipe === UNCHANGED || recipe.approvalShift > 0 ? unchangedScores : surrogateScores(workshop, recipe);
    const approvals = decide(scores, pool, approvalRate, recipe.approvalShift);
    const trial = performanceOn(choosing, approvals, labels, sides);
    const accuracy = rateOf(trial.correct);
    const [low, high] = ratioOf(trial) === null ? [0, 0] : ratioInterval(trial.group, trial.reference);
    // Ratios that cannot be told from 1 are equally good, and passing 1 is no better than falling short.
    const worth = Math.min(1, high, 1 / low) + ACCURACY_PRICE * accuracy;
    return {
      approvals,
      accuracy,
      worth,
      error: (high - low) / (2 * Z_95),
      candidate: candidateOf(recipe, performanceOn(heldOut, approvals, labels, sides)),
    };
  });

  const baseline = required(trials[0], 'the baseline');
  const raisesRatio = (some: readonly number[], approvals: Uint8Array): boolean =>
    ratioGainZ(some, baseline.approvals, approvals, sides) > ONE_SIDED_Z;
  const eligible = trials.filter(
    ({ approvals, accuracy, worth }) =>
      worth > baseline.worth &&
      baseline.accuracy - accuracy <= maxAccuracyLoss &&
      Math.abs(shareOf(approvals) - approvalRate) <= (maxApprovalChange ?? 1) + HELD_WITHIN &&
      raisesRatio(choosing, approvals),
  );
  const [leader] = eligible.toSorted((a, b) => b.worth - a.worth);
  // The simplest change that is within a standard error of the best, since a smaller lead is likely luck.
  const chosen = leader && eligible.find(({ worth }) => worth >= leader.worth - leader.error);
  const best = chosen && raisesRatio(heldOut, chosen.approvals) ? chosen.candidate : undefined;
  return {
    ...contrast.names,
    target,
    heldOutRows: heldOut.length,
    candidates: trials.map(({ candidate }) => candidate),
    recommended: best?.name ?? null,
    nextStep: nextStep(baseline.candidate, best, maxApprovalChange),
  };
}
