import { range } from '../../support/iterate.js';
import type { Cells } from '../table.js';

const words = (text: string): string[] => text.trim().split(/\s+/);
const numbered = (name: string, count: number): string[] => range(1, count + 1).map((n) => `${name}_${n}`);
const forBoth = (names: readonly string[]): string[] =>
  ['applicant', 'co_applicant'].flatMap((person) => names.map((name) => `${person}_${name}`));

const COSTS_AND_TERMS = words(`
  total_loan_costs total_points_and_fees origination_charges discount_points lender_credits interest_rate
  prepayment_penalty_term debt_to_income_ratio combined_loan_to_value_ratio loan_term intro_rate_period
  balloon_payment interest_only_payment negative_amortization other_nonamortizing_features property_value
  manufactured_home_secured_property_type manufactured_home_land_property_interest total_units
  multifamily_affordable_units submission_of_application initially_payable_to_institution`);
const LOAN = words(
  'loan_type loan_purpose preapproval construction_method occupancy_type loan_amount action_taken',
);
const INCOME_TO_LIEN = words('income purchaser_type rate_spread hoepa_status lien_status');
const LAST = words('reverse_mortgage open_end_line_of_credit business_or_commercial_purpose');

const MODIFIED_LAR = [
  ...words('activity_year lei'),
  ...LOAN,
  ...words('state_code county_code census_tract'),
  ...forBoth(numbered('ethnicity', 5)),
  ...forBoth(['ethnicity_observed']),
  ...forBoth(numbered('race', 5)),
  ...forBoth(['race_observed']),
  ...forBoth(['sex']),
  ...forBoth(['sex_observed']),
  ...forBoth(['age', 'age_above_62']),
  ...INCOME_TO_LIEN,
  ...forBoth(['credit_score_type']),
  ...numbered('denial_reason', 4),
  ...COSTS_AND_TERMS,
  ...numbered('aus', 5),
  ...LAST,
];

const SUBMISSION = [
  ...words('record_identifier lei uli application_date'),
  ...LOAN,
  ...words('action_taken_date street_address city state_code zip_code county_code census_tract'),
  ...forBoth([...numbered('ethnicity', 5), 'ethnicity_text']),
  ...forBoth(['ethnicity_observed']),
  ...forBoth([...numbered('race', 5), ...numbered('race_text', 3)]),
  ...forBoth(['race_observed']),
  ...forBoth(['sex']),
  ...forBoth(['sex_observed']),
  ...forBoth(['age']),
  ...INCOME_TO_LIEN,
  ...forBoth(['credit_score']),
  ...forBoth(['credit_score_type', 'credit_score_type_text']),
  ...numbered('denial_reason', 4),
  'denial_reason_text',
  ...COSTS_AND_TERMS,
  'nmlsr_identifier',
  ...numbered('aus', 5),
  'aus_text',
  ...numbered('aus_result', 5),
  'aus_result_text',
  ...LAST,
];

const isLei = (text = ''): boolean => /^[A-Z0-9]{20}$/i.test(text);

/** Some programs end each record with a delimiter. */
const isAsWideAs = ({ length }: Cells, cells: Cells): boolean =>
  cells.length === length || (cells.length === length + 1 && cells[length] === '');

/** The columns of the two HMDA files that have no header, known by their first rows. */
export function headerlessColumns(
  rows: readonly Cells[],
): { columns: readonly string[]; firstDataRow: number } | undefined {
  const [first] = rows;
  const start = rows.slice(0, 5);
  if (start.some((cells) => isAsWideAs(SUBMISSION, cells) && cells[0] === '2' && isLei(cells[1]))) {
    // A submission opens with its transmittal sheet, record type 1.
    if (first?.[0] === '1' || first?.[0] === '2')
      return { columns: SUBMISSION, firstDataRow: first[0] === '1' ? 1 : 0 };
  }
  const isModifiedLar =
    /^20\d\d$/.test(first?.[0] ?? '') &&
    start.some((cells) => isAsWideAs(MODIFIED_LAR, cells) && isLei(cells[1]));
  return isModifiedLar ? { columns: MODIFIED_LAR, firstDataRow: 0 } : undefined;
}
