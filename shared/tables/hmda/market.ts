import { findColumn } from '../columns.js';
import { isMissing, plainCode } from '../numbers.js';
import type { Cells, Table } from '../table.js';

const OUTSIDE_METROPOLITAN_AREAS = ['99999', '0'];

export interface Area {
  readonly areaType: string;
  readonly area: string;
}

export interface AreaColumns {
  readonly sources: readonly number[];
  /** Gives `undefined` for a row that is nowhere. */
  readonly areaOf: (cells: Cells) => Area | undefined;
}

/** A row's metropolitan area or, outside one, its county. It is undefined for a table with neither column. */
export function areaColumns(table: Table): AreaColumns | undefined {
  const firstOf = (...names: string[]): number | undefined =>
    names.map((name) => findColumn(table, name)).find((at) => at !== undefined);
  const metropolis = firstOf('derived_msa-md', 'msamd', 'msa');
  const [county, state] = [firstOf('county_code', 'county'), firstOf('state_code')];
  if (metropolis === undefined && county === undefined) return undefined;
  const codeAt = (cells: Cells, at = -1): string | undefined =>
    isMissing(cells[at] ?? '') ? undefined : plainCode(cells[at] ?? '');
  return {
    sources: [metropolis, county, state].filter((at) => at !== undefined),
    areaOf(cells) {
      const area = codeAt(cells, metropolis);
      if (area !== undefined && !OUTSIDE_METROPOLITAN_AREAS.includes(area))
        return { areaType: 'metropolitan area', area };
      const [code, inState] = [codeAt(cells, county), codeAt(cells, state)];
      if (code === undefined) return undefined;
      // A spreadsheet drops the leading zero. Before 2018 a county's code was unique only within its state.
      if (/^\d{4,5}$/.test(code)) return { areaType: 'county', area: code.padStart(5, '0') };
      return { areaType: 'county', area: inState === undefined ? code : `${inState}-${code}` };
    },
  };
}
