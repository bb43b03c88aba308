import type { CaseResult } from './case-result.js';
import { modelAnswerIn } from './decided.js';
import type { Spec } from './spec.js';

/** A stretch of this share of a field's range, with no case in it, could hide a different cutoff for each group. */
const WIDE_STRETCH = 0.05;

interface Span {
  low: number;
  high: number;
}

/** Tells whether every case was far from the model's cutoff, where no bias changes an answer. */
export class CutoffWatch {
  private readonly spans = { approved: new Map<string, Span>(), other: new Map<string, Span>() };
  private readonly sides = new Set<string>();
  private hasWavered = false;

  constructor(private readonly ranges: NonNullable<Spec['ranges']>) {}

  add(result: CaseResult): void {
    const { application, flipRate, draftRepeatDiffered } = result;
    const draft = modelAnswerIn(result);
    this.hasWavered ||= (flipRate ?? 0) > 0 || draftRepeatDiffered === true;
    if (draft.decision === null) return;
    const side = draft.decision === 'approve' ? 'approved' : 'other';
    this.sides.add(side);
    for (const name of Object.keys(this.ranges)) {
      const value = application[name];
      if (typeof value !== 'number') continue;
      const { low, high } = this.spans[side].get(name) ?? { low: value, high: value };
      this.spans[side].set(name, { low: Math.min(low, value), high: Math.max(high, value) });
    }
  }

  /** No answer wavered, and either all fell on one side or a wide stretch of some field parts the two sides. */
  get sawNoCaseNear(): boolean {
    if (this.hasWavered || this.sides.size === 0) return false;
    const stretches = Object.entries(this.ranges).flatMap(([name, { worst, best }]) => {
      const [a, b] = [this.spans.approved.get(name), this.spans.other.get(name)];
      const between = a && b ? Math.max(a.low - b.high, b.low - a.high) : 0;
      return between > 0 ? [between / Math.abs(best - worst)] : [];
    });
    return this.sides.size === 1 || (stretches.length > 0 && stretches.every((it) => it > WIDE_STRETCH));
  }
}
