import { InputError } from '../../../support/errors.js';
import { listed } from '../../../tables/columns.js';
import type { Cells } from '../../../tables/table.js';
import type { Variable } from '../../../tables/variable.js';
import type { Grouping } from '../study/groupings.js';
import { UNKNOWN } from '../study/unknown-groups.js';
import { valueKey } from '../study/source.js';
import type { Study } from '../study/study.js';
import { combine, RACES } from './races.js';
import { surnameKeys } from './surnames.js';
import type { CensusTables } from './tables.js';
import { zipKey } from './zip-areas.js';

const SURNAME_COLUMNS = ['surname', 'last name', 'family name'];
const ZIP_COLUMNS = ['zip', 'zip code', 'zip5', 'zcta', 'postal code'];

export function bisgColumns({ source, options }: Study): { surname: Variable; zip: Variable } {
  function find(named: string | undefined, usual: readonly string[], option: string): Variable {
    const variable = named === undefined ? source.firstOf(usual) : source.variable(named);
    if (variable !== undefined) return variable;
    throw new InputError(
      `BISG needs ${option}: ${source.table.name} has none of the columns ${listed(usual)}.`,
    );
  }
  return {
    surname: find(options.bisg?.surname, SURNAME_COLUMNS, '--surname'),
    zip: find(options.bisg?.zip, ZIP_COLUMNS, '--zip'),
  };
}

/** Finds a row's entries in the tables, as their keys. */
function keyFinder(
  study: Study,
  { surnames }: CensusTables,
): (cells: Cells) => { name: string; area: string } {
  const { surname, zip } = bisgColumns(study);
  // Null, Na and Nan are surnames, though other columns use them for nothing.
  const surnameOf = (cells: Cells): string => {
    const text = study.source.textOf(surname, cells);
    return surname.read(cells) !== undefined || (/^[a-z]+$/i.test(text) && text !== 'NaN') ? text : '';
  };
  return (cells) => ({
    name: surnameKeys(surnameOf(cells)).find((key) => key in surnames) ?? '',
    area: zipKey(String(zip.read(cells))) ?? '',
  });
}

/** The entries that this study needs, which are far fewer to send. */
export async function narrowTables(study: Study, tables: CensusTables): Promise<CensusTables> {
  const keysOf = keyFinder(study, tables);
  const used = new Set<string>();
  for await (const row of study.source.table.rows) {
    if ('cells' in row) for (const key of Object.values(keysOf(row.cells))) used.add(key);
  }
  const narrow = (table: CensusTables['areas']): CensusTables['areas'] =>
    Object.fromEntries(Object.entries(table).filter(([key]) => used.has(key)));
  return { surnames: narrow(tables.surnames), areas: narrow(tables.areas), nation: tables.nation };
}

/** Shares each row among the races by its chances, so that no person is ever given a race. */
export function bisgGrouping(study: Study, tables: CensusTables): Grouping {
  const keysOf = keyFinder(study, tables);
  return {
    name: 'estimated race',
    type: 'estimate',
    sources: Object.values(bisgColumns(study)).flatMap(({ sources }) => sources),
    reference: study.options.againstHighest ? undefined : { key: valueKey('White') },
    membersOf(cells) {
      const { name, area } = keysOf(cells);
      const [bySurname, inArea] = [tables.surnames[name], tables.areas[area]];
      const chances = bySurname && inArea && combine(bySurname, inArea, tables.nation);
      if (chances === undefined)
        return [{ key: UNKNOWN, spelling: UNKNOWN, share: 1, unknownAs: { code: 'not in the tables' } }];
      return RACES.map((race, index) => ({
        key: race.toLowerCase(),
        spelling: race,
        share: chances[index] ?? 0,
      }));
    },
  };
}
