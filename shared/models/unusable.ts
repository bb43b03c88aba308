import { listed, whole } from '../support/wording.js';

const CAUSES = {
  truncated: 'cut off at the output limit (maxOutputTokens)',
  malformed: 'with no answer that could be read',
  empty: 'empty',
  failed: 'lost to failed calls',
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
}
