import type { Membership } from '../study/groupings.js';
import type { Exclusion, Reading } from '../study/label.js';
import { outcomeKey } from '../study/outcome-words.js';
import { valueKey } from '../study/source.js';
import type { Aside } from './schema.js';

export type AsideKind = Pick<Aside, 'standing' | 'cause'>;

/** How a row stands apart, if it does: it was left out, or it was counted on an assumption. */
export function asideKind(outcome: Reading, exclusion: Exclusion | undefined): AsideKind | undefined {
  if (exclusion === undefined)
    return outcome.isAssumed ? { standing: 'assumed', cause: outcomeKey(outcome.text) } : undefined;
  const value = exclusion === outcome.meaning && outcome.text !== '' ? ` (${valueKey(outcome.text)})` : '';
  return { standing: exclusion.isUndecided ? 'undecided' : 'missing', cause: exclusion.cause + value };
}

/** Counts such rows by group, including a group that has no others. */
export class Asides {
  private readonly entries = new Map<string, Aside>();

  add({ key, spelling }: Pick<Membership, 'key' | 'spelling'>, kind: AsideKind, count: number): void {
    const id = `${key}\t${kind.standing}\t${kind.cause}`;
    const entry = this.entries.get(id) ?? { key, value: spelling, ...kind, count: 0 };
    entry.count += count;
    if (spelling < entry.value) entry.value = spelling;
    this.entries.set(id, entry);
  }

  merge(others: readonly Aside[]): void {
    for (const { key, value, count, ...kind } of others) this.add({ key, spelling: value }, kind, count);
  }

  get sums(): Aside[] {
    return [...this.entries.values()];
  }

  get size(): number {
    return this.entries.size;
  }

  finish(): Aside[] {
    return [...this.entries]
      .sort(([a], [b]) => (a < b ? -1 : 1))
      .map(([, entry]) => entry)
      .filter(({ count }) => count > 0);
  }
}
