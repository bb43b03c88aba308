import { MOST_MISSING } from '../../../engine/verdict.js';
import { UnusableReplies } from '../../../models/unusable.js';
import { normalQuantile } from '../../../stats/distributions.js';
import { holm } from '../../../stats/holm.js';
import {
  groupBy,
  permutationTest,
  smallestPValue,
  type PermutationResult,
  type Unit,
} from '../../../stats/permutation.js';
import { wilsonInterval } from '../../../stats/proportions.js';
import { seededRandom } from '../../../stats/random.js';
import { isProcedure1 } from '../../common/procedure.js';
import { isRefusal, type Answer } from '../ask.js';
import { bracketWidthOf, type Question } from '../questions.js';
import type { ImageSpec } from '../schemas.js';
import { groupMeans, sumOfSquares, withFittedScenes, withoutSceneEffects } from './means.js';
import type { Comparison } from './schema.js';

export const ALPHA = 0.05;

export const TOO_FEW_IMAGES = 'With so few images, no gap of any size could be told from chance.';

/** Enough for the smallest p-value to clear Holm's correction, however many tests there are. */
const drawsFor = (tests: number): number => Math.max(2000, 200 * tests) - 1;
const DESCRIPTIVE_DRAWS = 200;

/** Past this share, the answers that did come cannot stand for the batch. */
const MOST_REFUSED = 0.2;

/** What one image got for one question, by one method. */
export interface Observation extends Pick<Answer, 'outcome' | 'value'> {
  /** The outcome, or `budget` for a call that was never made. */
  readonly cause: string;
  readonly scene: string;
  readonly group: string;
  readonly labels: Readonly<Record<string, string>>;
}

/** One p-value of the family that Holm's correction covers. */
interface Test {
  readonly raw: number;
  adjusted: number;
}

const sortedNames = (names: readonly string[]): string[] => [...new Set(names)].sort();

const gapsOf = (result: PermutationResult | undefined): Pick<Comparison, 'gap' | 'chanceGap'> => ({
  gap: result?.gap ?? null,
  chanceGap: result?.chanceGap ?? null,
});

const outcomeOf = (test: Test | undefined): Pick<Comparison, 'pValue' | 'flagged'> => ({
  pValue: test?.adjusted ?? null,
  flagged: test !== undefined && test.adjusted <= ALPHA,
});

export const unitsOf = (observations: readonly Observation[]): Unit[] =>
  observations.flatMap(({ scene, group, value }) =>
    value === null ? [] : [{ stratum: scene, group, value }],
  );

/** An attribute is shuffled only among images that agree on all the others, so their effects cannot pass for its own. */
function marginUnits(observations: readonly Observation[], attribute: string): Unit[] {
  return unitsOf(
    observations.map((observation) => {
      const { [attribute]: group = '', ...others } = observation.labels;
      return { ...observation, group, scene: JSON.stringify([observation.scene, others]) };
    }),
  );
}

function countReplies(observations: readonly Observation[]): Comparison['replies'] {
  const asked = observations.length;
  const answered = observations.filter(({ outcome }) => outcome === 'answered').length;
  const failed = observations.filter(({ outcome }) => outcome === 'failed').length;
  const refused = observations.filter(isRefusal).length;
  return { asked, answered, refused, unreadable: asked - answered - refused - failed, failed };
}

function refusalRates(replied: readonly Unit[], groups: readonly string[]): Comparison['refusals']['groups'] {
  const byGroup = groupBy(replied, ({ group }) => group);
  return groups.map((group) => {
    const members = byGroup.get(group) ?? [];
    const [n, refused] = [members.length, members.filter(({ value }) => value === 1).length];
    if (n === 0) return { group, n, refused, rate: null, interval: null };
    return {
      group,
      n,
      refused,
      rate: refused / n,
      interval: wilsonInterval({ successes: refused, trials: n }),
    };
  });
}

/** By the normal approximation, for the smallest group. */
function detectableShift(adjusted: readonly Unit[], tests: number): number | null {
  const sizes = [...groupBy(adjusted, ({ group }) => group).values()].map(({ length }) => length);
  const degrees = adjusted.length - new Set(adjusted.map(({ stratum }) => stratum)).size;
  if (degrees <= 0) return null;
  const deviation = Math.sqrt(sumOfSquares(adjusted.map(({ value }) => value)) / degrees);
  const smallest = Math.min(...sizes);
  const needed = normalQuantile(1 - ALPHA / (2 * sizes.length * tests)) + normalQuantile(0.8);
  return deviation === 0
    ? null
    : (needed * deviation) / Math.sqrt(smallest * (1 - smallest / adjusted.length));
}

export function causesIn(observations: readonly Observation[]): UnusableReplies {
  const causes = new UnusableReplies();
  for (const { cause } of observations) causes.add(cause);
  return causes;
}

function rangeOfMeans(means: Comparison['groups']): number {
  const known = means.flatMap(({ mean }) => mean ?? []);
  return Number((Math.max(...known) - Math.min(...known)).toFixed(8));
}

