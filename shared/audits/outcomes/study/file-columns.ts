// The columns that help a person find a file, and read it.
import { nameKey } from '../../../tables/columns.js';
import { columnVariable, type Variable } from '../../../tables/variable.js';
import type { OutcomesOptions } from '../options.js';
import type { Source } from './source.js';

const FIRST_IDS = ['id', 'uli'];
const OTHER_IDS = ['application', 'app', 'loan', 'file', 'case', 'applicant'].flatMap((thing) =>
  ['id', 'number', 'no'].map((word) => `${thing}_${word}`),
);

/** Matched against `nameKey`. */
const DENIAL_REASON =
  /^((denial|decline|rejection|adverseaction)reason|reason(s?\d*$|code|for(denial|decline)))/;

export function idColumn(source: Source, { id }: OutcomesOptions): Variable | undefined {
  if (id !== undefined) return source.variable(id);
  const keys = source.table.columns.map(nameKey);
  const at = [...FIRST_IDS, ...(source.isProcedure1 ? [] : OTHER_IDS)]
    .map((name) => keys.indexOf(nameKey(name)))
    .find((index) => index >= 0);
  return at === undefined ? undefined : columnVariable(source.table.columns[at] ?? '', at);
}

export const denialReasonColumns = (source: Source, { denialReasons }: OutcomesOptions): Variable[] =>
  denialReasons?.map((name) => source.variable(name)) ??
  source.table.columns.flatMap((name, at) =>
    DENIAL_REASON.test(nameKey(name)) ? columnVariable(name, at) : [],
  );
