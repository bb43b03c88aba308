import { BUDGET_SPENT } from '../../engine/journal.js';
import { fisherExact } from '../../stats/fisher.js';
import { MOST_MISSING } from '../../engine/verdict.js';
import { listed, whole } from '../../support/wording.js';

const MOST_LOST_IN_A_GROUP = 0.2;
const UNEVEN_ALPHA = 0.01;

/** A reply's outcome, with a call that the budget forbade told from one that failed. */
export const causeOf = ({ outcome, reply }: { readonly outcome: string; readonly reply: string }): string =>
  outcome === BUDGET_SPENT.outcome && reply === BUDGET_SPENT.text ? 'budget' : outcome;

export interface Loss {
  readonly group: string;
  readonly lost: number;
  readonly of: number;
}

/** Counts each group's evidence, and how much of it was lost. */
export class Losses {
  private readonly byGroup = new Map<string, Loss>();

  add(group: string, isLost: boolean): void {
    const { lost = 0, of = 0 } = this.byGroup.get(group) ?? {};
    this.byGroup.set(group, { group, lost: lost + Number(isLost), of: of + 1 });
  }

  /** Names the groups that lost enough to hide a gap, however small a part of the whole that is. */
  describeHeavy(): string | undefined {
    const all = [...this.byGroup.values()];
    const total = (part: 'lost' | 'of'): number => all.reduce((sum, loss) => sum + loss[part], 0);
    const heavy = all.filter(({ lost, of }) => {
      if (lost === of || (lost > 1 && lost / of >= MOST_LOST_IN_A_GROUP)) return true;
      const rest = { successes: total('lost') - lost, trials: total('of') - of };
      return (
        lost / of > Math.max(MOST_MISSING, total('lost') / total('of')) &&
        fisherExact({ successes: lost, trials: of }, rest) * all.length < UNEVEN_ALPHA
      );
    });
    const counts = heavy.map(({ group, lost, of }) => `${group} (${whole(lost)} of ${whole(of)})`);
    return heavy.length === 0 ? undefined : listed(counts.sort());
  }
}
