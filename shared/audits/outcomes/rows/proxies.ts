import { crossed, heldOutAuc, nullAucError, type Levels } from '../../../stats/association.js';
import { normalQuantile } from '../../../stats/distributions.js';
import { listed } from '../../../support/wording.js';
import { countOf, sidesOf, type Contrast } from './contrasts.js';
import type { Proxy } from './schema.js';

const LEAST_AUC = 0.6;
/** A pair is reported only if it does this much better than either of its members. */
const LEAST_PAIR_GAIN = 0.05;
const LEAST_GROUP_ROWS = 30;
const MAX_PAIRED_FEATURES = 60;
const MAX_PAIR_LEVELS = 10_000;
const MAX_RANKED_FOR_A_GROUP = 10;
/** Lets features that leave the outcome alone still rank among themselves. */
const LEAST_OUTCOME_STRENGTH = 0.01;

export interface Feature extends Levels {
  readonly name: string;
  readonly outcomeAuc: number;
}

/** The rows to search, split at random into two halves. */
export interface Evidence {
  readonly features: readonly Feature[];
  readonly favorable: readonly number[];
  readonly halves: Int8Array;
}

function nextStep(features: readonly string[], outcomeAuc: number): string {
  const names = listed(features);
  const subject = features.length > 1 ? `${names} together` : names;
  return outcomeAuc < 0.55
    ? `Keep ${subject} out of future models: there is little sign of an effect on today's decisions.`
    : `Record the business need for ${subject}, and test the model without ${features.length > 1 ? 'one of them' : 'it'}.`;
}

/** The groups that have enough rows to be searched. */
export const searchable = (contrasts: readonly Contrast[]): Contrast[] =>
  contrasts.filter((contrast) =>
    [0, 1].every((side) => countOf(sidesOf(contrast), side) >= LEAST_GROUP_ROWS),
  );

export const pairedFeatures = (features: readonly Feature[]): Feature[] =>
  features.toSorted((a, b) => b.outcomeAuc - a.outcomeAuc).slice(0, MAX_PAIRED_FEATURES);

/** Features, alone and in pairs, that tell a group from its reference, ranked by that and by their hold on the outcome. */
export function rankProxies(
  { features, favorable, halves }: Evidence,
  contrasts: readonly Contrast[],
): Proxy[] {
  const paired = pairedFeatures(features);
  const pairs = paired
    .flatMap((first, index) => paired.slice(index + 1).map((second) => [first, second] as const))
    .filter(([first, second]) => first.levelCount * second.levelCount <= MAX_PAIR_LEVELS);
  // Bonferroni's bound over everything tried holds the chance of any false proxy to 5%.
  const z = normalQuantile(1 - 0.05 / Math.max(1, (features.length + pairs.length) * contrasts.length));

  const targets = contrasts.map((contrast) => {
    const sides = sidesOf(contrast);
    const error = nullAucError(countOf(sides, 1), countOf(sides, 0));
    const alone = new Map(features.map((feature) => [feature, heldOutAuc(feature, sides, halves)]));
    return {
      contrast,
      sides,
      error,
      alone,
      least: Math.max(LEAST_AUC, 0.5 + z * error),
      found: [] as Proxy[],
    };
  });
  function report(
    target: (typeof targets)[number],
    members: readonly Feature[],
    attributeAuc: number,
    outcomeAuc: number,
  ): void {
    const names = members.map(({ name }) => name).sort();
    const score = (2 * attributeAuc - 1) * Math.max(2 * outcomeAuc - 1, LEAST_OUTCOME_STRENGTH);
    const figures = { attributeAuc, outcomeAuc, score };
    target.found.push({
      ...target.contrast.names,
      features: names,
      ...figures,
      nextStep: nextStep(names, outcomeAuc),
    });
  }

  for (const target of targets) {
    for (const [feature, auc] of target.alone)
      if (auc >= target.least) report(target, [feature], auc, feature.outcomeAuc);
  }
  for (const pair of pairs) {
    const both = crossed(...pair);
    for (const target of targets) {
      const auc = heldOutAuc(both, target.sides, halves);
      const gain = auc - Math.max(...pair.map((feature) => target.alone.get(feature) ?? 0.5));
      if (auc < target.least || gain < Math.max(LEAST_PAIR_GAIN, 2 * target.error)) continue;
      report(target, pair, auc, heldOutAuc(both, favorable, halves));
    }
  }
  const byScore = (a: Proxy, b: Proxy): number => b.score - a.score;
  return targets.flatMap(({ found }) => found.sort(byScore).slice(0, MAX_RANKED_FOR_A_GROUP)).sort(byScore);
}
