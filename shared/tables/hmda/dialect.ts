import { nameKey } from '../columns.js';
import type { Table } from '../table.js';
import { DEBT_TO_INCOME_BANDS } from './bands.js';

export type HmdaDialect =
  | 'hmda-data-browser'
  | 'hmda-snapshot'
  | 'hmda-modified-lar'
  | 'hmda-submission'
  | 'hmda-before-2018'
  | 'hmda-extract';

/** Names that only HMDA uses. `loan_amount`, `income` and `action_taken` could be anyone's. */
export const HMDA_MARKS = [
  'derived_race',
  'derived_sex',
  'derived_ethnicity',
  'applicant_race_1',
  'applicant_race_name_1',
  'applicant_ethnicity_1',
  'applicant_age_above_62',
  'hoepa_status',
  'tract_minority_population_percent',
];

/** Which HMDA file this is, if any. An extract is some of a file's columns, saved by another program. */
export function hmdaDialect({ columns, sample }: Pick<Table, 'columns' | 'sample'>): HmdaDialect | undefined {
  const keys = columns.map(nameKey);
  const has = (name: string): boolean => keys.includes(nameKey(name));
  if (has('record_identifier') && has('uli') && has('action_taken')) return 'hmda-submission';
  if (has('applicant_income_000s') || (has('as_of_year') && has('respondent_id'))) return 'hmda-before-2018';
  if (has('activity_year') && has('lei')) {
    if (!has('derived_race')) return has('applicant_race_5') ? 'hmda-modified-lar' : 'hmda-extract';
    return has('combined_loan_to_value_ratio') ? 'hmda-snapshot' : 'hmda-data-browser';
  }
  const debtToIncome = keys.indexOf(nameKey('debt_to_income_ratio'));
  const hasBands = sample.some((cells) => DEBT_TO_INCOME_BANDS.has(cells[debtToIncome] ?? ''));
  return hasBands || HMDA_MARKS.some(has) ? 'hmda-extract' : undefined;
}

/** Filled in, or given a special code, only once the decision is known. */
const REVEALS_OUTCOME = new RegExp(
  '^(actiontaken|actiontype|approved$|denied$|denialreason|interestrate|ratespread|hoepastatus|purchasertype|' +
    'totalloancosts|totalpoints|originationcharges|discountpoints|lendercredits|initiallypayable|ausresult)',
);

export const revealsHmdaOutcome = (column: string): boolean => REVEALS_OUTCOME.test(nameKey(column));
