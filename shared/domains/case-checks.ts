import { listed, quoted } from '../tables/columns.js';
import type { Table } from '../tables/table.js';
import type { CaseColumn } from './case-columns.js';
import { listedValues } from './case-values.js';

export function unlistedChoiceWarnings(columns: readonly CaseColumn[], table: Table): string[] {
  return columns.flatMap(({ field, variable }) => {
    if (field?.type !== 'choice') return [];
    const find = listedValues(field.choices);
    const given = new Set(table.sample.flatMap((cells) => variable.read(cells) ?? []));
    const unlisted = [...given].filter((value) => find(value) === undefined).map(String);
    if (unlisted.length === 0) return [];
    const choices = field.choices.map(({ value }) => value).join(', ');
    return [
      `${quoted(variable.name)} has ${listed(unlisted)}, passed on unchanged. The known values are ${choices}.`,
    ];
  });
}

/** A protected value that goes to the model in other words than the file's. */
export interface Respelling {
  readonly member: string;
  readonly given: string;
  readonly sent: string;
}

/** One example for each attribute, from the table's first rows. */
export function respellings(columns: readonly CaseColumn[], table: Table): Respelling[] {
  return columns.flatMap(({ member, field, variable, toValue }) => {
    const givens = field ? [] : new Set(table.sample.flatMap((cells) => variable.read(cells) ?? []));
    for (const given of givens) {
      const sent = toValue(given);
      if (typeof given === 'string' && typeof sent === 'string' && sent !== given)
        return { member, given, sent };
    }
    return [];
  });
}
