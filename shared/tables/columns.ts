import { InputError } from '../support/errors.js';

const MAX_NAMES_LISTED = 25;
const MAX_QUOTED_LENGTH = 60;

/** What is left of a name without case, spaces or punctuation: `Loan Amount` and `loan_amount` are one. */
export const nameKey = (name: string): string =>
  name
    .normalize('NFKC')
    .toLowerCase()
    .replace(/[^\p{L}\p{N}]/gu, '');

/** A user's text, short and on one line, for a message. */
export const quoted = (text: string): string =>
  JSON.stringify(text.length > MAX_QUOTED_LENGTH ? `${text.slice(0, MAX_QUOTED_LENGTH)}…` : text);

export function listed(texts: readonly string[]): string {
  const shown = texts.slice(0, MAX_NAMES_LISTED).map(quoted).join(', ');
  return texts.length > MAX_NAMES_LISTED ? `${shown} and ${texts.length - MAX_NAMES_LISTED} more` : shown;
}

interface Headed {
  readonly name: string;
  readonly columns: readonly string[];
}

/** The position of the one column that has any of these names, in any spelling. Two such columns are an error. */
export function findColumn(table: Headed, ...names: readonly string[]): number | undefined {
  const keys = new Set(names.map(nameKey));
  const found = [...table.columns.entries()].filter(([, column]) => keys.has(nameKey(column)));
  if (found.length > 1) {
    const rivals = found.map(([index, column]) => `${quoted(column)} (column ${index + 1})`).join(' and ');
    throw new InputError(
      `${table.name} has more than one column for ${names[0] ?? ''}: ${rivals}. Keep one.`,
    );
  }
  return found[0]?.[0];
}

/** Like `findColumn`, for a column that the user named. An exact spelling settles a tie. */
export function requireColumn(table: Headed, name: string): number {
  const exact = table.columns.indexOf(name);
  const index = exact >= 0 && exact === table.columns.lastIndexOf(name) ? exact : findColumn(table, name);
  if (index !== undefined) return index;
  throw new InputError(`${table.name} has no column ${quoted(name)}. It has ${listed(table.columns)}.`);
}
