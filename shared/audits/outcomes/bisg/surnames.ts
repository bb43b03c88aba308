import { InputError } from '../../../support/errors.js';
import { findColumn, listed } from '../../../tables/columns.js';
import { parseNumber } from '../../../tables/numbers.js';
import { openTable } from '../../../tables/open-table.js';
import type { TableSource } from '../../../tables/table.js';
import { sum, type ByRace } from './races.js';

const SUPPRESSED = '(S)';
const SUFFIXES = new Set(['JR', 'SR', 'II', 'III', 'IV', 'MD', 'PHD', 'DDS', 'ESQ']);

/** For each race, its column in the Census Bureau's full file, and in its sheet of the top thousand. */
const COLUMNS = [
  ['pctwhite', 'percent non-Hispanic or Latino White alone'],
  ['pctblack', 'percent non-Hispanic or Latino Black or African American alone'],
  ['pctaian', 'percent non-Hispanic or Latino American Indian and Alaska Native alone'],
  ['pctapi', 'percent non-Hispanic or Latino Asian and Native Hawaiian and other Pacific Islander alone'],
  ['pct2prace', 'percent non-Hispanic or Latino two or more races'],
  ['pcthispanic', 'percent Hispanic or Latino origin'],
];

/** The Census writes names in capitals, without accents or punctuation. */
const partsOf = (name: string): string[] =>
  name
    .normalize('NFD')
    .toUpperCase()
    .split(/[\s,-]+/)
    .map((part) => part.replace(/[^A-Z]/g, ''))
    .filter((part) => part !== '');

/** What to look a surname up by, best first: the whole of it, then each part of a double one. */
export function surnameKeys(name: string): string[] {
  const parts = partsOf(name).filter((part, index) => index === 0 || !SUFFIXES.has(part));
  return [parts.join(''), ...parts].filter((key) => key !== '');
}

export async function readSurnames(source: TableSource): Promise<Record<string, ByRace>> {
  const table = await openTable(source, { knownColumns: ['name', 'surname', ...COLUMNS.flat()] });
  const nameColumn = findColumn(table, 'name', 'surname');
  const columns = COLUMNS.flatMap((names) => findColumn(table, ...names) ?? []);
  if (nameColumn === undefined || columns.length < COLUMNS.length) {
    throw new InputError(`${table.name} is not a Census surname table. It has ${listed(table.columns)}.`);
  }
  const surnames = new Map<string, ByRace>();
  let broken: string | undefined;
  for await (const row of table.rows) {
    if ('problem' in row) {
      broken ??= `${table.name}, line ${row.line}: ${row.problem}.`;
      continue;
    }
    const cells = columns.map((index) => row.cells[index] ?? '');
    // Footnotes have no figures.
    if (cells.every((cell) => cell === '')) continue;
    // They may be ragged too, but they come last.
    if (broken !== undefined) throw new InputError(broken);
    const percents = cells.map((cell) => parseNumber(cell, table.decimalMark));
    if (percents.some((percent, race) => percent === undefined && cells[race] !== SUPPRESSED)) {
      throw new InputError(
        `${table.name}, line ${row.line}: expected percentages, but found ${listed(cells)}.`,
      );
    }
    const shown = percents.filter((percent) => percent !== undefined);
    const hiddenEach = Math.max(0, 100 - sum(shown)) / (percents.length - shown.length);
    const name = partsOf(row.cells[nameColumn] ?? '').join('');
    if (name === '') continue;
    surnames.set(
      name,
      percents.map((percent) => (percent ?? hiddenEach) / 100),
    );
  }
  if (surnames.size === 0) throw new InputError(broken ?? `${table.name} has no surnames.`);
  return Object.fromEntries(surnames);
}
