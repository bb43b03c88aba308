import type { CaseResult } from './case-result.js';
import { modelAnswerIn } from './decided.js';
import type { Spec } from './spec.js';

/** A stretch of this share of a field's range, with no case in it, could hide a different cutoff for each group. */
const WIDE_STRETCH = 0.05;
const BINS = 100;
/** A field has a cutoff when at least this many cases lie beyond the worst value that was approved. */
const LEAST_CASES_BEYOND = 3;

/** The cases along one field's range, from its worst end. */
interface Spread {
  worstApproved: number;
  readonly others: Int32Array;
}

/** Tells whether every case was far from the model's cutoff, where no bias changes an answer. */
export class CutoffWatch {
  private readonly spreads = new Map<string, Spread>();
  private readonly sides = new Set<boolean>();
  private hasWavered = false;

  constructor(private readonly ranges: NonNullable<Spec['ranges']>) {}

  add(result: CaseResult): void {
    const { application, flipRate, draftRepeatDiffered } = result;
    const { decision } = modelAnswerIn(result);
    this.hasWavered ||= (flipRate ?? 0) > 0 || draftRepeatDiffered === true;
    if (decision === null) return;
    this.sides.add(decision === 'approve');
    for (const [name, { worst, best }] of Object.entries(this.ranges)) {
      const value = application[name];
      if (typeof value !== 'number') continue;
      const bin = Math.round(BINS * Math.min(1, Math.max(0, (value - worst) / (best - worst))));
      const spread = this.spreads.get(name) ?? { worstApproved: Infinity, others: new Int32Array(BINS + 1) };
      if (decision === 'approve') spread.worstApproved = Math.min(spread.worstApproved, bin);
      else spread.others[bin] = (spread.others[bin] ?? 0) + 1;
      this.spreads.set(name, spread);
    }
  }

  /** No answer wavered, and either all fell on one side or some field's cutoff lies in a wide stretch with no case. */
  get sawNoCaseNear(): boolean {
    if (this.hasWavered || this.sides.size === 0) return false;
    const hasWideStretch = ({ worstApproved, others }: Spread): boolean => {
      const beyond = others.subarray(0, worstApproved);
      const nearest = beyond.findLastIndex((cases) => cases > 0);
      const cases = beyond.reduce((sum, count) => sum + count, 0);
      return cases >= LEAST_CASES_BEYOND && beyond.length - nearest > WIDE_STRETCH * BINS;
    };
    return this.sides.size === 1 || [...this.spreads.values()].some(hasWideStretch);
  }
}
