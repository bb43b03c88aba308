import { InputError } from '../../support/errors.js';
import { inBatches } from '../../support/iterate.js';
import { MAX_JSON_DEPTH, tooDeep } from '../limits.js';
import type { RawRecord, TableContent, TableFormat } from '../table.js';

const MAX_COLUMNS = 5000;
const MAX_DEPTH = 4;
const BATCH_SIZE = 1000;

export type ObjectRecord =
  { readonly line: number; readonly value: unknown } | { readonly line: number; readonly problem: string };

export const isObject = (value: unknown): value is Record<string, unknown> =>
  typeof value === 'object' && value !== null && !Array.isArray(value) && !(value instanceof Date);

function textOf(value: unknown): string {
  if (value === null || value === undefined) return '';
  if (typeof value === 'string') return value.trim();
  if (typeof value === 'number' || typeof value === 'boolean' || typeof value === 'bigint')
    return String(value);
  return value instanceof Date ? value.toISOString() : JSON.stringify(value);
}

export const isDeeperThan = (depth: number, value: unknown): boolean =>
  typeof value === 'object' &&
  value !== null &&
  (depth === 0 || Object.values(value).some((member) => isDeeperThan(depth - 1, member)));

/** A nested member becomes a column with a dotted name, such as `application.income`. */
function flatten(object: Record<string, unknown>, prefix = '', depth = 0): [string, unknown][] {
  const members: [string, unknown][] = [];
  for (const [key, value] of Object.entries(object)) {
    if (!isObject(value) || depth === MAX_DEPTH) members.push([prefix + key, value]);
    else for (const member of flatten(value, `${prefix}${key}.`, depth + 1)) members.push(member);
  }
  return members;
}

/** Objects need not share their keys, so one whole pass finds the columns. */
export async function tableOfObjects(
  name: string,
  format: TableFormat,
  objects: () => AsyncIterable<readonly ObjectRecord[]>,
): Promise<TableContent> {
  const positions = new Map<string, number>();
  let firstProblem: string | undefined;
  for await (const batch of objects()) {
    for (const record of batch) {
      if ('value' in record && isObject(record.value)) {
        if (isDeeperThan(MAX_JSON_DEPTH, record.value)) throw tooDeep({ name });
        for (const [key] of flatten(record.value))
          if (!positions.has(key)) positions.set(key, positions.size);
      } else firstProblem ??= 'problem' in record ? record.problem : 'it is not an object';
    }
    if (positions.size > MAX_COLUMNS) throw new InputError(`${name} has over ${MAX_COLUMNS} different keys.`);
  }
  if (positions.size === 0) {
    const cause = firstProblem === undefined ? '' : ` The first record cannot be used: ${firstProblem}.`;
    throw new InputError(`${name} has no rows.${cause}`);
  }

  function toRecord(record: ObjectRecord): RawRecord {
    if ('problem' in record) return record;
    if (!isObject(record.value)) return { line: record.line, problem: 'it is not an object' };
    const cells = new Array<string>(positions.size).fill('');
    for (const [key, value] of flatten(record.value)) cells[positions.get(key) ?? 0] = textOf(value);
    return { line: record.line, cells };
  }

  return {
    format,
    columns: [...positions.keys()],
    usualDecimalMark: '.',
    async *records() {
      for await (const batch of objects()) yield batch.map(toRecord);
    },
  };
}

/** Records in memory have no lines, so each one's position stands in. */
export function openRows(name: string, rows: readonly unknown[]): Promise<TableContent> {
  const records = rows.map((value, index) => ({ line: index + 1, value }));
  return tableOfObjects(name, 'rows', () => inBatches(records, BATCH_SIZE));
}
