import type { BlindSpot } from '../../../engine/verdict.js';
import { InputError } from '../../../support/errors.js';
import { quoted } from '../../../tables/columns.js';
import { inEncoding } from '../../../tables/encoding.js';
import { HMDA_MARKS } from '../../../tables/hmda/dialect.js';
import { openTable } from '../../../tables/open-table.js';
import type { TableSource } from '../../../tables/table.js';
import type { Variable } from '../../../tables/variable.js';
import { isProcedure1, PROCEDURE, type Procedure } from '../../common/procedure.js';
import { listOf, type OutcomesOptions } from '../options.js';
import { attributeGroupings } from './attribute-grouping.js';
import { groupColumns, TRAIT_COLUMNS } from './group-columns.js';
import { geographyGrouping, intersectionGroupings, type Grouping } from './groupings.js';
import { outcomeLabel, truthLabel, type Label } from './label.js';
import { periodVariable } from './periods.js';
import { controlsOf, featuresOf, qualificationsOf, strataOf, type Qualifications } from './predictors.js';
import { Source, type Predictor } from './source.js';
import { unusedColumnSpots } from './unused-columns.js';

/** The options, bound to the columns of one table. */
export interface Study {
  readonly source: Source;
  readonly options: OutcomesOptions;
  readonly outcome: Label;
  readonly truth?: Label;
  readonly attributes: readonly Grouping[];
  readonly intersections: readonly Grouping[];
  readonly geography?: Grouping;
  readonly price?: Predictor;
  readonly score?: Predictor;
  readonly weight?: Variable;
  readonly count?: Variable;
  readonly period?: Variable;
  readonly strata: readonly Variable[];
  readonly controls: readonly Predictor[];
  readonly qualifications?: Qualifications;
  readonly features: readonly Predictor[];
  readonly knownLeaks: readonly string[];
  /** About columns that were not used. */
  readonly columnSpots: readonly BlindSpot[];
}

function refuseImpossible({ options, attributes, outcome, truth }: Study): void {
  const needsPeople = options.matched !== undefined || options.proxies || options.alternatives;
  if (needsPeople && options.count !== undefined) {
    throw new InputError(
      'Matched files, proxies and alternatives need one row for each decision, so not --count.',
    );
  }
  if (attributes.length === 0 && (needsPeople || options.controls.length > 0)) {
    throw new InputError(
      'Controls, matched files, proxies and alternatives need a --group column: BISG gives aggregates only.',
    );
  }
  const { name } = outcome.variable;
  if (truth?.variable.name === name || attributes.some((attribute) => attribute.name === name)) {
    throw new InputError(`${quoted(name)} is the outcome, so it cannot also be the truth or a group.`);
  }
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
  const { where, by, lender, steering, cutoff, bands } = options;
  if ((where ?? by ?? lender ?? steering ?? cutoff ?? bands ?? listOf(options.price)[1]) !== undefined)
    throw new InputError('That option is not available yet.');
  const source = await openSource(input, options, procedure);
  const quantity = (name: string | undefined): Predictor | undefined =>
    name === undefined ? undefined : source.quantity(name);

  const [outcome, truth] = [outcomeLabel(source, options), truthLabel(source, options)];
  const groups = groupColumns(source, options);
  const attributes = attributeGroupings(source, groups.taken, options);
  const [price, score] = [quantity(listOf(options.price)[0]), quantity(options.score)];
  const [weight, count] = [quantity(options.weight), quantity(options.count)];
  const period =
    options.period === undefined ? undefined : periodVariable(source, options.period, options.periodUnit);
  const roles = {
    labels: [outcome.variable, ...(truth ? [truth.variable] : [])],
    groups: attributes,
    others: [price, score, weight, count, period].filter((variable) => variable !== undefined),
  };
  const study: Study = {
    ...{ source, options, outcome, truth, attributes, price, score, weight, count, period },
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
