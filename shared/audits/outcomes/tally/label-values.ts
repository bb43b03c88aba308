import { InputError } from '../../../support/errors.js';
import { MOST_MISSING } from '../../../engine/verdict.js';
import { listed, quoted } from '../../../tables/columns.js';
import { plainCode } from '../../../tables/numbers.js';
import { isFault, NO_OUTCOME, type Label, type Reading } from '../study/label.js';
import { valueKey } from '../study/source.js';
import { BLANK } from '../study/unknown-groups.js';
import type { Tallies } from './schema.js';

const MAX_VALUES = 100;

export interface SeenValue extends Reading {
  readonly spelling: string;
  readonly rows: number;
}

/** The values that a label's column really holds. */
export class LabelValues {
  private readonly seen = new Map<string, SeenValue>();

  constructor(private readonly column: string) {}

  add(reading: Reading, rows: number): void {
    this.merge({ ...reading, spelling: plainCode(reading.text) || BLANK, rows });
  }

  merge(value: SeenValue): void {
    const key = valueKey(value.text);
    const earlier = this.seen.get(key);
    this.seen.set(key, {
      ...value,
      // Rows come in no fixed order, so the choice among spellings must not depend on it.
      spelling: earlier && earlier.spelling < value.spelling ? earlier.spelling : value.spelling,
      rows: value.rows + (earlier?.rows ?? 0),
    });
    if (this.seen.size > MAX_VALUES + Number(this.seen.has(''))) {
      throw new InputError(
        `${quoted(this.column)} has over ${MAX_VALUES} different values, so it is not a decision.`,
      );
    }
  }

  get values(): SeenValue[] {
    return [...this.seen].sort(([a], [b]) => (a < b ? -1 : 1)).map(([, value]) => value);
  }
}

const spellings = (values: readonly SeenValue[]): string[] => values.map(({ spelling }) => spelling);
const rowsOf = (values: readonly SeenValue[]): number => values.reduce((sum, { rows }) => sum + rows, 0);

/** A stray code is a faulty row. Many of them, or strays in place of denials, are another coding. */
function refuseOtherCodes({ variable }: Label, values: readonly SeenValue[]): void {
  const strays = values.filter(isFault);
  const hasDenials = values.some(({ meaning }) => meaning === false);
  if (rowsOf(strays) <= (hasDenials ? MOST_MISSING * rowsOf(values) : 0)) return;
  throw new InputError(
    `The codes of ${quoted(variable.name)} are not HMDA's, which run from 1 to 8: it has ${listed(spellings(values))}. ` +
      'Say what they mean, with --favorable and --unfavorable.',
  );
}

/** Throws if no named value occurs, since every rate would be the same for the sake of a typing mistake. */
export function summarizeLabel(
  label: Label,
  all: readonly SeenValue[],
  isProcedure1: boolean,
): { summary: Tallies['outcome']; warnings: string[] } {
  const { variable, named } = label;
  const values = all.filter(
    ({ meaning }) => typeof meaning === 'boolean' || meaning.cause !== NO_OUTCOME.cause,
  );
  const absent = named.filter(
    (value) => !values.some(({ text }) => label.keyOf(text) === label.keyOf(value)),
  );
  const absence = `${quoted(variable.name)} never holds ${listed(absent)}.`;
  if (absent.length > 0 && absent.length === named.length) {
    const seen = values.length === 0 ? 'It is empty' : `Its values are ${listed(spellings(values))}`;
    throw new InputError(`${absence} ${seen}.`);
  }
  if (label.isHmdaAction && !isProcedure1) refuseOtherCodes(label, values);
  const summary = {
    column: variable.name,
    favorable: spellings(values.filter(({ meaning }) => meaning === true)),
    unfavorable: spellings(values.filter(({ meaning }) => meaning === false)),
  };
  const choices = {
    leftOut: spellings(all.filter(({ meaning }) => typeof meaning === 'object')),
    assumed: spellings(values.filter(({ isAssumed }) => isAssumed)),
  };
  return {
    summary: isProcedure1 ? summary : { ...summary, ...choices },
    warnings: absent.length > 0 ? [absence] : [],
  };
}
