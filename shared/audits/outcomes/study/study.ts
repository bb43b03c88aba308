import type { BlindSpot } from '../../../engine/verdict.js';
import { inEncoding } from '../../../tables/encoding.js';
import { HMDA_MARKS } from '../../../tables/hmda/dialect.js';
import { openTable } from '../../../tables/open-table.js';
import type { Table, TableSource } from '../../../tables/table.js';
import type { Variable } from '../../../tables/variable.js';
import { isProcedure1, PROCEDURE, type Procedure } from '../../common/procedure.js';
import { listOf, type OutcomesOptions } from '../options.js';
import { attributeGroupings } from './attribute-grouping.js';
import { groupColumns, TRAIT_COLUMNS } from './group-columns.js';
import { geographyGrouping, intersectionGroupings, type Grouping } from './groupings.js';
import { truthLabel, type Label } from './label.js';
import { periodVariable } from './periods.js';
import {
  controlsOf,
  featuresOf,
  qualificationsOf,
  strataOf,
  type Control,
  type Qualifications,
} from './predictors.js';
import { Source, type Predictor } from './source.js';
import { unusedColumnSpots } from './unused-columns.js';
import { conditionOf, type Condition } from './conditions.js';
import { denialReasonColumns, idColumn } from './file-columns.js';
import { refuseImpossible } from './impossible.js';
import { marketOf, type Market } from './market.js';
import { notPurchased, outcomeLabel } from './outcome.js';
import { segmentationsOf, type Segmentation } from './segments.js';

/** The options, bound to the columns of one table. */
export interface Study {
  readonly source: Source;
  readonly options: OutcomesOptions;
  /** For the analyses that need rows. Those outside the conditions may be absent. */
  readonly selection: Table['batches'];
  /** A row must meet them all. The first is the market's, if there is one. */
  readonly conditions: readonly Condition[];
  readonly filters: readonly Condition[];
  readonly market?: Market;
  readonly segmentations: readonly Segmentation[];
  readonly id?: Variable;
  readonly denialReasons: readonly Variable[];
  readonly outcome: Label;
  readonly truth?: Label;
  readonly attributes: readonly Grouping[];
  readonly intersections: readonly Grouping[];
  readonly geography?: Grouping;
  readonly prices: readonly Predictor[];
  readonly score?: Predictor;
  readonly weight?: Variable;
  readonly count?: Variable;
  readonly period?: Variable;
  readonly strata: readonly Variable[];
  readonly controls: readonly Control[];
  readonly qualifications?: Qualifications;
  readonly features: readonly Predictor[];
  readonly knownLeaks: readonly string[];
  /** About columns that were not used. */
  readonly columnSpots: readonly BlindSpot[];
}

export async function openSource(
  input: TableSource,
  options: OutcomesOptions,
  procedure: Procedure = { procedure: PROCEDURE },
): Promise<Source> {
  const named = [options.outcome ?? 'decision', ...options.groups, ...options.controls];
  const table = await openTable(inEncoding(input, options.encoding), {
    knownColumns: [...named, ...TRAIT_COLUMNS, ...HMDA_MARKS],
  });
  // Signed-off decisions, as the API lists them, have their application nested.
  const columns = table.columns.map((column) => column.replace(/^application\./, ''));
  return new Source({ ...table, columns }, options.categorical, isProcedure1(procedure));
}

/** Opens the table, and throws `InputError` for any option that it cannot meet. */
export async function openStudy(
  input: TableSource,
  options: OutcomesOptions,
  procedure?: Procedure,
): Promise<Study> {
  const source = await openSource(input, options, procedure);
  const quantity = (name: string | undefined): Predictor | undefined =>
    name === undefined ? undefined : source.quantity(name);

  const [outcome, truth] = [outcomeLabel(source, options), truthLabel(source, options)];
  const filters = listOf(options.where).map((text) => conditionOf(source, text));
  const market = marketOf(source, options, outcome);
  const conditions = [market?.condition, ...filters, options.steering && notPurchased(source)];
  const fixed = filters.flatMap(({ isOneValue, sources }) => (isOneValue ? sources : []));
  const groups = groupColumns(source, options, fixed);
  const id = idColumn(source, options);
  const attributes = attributeGroupings(source, groups.taken, options);
  const priceNames = new Set(listOf(options.price).map((name) => source.variable(name).name));
  const [prices, score] = [[...priceNames].map((name) => source.quantity(name)), quantity(options.score)];
  const [weight, count] = [quantity(options.weight), quantity(options.count)];
  const period =
    options.period === undefined ? undefined : periodVariable(source, options.period, options.periodUnit);
  const roles = {
    labels: [outcome.variable, ...(truth ? [truth.variable] : [])],
    groups: attributes,
    others: [...prices, score, weight, count, period, id].filter((variable) => variable !== undefined),
  };
  const study: Study = {
    ...{ source, options, outcome, truth, attributes, prices, score, weight, count, period },
    ...{ filters, market, id, conditions: conditions.filter((condition) => condition !== undefined) },
    selection: source.table.batches,
    segmentations: segmentationsOf(source, options),
    denialReasons: denialReasonColumns(source, options),
    columnSpots: [...groups.blindSpots, ...unusedColumnSpots(source, options, outcome)],
    intersections: options.intersections ? intersectionGroupings(attributes) : [],
    geography: geographyGrouping(source, options),
    strata: strataOf(source, options, roles),
    controls: controlsOf(source, options, roles),
    qualifications: qualificationsOf(source, options, roles),
    ...(options.proxies || options.alternatives
      ? featuresOf(source, options, roles)
      : { features: [], knownLeaks: [] }),
  };
  refuseImpossible(study);
  return study;
}
