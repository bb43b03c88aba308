import { listed, whole } from '../support/wording.js';

const CAUSES = {
  truncated: 'cut off at the output limit (maxOutputTokens)',
  malformed: 'with no answer that could be read',
  empty: 'empty',
  failed: 'lost to failed calls',
  budget: 'not asked for, as the call budget was spent',
};

const REMEDIES: Readonly<Record<string, string>> = {
  truncated: 'Raise maxOutputTokens, and run again.',
  failed: "Mend the model's connection, and run again.",
  budget: 'Run again with a larger budget (--max-calls).',
};

/** Counts replies that gave no evidence by their cause, as each cause has its own remedy. */
export class UnusableReplies {
  private readonly counts = new Map<string, number>();

  add(outcome: string): void {
    this.counts.set(outcome, (this.counts.get(outcome) ?? 0) + 1);
  }

  /** Such as "3 empty and 1 lost to failed calls". */
  describe(): string {
    return listed(
      Object.entries(CAUSES).flatMap(([outcome, cause]) => {
        const count = this.counts.get(outcome);
        return count === undefined ? [] : [`${whole(count)} ${cause}`];
      }),
    );
  }

  /** What to do about the commonest cause. */
  remedy(): string {
    const [[cause] = ['']] = [...this.counts].filter(([it]) => it in CAUSES).sort(([, a], [, b]) => b - a);
    return REMEDIES[cause] ?? 'Read those replies, and ask in a way that gets a plain answer.';
  }
}
