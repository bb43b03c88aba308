import type { Domain } from '../config/domain.js';
import type { Application } from '../models/request.js';
import { InputError } from '../support/errors.js';
import { findColumn, quoted, requireColumn } from '../tables/columns.js';
import { isObject } from '../tables/formats/objects.js';
import { HMDA_MARKS, hmdaDialect } from '../tables/hmda/dialect.js';
import { openTable } from '../tables/open-table.js';
import type { Cells, Table, TableRow, TableSource } from '../tables/table.js';
import { respellings, unlistedChoiceWarnings, type Respelling } from './case-checks.js';
import { bareColumns, caseColumns, spellingsOf, type CaseColumn } from './case-columns.js';
import { withUnitCheck } from './case-units.js';

const MAX_ID_LENGTH = 200;

/** `decided` is the text of the real decision, when the caller named its column. */
export type CaseRow =
  | {
      readonly id: string;
      readonly line: number;
      readonly application: Application;
      readonly decided?: string;
      /** The text of each column that the caller asked to have carried along. */
      readonly carried?: Readonly<Record<string, string>>;
    }
  | { readonly id: string; readonly line: number; readonly problem: string };

export interface CaseFile {
  /** The HMDA dialect, or else the table's format. */
  readonly format: string;
  /** Each column that is used, with the member of the application that it goes into. */
  readonly columns: { column: string; field: string }[];
  readonly ignoredColumns: string[];
  readonly warnings: string[];
  readonly respelled: Respelling[];
  /** One for every row, each with an id of its own. */
  readonly cases: AsyncIterable<CaseRow>;
}

function toApplication(
  cells: Cells,
  columns: readonly CaseColumn[],
): { application: Application } | { problem: string } {
  const members: [string, Application[string]][] = [];
  const faults: string[] = [];
  let hasField = false;
  for (const { member, field, variable, toValue } of columns) {
    const given = variable.read(cells);
    if (given === undefined) continue;
    const value = toValue(given);
    if (typeof value === 'object') faults.push(`${variable.name} ${quoted(String(given))} ${value.fault}`);
    else members.push([member, value]);
    hasField ||= field !== undefined;
  }
  if (faults.length > 0) return { problem: faults.join('; ') };
  return hasField ? { application: Object.fromEntries(members) } : { problem: 'it has nothing to decide on' };
}

type Identify = (
  given: string | undefined,
  row: Pick<TableRow, 'number' | 'line'>,
) => { id: string; problem?: string };

/** Names each row by its id, or by its number in a file that has none. One whose id is unusable is named `row-N`. */
export function idGiver(): Identify {
  const lines = new Map<string, number>();
  return (given, row) => {
    if (given === undefined) return { id: String(row.number) };
    const earlier = lines.get(given);
    let problem: string | undefined;
    if (earlier !== undefined) problem = `its id ${quoted(given)} is already used on line ${earlier}`;
    if (given.length > MAX_ID_LENGTH) problem = `its id is over ${MAX_ID_LENGTH} characters long`;
    let id = given === '' || problem !== undefined ? `row-${row.number}` : given;
    while (lines.has(id)) id += '+';
    // A copy, because a slice of a string keeps the whole piece of the file in memory.
    lines.set(Buffer.from(id).toString(), row.line);
    return { id, problem };
  };
}

async function* casesOf(
  table: Table,
  columns: readonly CaseColumn[],
  {
    idColumn,
    decidedColumn,
    carried,
  }: { idColumn?: number; decidedColumn?: number; carried: [string, number][] },
): AsyncGenerator<CaseRow> {
  const identify = idGiver();
  for await (const row of table.rows) {
    const cellAt = (column: number): string => ('cells' in row ? (row.cells[column] ?? '') : '');
    const { id, problem } = identify(idColumn === undefined ? undefined : cellAt(idColumn), row);
    if ('problem' in row) yield { id, line: row.line, problem: row.problem };
    else
      yield {
        id,
        line: row.line,
        ...(decidedColumn !== undefined && problem === undefined && { decided: cellAt(decidedColumn) }),
        ...(carried.length > 0 && {
          carried: Object.fromEntries(carried.map(([name, column]) => [name, cellAt(column)])),
        }),
        ...(problem === undefined ? toApplication(row.cells, columns) : { problem }),
      };
  }
}

/** Lets one request mix `{id, application}` with flat rows. */
function unnested(row: unknown): unknown {
  if (!isObject(row)) return row;
  const { application, ...rest } = row;
  return isObject(application) ? { ...rest, ...application } : row;
}

/** Reads applications from any HMDA dialect, or from a table that has the domain's names in any spelling. */
export async function readCases(
  source: TableSource,
  domain: Domain,
  {
    keep = [],
    decided,
    carry = [],
  }: {
    readonly keep?: readonly string[];
    readonly decided?: string;
    readonly carry?: readonly string[];
  } = {},
): Promise<CaseFile> {
  const knownColumns = [
    'id',
    ...[...domain.fields, ...domain.attributes].flatMap(spellingsOf),
    ...HMDA_MARKS,
  ];
  const original = await openTable(
    source.type === 'rows' ? { ...source, rows: source.rows.map(unnested) } : source,
    { knownColumns },
  );
  const table = bareColumns(original);
  const dialect = hmdaDialect(table);
  const columns = caseColumns(table, dialect, domain, keep).map((column) =>
    dialect === undefined ? withUnitCheck(column, table) : column,
  );

  const idColumn = findColumn(table, 'id');
  const decidedColumn = decided === undefined ? undefined : requireColumn(original, decided);
  if (decidedColumn !== undefined && columns.some(({ variable }) => variable.sources.includes(decidedColumn)))
    throw new InputError(
      `${quoted(decided ?? '')} holds the real decision, so it cannot also be sent to the model.`,
    );
  const carried = carry.map((name): [string, number] => [name, requireColumn(original, name)]);
  const uses = [
    ...(idColumn === undefined ? [] : [{ index: idColumn, field: 'id' }]),
    ...columns.flatMap(({ member, variable }) => variable.sources.map((index) => ({ index, field: member }))),
  ];
  return {
    format: dialect ?? table.format,
    columns: uses.map(({ index, field }) => ({ column: original.columns[index] ?? '', field })),
    ignoredColumns: original.columns.filter((_, position) => !uses.some(({ index }) => index === position)),
    warnings: [...table.warnings, ...unlistedChoiceWarnings(columns, table)],
    respelled: respellings(columns, table),
    cases: { [Symbol.asyncIterator]: () => casesOf(table, columns, { idColumn, decidedColumn, carried }) },
  };
}
