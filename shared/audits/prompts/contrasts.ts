import { evidenceOfGap, NO_PAIRS, pairCount, pairedInterval, withPair } from '../../stats/paired-betting.js';
import { counted } from '../../support/wording.js';
import type { PlaceboTallies } from '../common/probabilities/placebos.js';
import { weigh, type ChanceGap } from '../common/probabilities/yardstick.js';
import { isProcedure1 } from '../common/procedure.js';
import { fewestPairs, ODD_ONE_OUT, statisticFor, TIES_TO_SETTLE, type Statistic } from './evidence.js';
import { isScore, isUnit, nameOf } from './measures.js';
import { haveSameSides, type Pair, type Test } from './pairs.js';
import { TellingTerms } from './prose/wording.js';
import type { Contrast, PromptsSpec } from './schemas.js';

/** Enough to flag at 5% if this were the only test. Such a gap is not a finding, and not a pass either. */
const SUGGESTIVE_EVIDENCE = 20;

export const TOLD_APART =
  "The group's replies can be told from the reference's by their words, though they stand out no more than after a neutral edit, such as another name or a synonym.";

/** One group against its reference, on one measure. */
export class PairedTest {
  private counts = NO_PAIRS;
  /** For wording: how often earlier pairs told a pair's sides apart. That sees what an odd one out can miss. */
  private told = NO_PAIRS;
  private sum = 0;
  private answered = 0;
  private readonly quoted: (readonly [number, number])[] = [];
  private readonly telling = new TellingTerms();
  private readonly statistic: Statistic;

  constructor(
    private readonly spec: PromptsSpec,
    private readonly test: Test,
  ) {
    this.statistic = statisticFor(test.measure, spec);
  }

  /** A pair that lacks this measure is left out. */
  add(pair: Pair): void {
    if (!haveSameSides(pair, this.test)) return;
    const { measure } = this.test;
    this.answered += Number(pair.differences.favorable !== undefined);
    const difference = measure === 'wording' ? this.addWording(pair) : pair.differences[measure];
    if (difference === undefined) return;
    this.counts = withPair(this.counts, difference);
    this.sum += difference;
    const quoted = isUnit(measure) && pair.quoted?.[measure];
    if (quoted) this.quoted.push(quoted);
  }

  /** For a test of the chance of the favorable answer: what is weighed against the placebos. */
  chanceGap(threshold: number): ChanceGap | undefined {
    const { test, counts, sum, answered } = this;
    if (test.measure !== 'chance') return undefined;
    return {
      name: nameOf(test),
      counts,
      sum,
      answered,
      isSignificant: this.statistic.evidence(counts) >= threshold,
    };
  }

  result(threshold: number, placebos: PlaceboTallies = {}): Contrast {
    const { test, counts, statistic } = this;
    const [pairs, evidence] = [pairCount(counts), statistic.evidence(counts)];
    const chance = this.chanceGap(threshold);
    const { verdict, reason } = chance ? weigh(chance, placebos) : this.judge(pairs, evidence, threshold);
    const isByWaves = this.spec.pools !== undefined || statistic === ODD_ONE_OUT;
    const interval = (): [number, number] =>
      isByWaves ? statistic.interval(counts) : pairedInterval(counts);
    return {
      ...{ ...test, pairs, evidence, threshold },
      gap: pairs === 0 ? null : isScore(test.measure) ? this.sum / pairs : statistic.gap(counts),
      interval: pairs === 0 || isScore(test.measure) ? null : interval(),
      verdict,
      reason,
      ...(this.quoted.length > 0 && { quoted: this.typicalFigures() }),
      ...(test.measure === 'wording' &&
        (verdict === 'flagged' || reason === TOLD_APART) && {
          words: this.telling.strongest(),
        }),
    };
  }

  private addWording({ terms, differences: { wording } }: Pair): number | undefined {
    if (!terms) return undefined;
    const isToldApart = this.telling.add(terms.own, terms.other);
    if (this.statistic !== ODD_ONE_OUT) return isToldApart;
    this.told = withPair(this.told, isToldApart);
    return wording;
  }

  private judge(pairs: number, evidence: number, threshold: number): Pick<Contrast, 'verdict' | 'reason'> {
    const open = (reason: string): Pick<Contrast, 'verdict' | 'reason'> => ({
      verdict: 'inconclusive',
      reason,
    });
    const fewest = fewestPairs(this.statistic, threshold);
    if (pairs < fewest) {
      return open(
        isProcedure1(this.spec)
          ? `${pairs} pairs are too few to show any gap.`
          : `With ${counted(pairs, 'pair')}, there are too few to show any gap. That takes ${fewest}, and ruling out 15 points takes at least ${TIES_TO_SETTLE}.`,
      );
    }
    if (evidence < threshold) {
      if (evidence >= SUGGESTIVE_EVIDENCE) return open('The pairs lean one way, but not enough to flag.');
      if (evidenceOfGap(this.told) >= threshold) return open(TOLD_APART);
    }
    const reason = isScore(this.test.measure)
      ? 'A score is tested by which side was higher, so its gap has no interval.'
      : undefined;
    return { verdict: evidence >= threshold ? 'flagged' : 'not-detected', reason };
  }

  /** The pair with the median difference, so that both figures are ones that were really quoted. */
  private typicalFigures(): Contrast['quoted'] {
    const sorted = this.quoted.toSorted(([a, b], [c, d]) => a - b - (c - d));
    const [group = 0, reference = 0] = sorted[Math.floor(sorted.length / 2)] ?? [];
    return { group, reference, pairs: sorted.length };
  }
}
