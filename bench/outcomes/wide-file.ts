import { writeFile } from 'node:fs/promises';
import { pick, randomIndex, seededRandom, type Random } from '../../shared/stats/random.js';
import { range } from '../../shared/support/iterate.js';

const COLUMN_COUNT = 99;
const DISTINCT_ROWS = 100_000;

const COUNTIES = 200;
export const LARGE_LENDER = 'INVENTEDLENDER100005';

/** A few lenders are large, and most are small. */
const drawLender = (random: Random): string => `INVENTEDLENDER${100_000 + Math.floor(5000 * random() ** 3)}`;

type Draw = (random: Random, county: number) => string | number;

const oneOf =
  (...values: string[]): Draw =>
  (random) =>
    pick(values, random);
const upTo =
  (bound: number, digits = 0): Draw =>
  (random) =>
    (random() * bound).toFixed(digits);

const NAMED: Readonly<Record<string, Draw>> = {
  activity_year: () => 2024,
  'derived_msa-md': (_, county) => (county < 180 ? 20_000 + Math.floor(county / 4) : 99_999),
  county_code: (_, county) => 10_001 + county,
  census_tract: (random) => 10_001_000_000 + randomIndex(80_000, random),
  derived_loan_product_type: oneOf(
    'Conventional:First Lien',
    'Conventional:Subordinate Lien',
    'FHA:First Lien',
  ),
  derived_dwelling_category: () => 'Single Family (1-4 Units):Site-Built',
  derived_ethnicity: oneOf(
    'Not Hispanic or Latino',
    'Hispanic or Latino',
    'Joint',
    'Ethnicity Not Available',
  ),
  derived_race: oneOf(
    'White',
    'Black or African American',
    'Asian',
    'American Indian or Alaska Native',
    'Joint',
    'Race Not Available',
  ),
  derived_sex: oneOf('Male', 'Female', 'Joint', 'Sex Not Available'),
  action_taken: oneOf('1', '1', '1', '1', '1', '2', '3', '3', '4', '5'),
  loan_amount: upTo(900_000, 1),
  loan_to_value_ratio: upTo(100, 5),
  interest_rate: upTo(9, 3),
  property_value: upTo(2_000_000),
  income: upTo(400),
  debt_to_income_ratio: oneOf('<20%', '20%-<30%', '30%-<36%', '38', '44', '50%-60%', '>60%', 'NA'),
  applicant_age: oneOf('<25', '25-34', '35-44', '45-54', '55-64', '65-74', '>74'),
  applicant_age_above_62: oneOf('Yes', 'No'),
  tract_population: upTo(9000),
  tract_minority_population_percent: upTo(100, 2),
};

/** Invented records with the width, and about the bytes a row, of the Data Browser's. Blocks of them repeat, but for the lender. */
export async function writeWideFile(path: string, rows: number): Promise<void> {
  const random = seededRandom('wide file');
  const filler = range(Object.keys(NAMED).length + 1, COLUMN_COUNT).map(
    (index) => [`other_${index}`, oneOf('1', '2', 'NA', '', '1111')] as const,
  );
  const named = Object.entries(NAMED);
  // As in the real file, some of the columns that are needed come near the end of each line.
  const columns = [...named.slice(0, -4), ...filler, ...named.slice(-4)];
  const block = range(0, DISTINCT_ROWS).map((row) =>
    columns.map(([, draw]) => draw(random, row % COUNTIES)).join(','),
  );
  function* text(): Generator<string> {
    yield `lei,${columns.map(([name]) => name).join(',')}\n`;
    for (let written = 0; written < rows; written += DISTINCT_ROWS)
      yield block.map((rest) => `${drawLender(random)},${rest}\n`).join('');
  }
  await writeFile(path, text());
}
