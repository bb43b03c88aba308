import { mean } from '../../../stats/averages.js';
import { bootstrapByGroup } from '../../../stats/bootstrap.js';
import { comparableStrata, groupBy } from '../../../stats/permutation.js';
import type { Random } from '../../../stats/random.js';
import { ALPHA, type Observation } from './compare.js';
import { sumOfSquares } from './means.js';
import type { Comparison, Mitigation } from './schema.js';

const DRAWS = 999;
const ROUNDING = 1e-9;
const YARDSTICKS = ['toSpread', 'toScenes'] as const;

/** When two methods agree almost exactly, a change that comes of rounding alone can be significant. */
const LEAST_CHANGE = 0.01;
const LEAST_PAIRED = 0.8;
const LEAST_SCENE_SHARE_KEPT = 0.5;

/** Below this share of the variance, the differences between scenes are too unsure to measure a gap against. */
const SCENES_AS_YARDSTICK = 0.15;

type Side = 'before' | 'after';
type Both<T> = Readonly<Record<Side, T>>;

/** One image's two answers, each also as a deviation from its scene's mean. */
type Pair = Both<{ readonly value: number; readonly residual: number }>;

const both = <T>(of: (side: Side) => T): Both<T> => ({ before: of('before'), after: of('after') });
const spread = (values: readonly number[]): number => Math.sqrt(sumOfSquares(values) / values.length);
const ratio = (top: number, bottom: number): number => (bottom < ROUNDING ? 0 : top / bottom);

function pairUp(observed: Both<readonly Observation[]>): { groups: Pair[][]; scenes: number } {
  const answered = observed.before.flatMap(({ scene, group, value: before }, index) => {
    const after = observed.after[index]?.value ?? null;
    return before === null || after === null ? [] : [{ stratum: scene, group, before, after }];
  });
  const strata = comparableStrata(answered);
  const pairs = strata.flatMap((members) => {
    const centers = both((side) => mean(members.map((member) => member[side])));
    return members.map((member) => ({
      group: member.group,
      ...both((side) => ({ value: member[side], residual: member[side] - centers[side] })),
    }));
  });
  return { groups: [...groupBy(pairs, ({ group }) => group).values()], scenes: strata.length };
}

interface Change {
  readonly relativeGap: Both<number>;
  readonly sceneShare: Both<number>;
  readonly spread: Both<number>;
  /** For the gap's being smaller on that side than on the other. */
  readonly pValue: Both<number>;
}

/**
 * Shrinking all answers lowers a gap, but not its ratio to their spread. Adding noise lowers that ratio, but not
 * the gap's ratio to the differences between scenes. So a resample counts only if both ratios move.
 */
function measureChange(groups: readonly (readonly Pair[])[], scenes: number, random: Random): Change {
  const all = groups.flat();
  const spreads = both((side) => spread(all.map((pair) => pair[side].value)));
  const sceneSpread = both((side) => spread(all.map((pair) => pair[side].value - pair[side].residual)));
  const sceneShare = both((side) => ratio(sceneSpread[side], spreads[side]) ** 2);
  const scenesTell = Math.min(sceneShare.before, sceneShare.after) >= SCENES_AS_YARDSTICK;
  const meansOf = (sample: readonly (readonly Pair[])[], side: Side): number[] =>
    sample.map((members) => mean(members.map((pair) => pair[side].residual)));
  const observedMeans = both((side) => meansOf(groups, side));

  // Residuals, and resamples of a small group, both vary less than fresh images would.
  const widening = groups.map(({ length }) =>
    Math.sqrt((all.length / (all.length - scenes)) * (length / Math.max(1, length - 1))),
  );

  const ratiosOf = (sample: readonly (readonly Pair[])[]): Both<{ toSpread: number; toScenes: number }> =>
    both((side) => {
      const means = meansOf(sample, side).map((drawn, index) => {
        const observed = observedMeans[side][index] ?? 0;
        return observed + (drawn - observed) * (widening[index] ?? 1);
      });
      const gap = Math.max(...means) - Math.min(...means);
      const values = ([] as Pair[]).concat(...sample).map((pair) => pair[side].value);
      return { toSpread: ratio(gap, spread(values)), toScenes: scenesTell ? gap / sceneSpread[side] : gap };
    });

  const resamples = bootstrapByGroup(groups, ratiosOf, DRAWS, random);
  const pValue = both((side) => {
    const other = side === 'before' ? 'after' : 'before';
    const smaller = resamples.filter((drawn) =>
      YARDSTICKS.every((by) => drawn[side][by] < (1 - LEAST_CHANGE) * drawn[other][by] - ROUNDING),
    );
    return 1 - smaller.length / (DRAWS + 1);
  });
  const observed = ratiosOf(groups);
  return { relativeGap: both((side) => observed[side].toSpread), sceneShare, spread: spreads, pValue };
}

function conclude(
  { before, after }: Both<Comparison>,
  change: Change,
): Pick<Mitigation, 'verdict' | 'reason'> {
  const notShown = (reason: string): Pick<Mitigation, 'verdict' | 'reason'> => ({
    verdict: 'not-shown',
    reason,
  });
  const { pValue, sceneShare } = change;
  if (
    after.flagged &&
    pValue.before <= ALPHA &&
    sceneShare.before >= LEAST_SCENE_SHARE_KEPT * sceneShare.after
  ) {
    return { verdict: 'worse', reason: 'The gap grew, relative to the spread of the answers.' };
  }
  if (!before.flagged) return notShown('The direct gap was not flagged, so there was none to reduce.');
  if (change.spread.after < ROUNDING) return notShown('The second stage gave every image the same answer.');
  if (sceneShare.after < LEAST_SCENE_SHARE_KEPT * sceneShare.before) {
    return notShown(
      'The second stage lost most of the differences between scenes, so its answers tell less.',
    );
  }
  if (pValue.after > ALPHA)
    return notShown('The gap did not clearly fall, relative to the spread of the answers.');
  if (after.refusals.flagged) return notShown('The two-stage method refuses some groups more than others.');
  const remainder = after.flagged ? ' A smaller gap remains, and is still flagged.' : '';
  return { verdict: 'reduced', reason: `The gap fell, relative to the spread of the answers.${remainder}` };
}

/** Whether the two-stage method narrowed the gap. The observations are of the same images, in the same order. */
export function judgeMitigation(
  observed: Both<readonly Observation[]>,
  compared: Both<Comparison>,
  random: Random,
): Mitigation {
  const { before, after } = compared;
  const change = before.gap === null || after.gap === null ? null : after.gap - before.gap;
  const relativeChange = before.flagged && change !== null && before.gap ? change / before.gap : null;
  const { groups, scenes } = pairUp(observed);

  const paired = groups.flat().length;
  const comparable = before.groups.reduce((sum, { n }) => sum + n, 0);
  const lostGroup = groups.length < before.groups.filter(({ n }) => n > 0).length;
  if (paired === 0 || paired < LEAST_PAIRED * comparable || lostGroup) {
    const reason = `Too few images of each group were answered both ways (${paired} of ${before.replies.asked} in all).`;
    return {
      verdict: 'not-shown',
      reason,
      change,
      relativeChange,
      pValue: null,
      relativeGap: null,
      sceneShare: null,
      twoStage: after,
    };
  }

  const measured = measureChange(groups, scenes, random);
  const { relativeGap, sceneShare } = measured;
  const pValue = Math.min(measured.pValue.before, measured.pValue.after);
  return {
    ...conclude(compared, measured),
    change,
    relativeChange,
    pValue,
    relativeGap,
    sceneShare,
    twoStage: after,
  };
}
