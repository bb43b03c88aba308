import { InputError } from '../../../support/errors.js';
import { findColumn, listed, quoted } from '../../../tables/columns.js';
import { parseNumber, plainCode } from '../../../tables/numbers.js';
import { openTable } from '../../../tables/open-table.js';
import type { Table, TableSource } from '../../../tables/table.js';
import { RACES, sum, type ByRace } from './races.js';

const AREA_COLUMNS = ['ZCTA5', 'ZCTA', 'zip code tabulation area', 'GEO_ID'];

/** Puerto Rico is not in the surname table, so it is left out of the national totals. */
const PUERTO_RICO = /^00[679]/;

/** Each count of adults: its columns in the CFPB's file, and its lines in the Census Bureau's table P11. */
const COUNTS = {
  hispanic: { cfpb: ['Hispanic_Total'], census: [2] },
  white: { cfpb: ['NH_White_alone'], census: [5] },
  black: { cfpb: ['NH_Black_alone'], census: [6] },
  native: { cfpb: ['NH_AIAN_alone'], census: [7] },
  asian: { cfpb: ['NH_API_alone'], census: [8, 9] },
  other: { cfpb: ['NH_Other_alone'], census: [10] },
  multiple: { cfpb: ['NH_Mult_Total'], census: [11] },
  whiteAndOther: { cfpb: ['NH_White_Other'], census: [17] },
  blackAndOther: { cfpb: ['NH_Black_Other'], census: [21] },
  nativeAndOther: { cfpb: ['NH_AIAN_Other'], census: [24] },
  asianAndOther: { cfpb: ['NH_Asian_HPI', 'NH_API_Other', 'NH_Asian_HPI_Other'], census: [25, 26, 27, 48] },
};
type Count = keyof typeof COUNTS;

/** Five digits, from a ZIP+4 code or from one whose leading zeros a spreadsheet dropped. */
export function zipKey(text: string): string | undefined {
  const digits = /^(\d{3,5})(-\d{4})?$|^(\d{4,5}) ?\d{4}$/.exec(plainCode(text));
  return (digits?.[1] ?? digits?.[3])?.padStart(5, '0');
}

function columnsOf(table: Table, count: Count): number[] {
  const { cfpb, census } = COUNTS[count];
  const lines = census.map((line) => String(line).padStart(3, '0'));
  const spellings = [
    cfpb.map((name) => [name]),
    lines.map((line) => [`P011${line}`, `P0110${line}`, `P11_${line}N`]),
  ];
  for (const columns of spellings) {
    const found = columns.flatMap((names) => findColumn(table, ...names) ?? []);
    if (found.length === columns.length) return found;
  }
  throw new InputError(
    `${table.name} is not a table of adults by race and ZIP area. It has ${listed(table.columns)}.`,
  );
}

/** As the CFPB does: "some other race" with one more counts as that one, and alone it is shared out. */
function toRaces(count: (name: Count) => number): ByRace {
  const mixed = [
    count('whiteAndOther'),
    count('blackAndOther'),
    count('nativeAndOther'),
    count('asianAndOther'),
  ];
  const alone = [count('white'), count('black'), count('native'), count('asian')];
  const stated = [
    ...alone.map((adults, race) => adults + (mixed[race] ?? 0)),
    count('multiple') - sum(mixed),
  ];
  const total = sum(stated);
  const shared = stated.map(
    (adults) => adults + count('other') * (total > 0 ? adults / total : 1 / stated.length),
  );
  return [...shared, count('hispanic')];
}

export async function readZipAreas(
  source: TableSource,
): Promise<{ areas: Record<string, ByRace>; nation: ByRace }> {
  const table = await openTable(source, { knownColumns: AREA_COLUMNS });
  const columns = new Map(Object.keys(COUNTS).map((count) => [count, columnsOf(table, count as Count)]));
  const areaColumn = AREA_COLUMNS.map((name) => findColumn(table, name)).find((index) => index !== undefined);
  if (areaColumn === undefined)
    throw new InputError(`${table.name} has none of the columns ${listed(AREA_COLUMNS)}.`);

  const adults = new Map<string, ByRace>();
  let nation: ByRace = RACES.map(() => 0);
  for await (const row of table.rows) {
    if ('problem' in row) throw new InputError(`${table.name}, line ${row.line}: ${row.problem}.`);
    // A download from data.census.gov has ids such as 860Z200US19801, and a second header of labels.
    const zip = zipKey((row.cells[areaColumn] ?? '').replace(/^86\w+US/, ''));
    if (zip === undefined) continue;
    const adultsIn = (index: number): number => {
      const cell = row.cells[index] ?? '';
      const value = parseNumber(cell, table.decimalMark);
      if (value === undefined)
        throw new InputError(`${table.name}, line ${row.line}: ${quoted(cell)} is not a count.`);
      return value;
    };
    const races = toRaces((count) => sum(columns.get(count)?.map(adultsIn) ?? []));
    adults.set(zip, races);
    if (!PUERTO_RICO.test(zip)) nation = nation.map((total, race) => total + (races[race] ?? 0));
  }
  if (adults.size === 0) throw new InputError(`${table.name} has no ZIP areas.`);
  return { areas: Object.fromEntries(adults), nation };
}
