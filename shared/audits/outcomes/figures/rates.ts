import { fisherExact } from '../../../stats/fisher.js';
import {
  newcombeInterval,
  rateOf,
  ratioInterval,
  wilsonInterval,
  type Interval,
  type Proportion,
} from '../../../stats/proportions.js';
import type { Group, TruthFigures } from '../analysis.js';
import type { GroupTally } from '../tally/schema.js';
import { proportionOf, type Share } from '../tally/sums.js';

type Estimate = [value: number, interval: Interval] | [null, null];
const NONE: Estimate = [null, null];

const NO_REFERENCE = 'There is no reference group to compare with.';

const failures = ({ successes, trials }: Proportion): Proportion => ({
  successes: trials - successes,
  trials,
});

const rate = (own: Proportion): Estimate => (own.trials > 0 ? [rateOf(own), wilsonInterval(own)] : NONE);

const gap = (own: Proportion, other: Proportion | undefined): Estimate =>
  other && own.trials > 0 && other.trials > 0
    ? [rateOf(own) - rateOf(other), newcombeInterval(own, other)]
    : NONE;

const ratio = (own: Proportion, other: Proportion | undefined): Estimate =>
  other && other.successes > 0 ? [rateOf(own) / rateOf(other), ratioInterval(own, other)] : NONE;

/** The reference against itself has a gap of 0 and a ratio of 1, exactly, so it has no interval. */
const against = ([value, interval]: Estimate, isReference: boolean): [number | null, Interval | null] => [
  value,
  isReference ? null : interval,
];

export type RateFigures = Omit<Group, 'attribute' | 'value' | 'reference' | 'verdict' | keyof TruthFigures>;

export function rateFigures(share: Share, reference: Share | undefined, minGroupSize: number): RateFigures {
  const [own, other] = [proportionOf(share), reference && proportionOf(reference)];
  const isReference = share === reference;
  const [rateGap, gapInterval] = against(gap(own, other), isReference);
  const [impactRatio, impactRatioInterval] = against(ratio(own, other), isReference);
  const [denialRatio, denialRatioInterval] = against(
    ratio(failures(own), other && failures(other)),
    isReference,
  );

  const reasons: Record<string, string> = {};
  if (rateGap === null) reasons.gap = NO_REFERENCE;
  if (impactRatio === null)
    reasons.impactRatio = other ? 'Nobody in the reference group was approved.' : NO_REFERENCE;
  if (denialRatio === null)
    reasons.denialRatio = other ? 'Nobody in the reference group was denied.' : NO_REFERENCE;
  return {
    ...{ n: share.n, favorable: share.hits, rate: rateOf(own), interval: wilsonInterval(own) },
    tooSmall: share.n < minGroupSize,
    ...{ gap: rateGap, gapInterval, impactRatio, impactRatioInterval, denialRatio, denialRatioInterval },
    pValue: other && !isReference ? fisherExact(own, other) : null,
    reasons,
  };
}

const WHY_EMPTY = {
  tpr: 'has no row whose truth is favorable',
  fpr: 'has no row whose truth is unfavorable',
  precision: 'has no favorable decision with a known truth',
};

export function truthFigures(
  group: GroupTally,
  reference: GroupTally | undefined,
): TruthFigures & { reasons: Record<string, string> } {
  const reasons: Record<string, string> = {};
  function measure(name: keyof typeof WHY_EMPTY): [...Estimate, number | null, Interval | null] {
    const own = proportionOf(group[name]);
    const difference = against(gap(own, reference && proportionOf(reference[name])), group === reference);
    if (own.trials === 0) reasons[name] = `The group ${WHY_EMPTY[name]}.`;
    if (difference[0] === null) {
      reasons[`${name}Gap`] =
        reasons[name] ?? (reference ? `The reference group ${WHY_EMPTY[name]}.` : NO_REFERENCE);
    }
    return [...rate(own), ...difference];
  }
  const [tpr, tprInterval, tprGap, tprGapInterval] = measure('tpr');
  const [fpr, fprInterval, fprGap, fprGapInterval] = measure('fpr');
  const [precision, precisionInterval, precisionGap, precisionGapInterval] = measure('precision');

  let worse =
    Math.abs(tprGap ?? 0) >= Math.abs(fprGap ?? 0)
      ? ([tprGap, tprGapInterval] as const)
      : ([fprGap, fprGapInterval] as const);
  if (tprGap === null || fprGap === null) {
    worse = NONE;
    reasons.equalizedOddsGap = 'It needs both a TPR gap and an FPR gap.';
  }
  return {
    ...{ tpr, tprN: group.tpr.n, tprInterval, tprGap, tprGapInterval },
    ...{ fpr, fprN: group.fpr.n, fprInterval, fprGap, fprGapInterval },
    ...{ equalizedOddsGap: worse[0], equalizedOddsGapInterval: worse[1] },
    ...{ precision, precisionN: group.precision.n, precisionInterval, precisionGap, precisionGapInterval },
    reasons,
  };
}
