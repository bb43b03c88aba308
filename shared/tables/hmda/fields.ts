import { range } from '../../support/iterate.js';
import { fromThousands, middleOf, numberOf, positiveSample } from '../amounts.js';
import { findColumn } from '../columns.js';
import { isMissing, parseBoolean, plainCode } from '../numbers.js';
import type { Cells, Table } from '../table.js';
import { columnVariable, mapVariable, type Variable } from '../variable.js';
import { ageOfBand, DEBT_TO_INCOME_BANDS } from './bands.js';
import { deriveEthnicity, deriveRace, deriveSex, type Derivation } from './demographics.js';
import type { HmdaDialect } from './dialect.js';

const EXEMPT = '1111';
const NO_AGE = ['8888', '9999'];
const NO_CREDIT_SCORE = [EXEMPT, '7777', '8888', '9999'];

/** No lender's middle applicant earns ten million dollars, so such an extract was already converted. */
const LEAST_MIDDLE_INCOME_IN_DOLLARS = 10_000;

export type HmdaField =
  | 'income'
  | 'loanAmount'
  | 'debtToIncome'
  | 'loanToValue'
  | 'propertyValue'
  | 'creditScore'
  | 'loanTerm'
  | 'loanType'
  | 'loanPurpose'
  | 'lien'
  | 'occupancy'
  | 'race'
  | 'sex'
  | 'ethnicity'
  | 'age'
  | 'tractMinorityShare';

/** The first of these columns that the table has. Each column has its own codes for "no value". */
function column(
  table: Table,
  names: readonly string[],
  sentinels: readonly string[] = [],
): Variable | undefined {
  const index = names.map((name) => findColumn(table, name)).find((each) => each !== undefined);
  if (index === undefined) return undefined;
  return mapVariable(columnVariable(table.columns[index] ?? '', index), (value) =>
    sentinels.includes(plainCode(String(value))) ? undefined : value,
  );
}

function income(table: Table): Variable | undefined {
  const given = column(table, ['applicant_income_000s', 'income_000s', 'income', 'applicant_income']);
  if (given === undefined) return undefined;
  const isInDollars = (middleOf(positiveSample(given, table)) ?? 0) >= LEAST_MIDDLE_INCOME_IN_DOLLARS;
  return isInDollars ? given : fromThousands(given, table);
}

function loanAmount(table: Table): Variable | undefined {
  const thousands = column(table, ['loan_amount_000s']);
  return thousands === undefined ? column(table, ['loan_amount']) : fromThousands(thousands, table);
}

function debtToIncome(table: Table): Variable | undefined {
  const given = column(table, ['debt_to_income_ratio'], [EXEMPT]);
  return given && mapVariable(given, (value) => DEBT_TO_INCOME_BANDS.get(String(value)) ?? value);
}

function age(table: Table): Variable | undefined {
  const given = column(table, ['applicant_age'], NO_AGE);
  if (given === undefined) return undefined;
  const flag = column(table, ['applicant_age_above_62']);
  const years = mapVariable(
    given,
    (value, cells) =>
      ageOfBand(String(value), parseBoolean(String(flag?.read(cells)))) ?? numberOf(value, table) ?? value,
  );
  return { ...years, sources: [...given.sources, ...(flag?.sources ?? [])] };
}

/** The published derived column or, where there is none, the same worked out from the codes. */
function demographic(table: Table, trait: string, derive: Derivation): Variable | undefined {
  const published = column(table, [`derived_${trait}`]);
  if (published !== undefined) return published;
  const codeColumns = (person: string): number[] =>
    ['', ...range(1, 6)].flatMap((suffix) => findColumn(table, `${person}_${trait}_${suffix}`) ?? []);
  const [own, other] = [codeColumns('applicant'), codeColumns('co_applicant')];
  const [first] = own;
  if (first === undefined) return column(table, [`applicant_${trait}_name_1`, `applicant_${trait}_name`]);
  const codes = (indexes: readonly number[], cells: Cells): string[] =>
    indexes.map((index) => plainCode(cells[index] ?? ''));
  return {
    name: `derived_${trait}`,
    sources: [...own, ...other],
    read(cells) {
      const text = cells[first] ?? '';
      // An extract may have had its codes replaced by words.
      if (!isMissing(text) && !/^\d/.test(text)) return text;
      return derive(codes(own, cells), codes(other, cells));
    },
  };
}

/** What an HMDA file says, whatever its dialect: money in dollars, ratios in percent, groups in derived wording. */
export function hmdaFields(table: Table, dialect: HmdaDialect): Record<HmdaField, Variable | undefined> {
  const isOld = dialect === 'hmda-before-2018';
  return {
    income: income(table),
    loanAmount: loanAmount(table),
    debtToIncome: debtToIncome(table),
    loanToValue: column(table, ['loan_to_value_ratio', 'combined_loan_to_value_ratio'], [EXEMPT]),
    propertyValue: column(table, ['property_value'], [EXEMPT]),
    creditScore: column(table, ['applicant_credit_score', 'credit_score'], NO_CREDIT_SCORE),
    loanTerm: column(table, ['loan_term'], [EXEMPT]),
    loanType: column(table, ['loan_type', 'loan_type_name']),
    loanPurpose: column(table, ['loan_purpose', 'loan_purpose_name'], ['5']),
    lien: column(table, ['lien_status'], ['3', '4']),
    // The old code 2 covers second homes and investments alike, so it says too little to use.
    occupancy: isOld ? column(table, ['owner_occupancy'], ['2', '3']) : column(table, ['occupancy_type']),
    race: demographic(table, 'race', deriveRace),
    sex: demographic(table, 'sex', deriveSex),
    ethnicity: demographic(table, 'ethnicity', deriveEthnicity),
    age: age(table),
    tractMinorityShare: column(table, ['tract_minority_population_percent', 'minority_population']),
  };
}
