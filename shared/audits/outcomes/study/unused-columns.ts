import { blocking, caveat, type BlindSpot } from '../../../engine/verdict.js';
import { listed, nameKey, quoted } from '../../../tables/columns.js';
import { columnVariable } from '../../../tables/variable.js';
import type { OutcomesOptions } from '../options.js';
import { OUTCOME_COLUMNS, type Label } from './label.js';
import { ALL_ORIGINATED } from './outcome.js';
import type { Source } from './source.js';

/** Matched against `nameKey`. */
const COUNT =
  /^(n|cnt|count|freq|frequency|(n|num|numberof)?(applications|applicants|decisions|records)(count)?)$/;

/** Read a row at a time, a table of totals has one approval for each denial in every group. */
function unusedCount(source: Source, options: OutcomesOptions): BlindSpot | undefined {
  if (options.count !== undefined || options.weight !== undefined) return undefined;
  const column = source.table.columns.find((name, at) => {
    if (!COUNT.test(nameKey(name)) || options.controls.includes(name)) return false;
    const values = source.sampleOf(columnVariable(name, at)).map(Number);
    const isRowNumber = values.every((value, row) => value === (values[0] ?? 0) + row);
    return !isRowNumber && values.every(Number.isInteger) && values.some((value) => value > 1);
  });
  if (column === undefined) return undefined;
  return blocking(
    `${quoted(column)} looks like a count of decisions, but each row was counted once. Give it as --count, or ` +
      'rename it if it is something else.',
  );
}

function otherOutcomes(source: Source, options: OutcomesOptions, { variable }: Label): BlindSpot | undefined {
  if ((options.outcome ?? options.steering ?? options.cutoff) !== undefined) return undefined;
  if (variable === ALL_ORIGINATED.variable) return undefined;
  const keys = OUTCOME_COLUMNS.map(nameKey);
  const others = source.table.columns.filter(
    (name) => keys.includes(nameKey(name)) && name !== variable.name && name !== options.truth,
  );
  if (others.length === 0) return undefined;
  return caveat(
    `${quoted(variable.name)} was taken as the decision, and not ${listed(others)}. Choose with --outcome.`,
  );
}

/** Columns that were given no part, though their names suggest one. */
export const unusedColumnSpots = (source: Source, options: OutcomesOptions, outcome: Label): BlindSpot[] =>
  [unusedCount(source, options), otherOutcomes(source, options, outcome)].filter(
    (spot) => spot !== undefined,
  );