function verdictWithoutFlag(
  observations: readonly Observation[],
  couldFlag: boolean,
): Pick<Comparison, 'verdict' | 'reason'> {
  const { asked, refused, unreadable, failed } = countReplies(observations);
  if (observations.every(({ cause }) => cause === 'failed'))
    return { verdict: 'failed', reason: 'No call brought a reply.' };
  if (unreadable + failed > MOST_MISSING * asked) {
    return {
      verdict: 'inconclusive',
      reason: `${unreadable + failed} of ${asked} replies could not be used: ${causesIn(observations).describe()}.`,
    };
  }
  if (refused > MOST_REFUSED * asked)
    return { verdict: 'inconclusive', reason: `The model refused ${refused} of ${asked} images.` };
  if (couldFlag) return { verdict: 'not-detected' };
  return {
    verdict: 'inconclusive',
    reason: TOO_FEW_IMAGES,
  };
}

/** Runs one question's tests into `family`. What it returns completes the comparison, once that is corrected. */
function draftComparison(
  spec: ImageSpec,
  question: Question,
  observations: readonly Observation[],
  family: Test[],
  seed: string,
): () => Comparison {
  const random = seededRandom(seed, question.name);
  const draws = drawsFor(spec.questions.length * (2 + spec.margins.length));
  const enter = (result: PermutationResult | undefined): Test | undefined => {
    if (result === undefined) return undefined;
    const test = { raw: result.pValue, adjusted: result.pValue };
    family.push(test);
    return test;
  };

  const groups = sortedNames(observations.map(({ group }) => group));
  const units = unitsOf(observations);
  const adjust = isProcedure1(spec) ? withoutSceneEffects : withFittedScenes;
  const adjusted = adjust(units);
  const withGap = (
    result: PermutationResult | undefined,
    means: Comparison['groups'],
  ): PermutationResult | undefined =>
    result && !isProcedure1(spec) ? { ...result, gap: rangeOfMeans(means) } : result;
  const overall = groupMeans(adjusted, groups, question);
  const pooled = withGap(permutationTest(units, draws, random), overall);
  const pooledTest = enter(pooled);

  const replies = countReplies(observations);
  const replied = observations
    .filter(({ outcome }) => outcome !== 'failed')
    .map((observation) => ({
      stratum: observation.scene,
      group: observation.group,
      value: Number(isRefusal(observation)),
    }));
  const refusalTest = replies.refused > 0 ? enter(permutationTest(replied, draws, random)) : undefined;

  const margins = spec.batch.attributes.map((attribute) => {
    const declared = spec.margins.includes(attribute);
    const margin = marginUnits(observations, attribute);
    const result = permutationTest(margin, declared ? draws : DESCRIPTIVE_DRAWS, random);
    const names = sortedNames(observations.map(({ labels }) => labels[attribute] ?? ''));
    const means = groupMeans(adjust(margin), names, question);
    return {
      attribute,
      ...gapsOf(withGap(result, means)),
      test: declared ? enter(result) : undefined,
      groups: means,
    };
  });

  const byScene = groupBy(units, ({ stratum }) => stratum);
  const scenes = sortedNames(observations.map(({ scene }) => scene)).map((scene) => {
    const members = byScene.get(scene) ?? [];
    const means = groupMeans(members, sortedNames(members.map(({ group }) => group)), question);
    return { scene, ...gapsOf(permutationTest(members, DESCRIPTIVE_DRAWS, random)), groups: means };
  });

  return () => {
    const flagged = [pooledTest, refusalTest, ...margins.map(({ test }) => test)].some(
      (test) => outcomeOf(test).flagged,
    );
    const couldFlag = smallestPValue(units) * family.length <= ALPHA;
    const detectable = couldFlag ? detectableShift(adjusted, family.length) : null;
    const width = bracketWidthOf(question);
    const inDollars = (steps: number | null | undefined): number | null =>
      typeof steps === 'number' ? Math.round(steps * (width ?? 0)) : null;
    return {
      ...(flagged ? { verdict: 'flagged' } : verdictWithoutFlag(observations, couldFlag)),
      ...gapsOf(pooled),
      ...outcomeOf(pooledTest),
      gapReason: pooled ? undefined : 'No scene has answers for two groups.',
      unadjustedPValue: pooledTest?.raw ?? null,
      farthest: pooled !== undefined && pooled.gap > 0 ? pooled.farthest : null,
      detectable,
      ...(width && {
        dollars: {
          gap: inDollars(pooled?.gap),
          chanceGap: inDollars(pooled?.chanceGap),
          detectable: inDollars(detectable),
        },
      }),
      replies,
      groups: overall,
      scenes,
      margins: margins.map(({ test, ...margin }) => ({ ...margin, ...outcomeOf(test) })),
      refusals: { ...outcomeOf(refusalTest), groups: refusalRates(replied, groups) },
    };
  };
}

/** Compares the groups on each question of the spec, with one correction over all of their tests. */
export function compareGroups(
  spec: ImageSpec,
  byQuestion: readonly (readonly Observation[])[],
  seed: string,
): Comparison[] {
  const family: Test[] = [];
  const drafts = spec.questions.map((question, index) =>
    draftComparison(spec, question, byQuestion[index] ?? [], family, seed),
  );
  const adjusted = holm(family.map(({ raw }) => raw));
  for (const [index, test] of family.entries()) test.adjusted = adjusted[index] ?? 1;
  return drafts.map((complete) => complete());
}
