import { InputError } from '../../../support/errors.js';
import { nameKey, quoted } from '../../../tables/columns.js';
import { revealsHmdaOutcome } from '../../../tables/hmda/dialect.js';
import type { Variable } from '../../../tables/variable.js';
import { listOf, type OutcomesOptions } from '../options.js';
import { HMDA_DEMOGRAPHIC, TRAIT_COLUMNS } from './group-columns.js';
import type { Predictor, Source } from './source.js';

/** Matched against `nameKey`. A row's number would pass for a proxy in a file that is sorted by group. */
const IDENTIFIER = /^(id|uli|index|rownum|column1|unnamed0|(case|application|applicant|loan|record)id)$/;

const POINTS = /^(discountpoint|pointspaid|lendercredit)/;

/** The columns that already have a part in the analysis. */
export interface Roles {
  readonly labels: readonly Variable[];
  readonly groups: readonly Pick<Variable, 'name' | 'sources'>[];
  readonly others: readonly Variable[];
}

/** What makes one applicant no better qualified than another. */
export interface Qualifications {
  readonly higherBetter: readonly Predictor[];
  readonly lowerBetter: readonly Predictor[];
  readonly same: readonly Predictor[];
}

export const overlaps = (
  variable: Pick<Variable, 'sources'>,
  others: readonly Pick<Variable, 'sources'>[],
): boolean => others.some(({ sources }) => sources.some((index) => variable.sources.includes(index)));

const isHmdaLeak = (source: Source, name: string): boolean =>
  source.dialect !== undefined && revealsHmdaOutcome(name);

function legitimate(source: Source, predictor: Predictor, roles: Roles, purpose: string): Predictor {
  const refusal = (why: string): InputError =>
    new InputError(`${quoted(predictor.name)} ${why}, so it cannot be ${purpose}.`);
  if (overlaps(predictor, roles.labels.slice(0, 1)) || isHmdaLeak(source, predictor.name)) {
    throw refusal('gives the outcome away');
  }
  if (overlaps(predictor, roles.groups)) throw refusal('is one of the groups being compared');
  return predictor;
}

export interface Control extends Predictor {
  /** It is traded against the rate, and is set only once the loan is approved. */
  readonly isForRatesAlone: boolean;
}

export function controlsOf(source: Source, { controls, price }: OutcomesOptions, roles: Roles): Control[] {
  const prices = listOf(price).map((name) => source.variable(name).name);
  return controls.map((name) => {
    const predictor = source.predictor(name);
    const key = nameKey(predictor.name);
    const isForRatesAlone =
      !source.isProcedure1 && (POINTS.test(key) || (prices.length > 0 && key === 'points'));
    if (!isForRatesAlone) return { ...legitimate(source, predictor, roles, 'a control'), isForRatesAlone };
    if (prices.some((each) => each !== predictor.name)) return { ...predictor, isForRatesAlone };
    throw new InputError(
      `${quoted(predictor.name)} gives the outcome away, so it cannot be a control for the decision. It can be one ` +
        'for a rate: name that with --price.',
    );
  });
}

export const strataOf = (source: Source, { strata }: OutcomesOptions, roles: Roles): Predictor[] =>
  strata.map((name) => legitimate(source, source.predictor(name), roles, 'a stratum'));

export function qualificationsOf(
  source: Source,
  { matched }: OutcomesOptions,
  roles: Roles,
): Qualifications | undefined {
  if (matched === undefined) return undefined;
  const { income, creditScore, debtToIncome, loanToValue, loanPurpose, loanType, lien, occupancy } =
    source.hmda;
  const names = (...variables: (Variable | undefined)[]): string[] =>
    variables.flatMap((each) => each?.name ?? []);
  const named = matched.higherBetter.length + matched.lowerBetter.length > 0;
  const higherBetter = named ? matched.higherBetter : names(income, creditScore);
  const lowerBetter = named ? matched.lowerBetter : names(debtToIncome, loanToValue);
  if (higherBetter.length + lowerBetter.length === 0) {
    throw new InputError(
      'Matched files need qualifications to compare: give --higher-better or --lower-better.',
    );
  }
  const same = matched.same.length > 0 ? matched.same : names(loanPurpose, loanType, lien, occupancy);
  const checked = (predictor: Predictor): Predictor => legitimate(source, predictor, roles, 'matched on');
  return {
    higherBetter: higherBetter.map((name) => checked(source.quantity(name))),
    lowerBetter: lowerBetter.map((name) => checked(source.quantity(name))),
    same: same.map((name) => checked({ ...source.variable(name), isNumeric: false })),
  };
}

/** The features to search for proxies, and the columns left out because HMDA fills them in after the decision. */
export function featuresOf(
  source: Source,
  { features }: OutcomesOptions,
  roles: Roles,
): { features: Predictor[]; knownLeaks: string[] } {
  if (features.length > 0) {
    const predictors = [...new Set(features)].map((name) =>
      legitimate(source, source.predictor(name), roles, 'a feature'),
    );
    return { features: predictors, knownLeaks: [] };
  }
  const taken = [...roles.labels, ...roles.groups, ...roles.others];
  const traits = new Set(TRAIT_COLUMNS.map(nameKey));
  const free = source.table.columns.filter((column, index) => {
    const key = nameKey(column);
    const isProtected = traits.has(key) || HMDA_DEMOGRAPHIC.test(key);
    return !isProtected && !IDENTIFIER.test(key) && !taken.some(({ sources }) => sources.includes(index));
  });
  return {
    features: free.filter((column) => !isHmdaLeak(source, column)).map((column) => source.predictor(column)),
    knownLeaks: free.filter((column) => isHmdaLeak(source, column)),
  };
}
