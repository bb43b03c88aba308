import { InputError } from '../../../support/errors.js';
import { numberOf } from '../../../tables/amounts.js';
import { listed, quoted } from '../../../tables/columns.js';
import type { View } from '../../../tables/count-rows.js';
import { areaColumns, type AreaColumns } from '../../../tables/hmda/market.js';
import { plainCode } from '../../../tables/numbers.js';
import type { Cells } from '../../../tables/table.js';
import type { Variable } from '../../../tables/variable.js';
import type { OutcomesOptions } from '../options.js';
import { outside, valuesSeen, type Condition } from './conditions.js';
import { tractMinorityVariable } from './groupings.js';
import { hmdaActionColumn, NO_OUTCOME, type Label } from './label.js';
import { remembering, valueKey, type Source } from './source.js';

const LENDER_COLUMNS = ['lei', 'respondent_id', 'lender', 'lender_id'];

/** A minority tract is over this many percent minority. */
const MINORITY_TRACT = 50;
const MOST_PEOPLE = 1e9;

type Stage = 'application' | 'origination';

/** How to read a file that holds a lender and its rivals. */
export interface Market extends Pick<AreaColumns, 'areaOf'> {
  /** The lender under review, as `lenderOf` gives it. */
  readonly lender: string;
  /** Keeps that lender's rows. */
  readonly condition: Condition;
  readonly only: View['only'];
  readonly view: View;
  lenderOf(cells: Cells): string;
  /** How far it went. A purchased loan has no stage. */
  readonly stageOf: (cells: Cells) => Stage | undefined;
  /** It is undefined for a tract that is not known. */
  isInMinorityTract(cells: Cells): boolean | undefined;
}

function areasOf(source: Source, column: string | undefined): AreaColumns | undefined {
  if (column === undefined) return areaColumns(source.table);
  const variable = source.variable(column);
  return {
    sources: variable.sources,
    areaOf(cells) {
      const value = variable.read(cells);
      return value === undefined ? undefined : { areaType: variable.name, area: plainCode(String(value)) };
    },
  };
}

function stagesOf(
  source: Source,
  outcome: Label,
): Pick<Market, 'stageOf'> & Pick<Variable, 'sources'> & Pick<View, 'alike'> {
  const action = hmdaActionColumn(source);
  if (action !== undefined) {
    const stageOf = remembering((text): Stage | undefined => {
      if (!/^[1-578]$/.test(valueKey(text))) return undefined;
      return valueKey(text) === '1' ? 'origination' : 'application';
    });
    const alike = action.sources.map((at) => ({ at, low: 1, high: 5 }));
    return { sources: action.sources, alike, stageOf: (cells) => stageOf(source.textOf(action, cells)) };
  }
  return {
    sources: outcome.variable.sources,
    stageOf(cells) {
      const { meaning, text } = outcome.read(cells);
      if (meaning === NO_OUTCOME || /purchased/i.test(text)) return undefined;
      return meaning === true ? 'origination' : 'application';
    },
  };
}

export function marketOf(source: Source, options: OutcomesOptions, outcome: Label): Market | undefined {
  if (options.lender === undefined) return undefined;
  const { table } = source;
  function need<T>(found: T | undefined, what: string): T {
    if (found !== undefined) return found;
    throw new InputError(
      `--lender needs ${what}. The Data Browser's files have it: see "evenhand hmda fetch". ${table.name} has ${listed(table.columns)}.`,
    );
  }
  const lenders = need(source.firstOf(LENDER_COLUMNS), 'a column of lenders, named "lei" or "lender"');
  const minority = need(
    tractMinorityVariable(source, options),
    "each tract's minority share (--tract-minority)",
  );
  const areas = need(areasOf(source, options.area), 'a column of metropolitan areas or counties (--area)');
  const population = source.firstOf(['tract_population']);
  const stages = stagesOf(source, outcome);

  const [at = -1] = lenders.sources;
  const keyOf = (text: string): string => (/^[A-Z0-9]+$/.test(text) ? text : valueKey(text).toUpperCase());
  const lender = keyOf(options.lender);
  const lenderOf = (cells: Cells): string => keyOf(cells[at] ?? '');
  const another = outside("another lender's");
  const numberIn = (variable: Variable | undefined, cells: Cells): number | undefined =>
    variable && numberOf(variable.read(cells) ?? '', table);
  return {
    ...{ lender, lenderOf, areaOf: areas.areaOf, stageOf: stages.stageOf },
    condition: {
      ...{ sources: [at], causes: [another.cause] },
      whenEmpty: `${table.name} has no lender ${quoted(options.lender)}. In the first rows, ${quoted(lenders.name)} holds ${valuesSeen(source, lenders)}.`,
      exclusionOf: (cells) => (lenderOf(cells) === lender ? undefined : another),
    },
    only: { at, code: lender },
    view: {
      columns: [lenders, minority, areas, stages, population].flatMap((each) => each?.sources ?? []),
      varied: at,
      alike: [
        ...(stages.alike ?? []),
        ...minority.sources.flatMap((column) => [
          { at: column, low: 0, high: MINORITY_TRACT },
          { at: column, low: MINORITY_TRACT, high: 100 },
        ]),
        ...(population?.sources ?? []).map((column) => ({ at: column, low: 0, high: MOST_PEOPLE })),
      ],
    },
    isInMinorityTract(cells) {
      const share = numberIn(minority, cells) ?? -1;
      // The Data Browser gives a tract that it does not know no people, and a share of 0.
      if (share < 0 || share > 100 || numberIn(population, cells) === 0) return undefined;
      return share > MINORITY_TRACT;
    },
  };
}
