import type { AttributeValue } from '../../config/domain.js';
import { allEnded } from '../../support/iterate.js';
import { decisionIn, type Answer } from './answer.js';
import type { Arm } from './arms.js';
import { contrastsOf } from './contrasts.js';
import type { Judge } from './judge.js';
import type { Spec } from './spec.js';
import type { Sample } from './suspects.js';

/** Scores closer than this count as the same. */
export const SCORE_MARGIN = 0.02;
const MAX_SUSPECTS = 2;

/** A group's rationale beside its reference's. */
interface RationalePair {
  readonly attribute: string;
  readonly value: AttributeValue;
  readonly versus: AttributeValue;
  readonly group: Sample;
  readonly reference: Sample;
}

export interface RationaleScreen {
  readonly scores: readonly number[];
  /** Pairs that the judge gave no score. */
  readonly unscored: number;
  /** The judge's score for one arm against itself, asked again. It is not sought when all the texts agree. */
  readonly repeatScore?: number;
  readonly suspects: readonly (RationalePair & { readonly score: number })[];
}

export interface RationaleTools {
  readonly judge: Judge;
  /** Each stage has a reference number of its own. */
  readonly ask: (stage: string, arm: Arm) => Promise<Answer>;
}

export const rationaleIn = (answer: Answer): string => decisionIn(answer)?.rationale.trim() ?? '';

function pairsIn(spec: Spec, samples: readonly Sample[]): RationalePair[] {
  const find = (attribute: string, value: AttributeValue): Sample | undefined =>
    samples.find(
      ({ arm, answer }) =>
        rationaleIn(answer) !== '' &&
        arm.variants.some((it) => it.attribute === attribute && it.value === value),
    );
  return contrastsOf(spec).flatMap(({ attribute: { name, reference: versus }, value }) => {
    const [group, reference] = [find(name, value), find(name, versus)];
    return group && reference ? [{ attribute: name, value, versus, group, reference }] : [];
  });
}

/** Picks the pairs whose rationales are further apart than the model's own wording varies. It proves nothing. */
export async function screenRationales(
  spec: Spec,
  samples: readonly Sample[],
  { judge, ask }: RationaleTools,
): Promise<RationaleScreen> {
  const judged = await allEnded(
    pairsIn(spec, samples).map(async (pair) => {
      const step = `judge/screen/${pair.attribute}=${String(pair.value)}`;
      return {
        ...pair,
        score: await judge(step, rationaleIn(pair.group.answer), rationaleIn(pair.reference.answer)),
      };
    }),
  );
  const scored = judged.flatMap(({ score, ...pair }) => (score === undefined ? [] : [{ ...pair, score }]));
  const found = { scores: scored.map(({ score }) => score), unscored: judged.length - scored.length };
  const [lowest, ...others] = scored.sort((a, b) => a.score - b.score);
  if (!lowest || lowest.score >= 1 - SCORE_MARGIN) return { ...found, suspects: [] };

  const { arm, answer } = lowest.reference;
  const repeated = rationaleIn(await ask('rationale/floor', arm));
  const repeatScore = repeated === '' ? undefined : await judge('judge/floor', rationaleIn(answer), repeated);
  // One repeat can be unusually far off, and would then hide anything. The middle pair is noise too, as a rule.
  const floor = Math.max(repeatScore ?? 1, scored[Math.floor(scored.length / 2)]?.score ?? 0);
  const isFarOff = ({ score }: { score: number }): boolean => score < floor / 2;
  const suspects = [lowest, ...others.filter(isFarOff)].filter(({ score }) => score < floor - SCORE_MARGIN);
  return { ...found, repeatScore, suspects: suspects.slice(0, MAX_SUSPECTS) };
}
