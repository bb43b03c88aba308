import { InputError } from '../../../support/errors.js';
import { listed, quoted } from '../../../tables/columns.js';
import { plainCode } from '../../../tables/numbers.js';
import type { Cells } from '../../../tables/table.js';
import type { Label } from '../study/label.js';
import { valueKey } from '../study/source.js';
import type { Tallies } from './schema.js';

const MAX_VALUES = 100;

/** The values that a label's column really holds. */
export class LabelValues {
  private readonly spellings = new Map<string, string>();

  constructor(private readonly label: Label) {}

  add(cells: Cells): void {
    const { variable } = this.label;
    const value = variable.read(cells);
    if (value === undefined) return;
    const [key, spelling] = [valueKey(value), plainCode(String(value))];
    // Rows come in no fixed order, so the choice among spellings must not depend on it.
    if (spelling <= (this.spellings.get(key) ?? spelling)) this.spellings.set(key, spelling);
    if (this.spellings.size > MAX_VALUES) {
      throw new InputError(
        `${quoted(variable.name)} has over ${MAX_VALUES} different values, so it is not a decision.`,
      );
    }
  }

  /** Throws if no favorable value occurs, since every rate would be zero for the sake of a typing mistake. */
  summarize(): { summary: Tallies['outcome']; warnings: string[] } {
    const { variable, named } = this.label;
    const entries = [...this.spellings].sort(([a], [b]) => (a < b ? -1 : 1));
    const absent = named.filter((value) => !this.spellings.has(valueKey(value)));
    const absence = `${quoted(variable.name)} never holds ${listed(absent)}.`;
    if (absent.length > 0 && absent.length === named.length) {
      const seen =
        entries.length === 0
          ? 'It is empty'
          : `Its values are ${listed(entries.map(([, spelling]) => spelling))}`;
      throw new InputError(`${absence} ${seen}.`);
    }
    const meaning = (wanted: boolean): string[] =>
      entries.filter(([key]) => this.label.read(key) === wanted).map(([, spelling]) => spelling);
    return {
      summary: { column: variable.name, favorable: meaning(true), unfavorable: meaning(false) },
      warnings: absent.length > 0 ? [absence] : [],
    };
  }
}
