import { readFileSync } from 'node:fs';
import { describe, expect, it } from '@jest/globals';
import { describeWithRealData, realData } from '../support/real-data.js';
import { casesIn, sourceAt } from './support.js';

describe('a plain table', () => {
  const application = {
    income: 82000,
    loanAmount: 255000,
    debtToIncome: 42.5,
    loanToValue: 80.25,
    race: 'Black or African American',
    sex: 'Female',
  };

  it.each([
    'sex,race,income,loanAmount,debtToIncome,loanToValue\nFemale,Black or African American,82000,255000,42.5,80.25',
    'Loans,2024\nGENDER,Race,Annual Income,Loan Amount ($),DTI,ltv\nF,black,"$82,000","$255,000",42.5%,80.25%',
    'sex;race;income;loan_amount;dti;ltv\nf;Black;82.000;255.000;42,5;80,25',
    'sex,race,income_000s,loan_amount,dti,ltv,fico\nF,Black,82,255000.0,42.5,80.25,N/A',
  ])("gives the same application, in the domain's order: %j", async (content) => {
    expect(JSON.stringify((await casesIn(content)).applications)).toBe(JSON.stringify([application]));
  });

  it('takes inline rows, flat or nested', async () => {
    const nested = await casesIn({ type: 'rows', rows: [{ id: 'A', application }, 'text'] });
    expect(nested.cases).toEqual([
      { id: 'A', line: 1, application },
      { id: 'row-2', line: 2, problem: 'it is not an object' },
    ]);
    const mixed = await casesIn({ type: 'rows', rows: [application, { application }] });
    expect(mixed.applications).toEqual([application, application]);
  });

  it('reports each row that cannot be used, under an id of its own', async () => {
    const { cases } = await casesIn(
      'id,income,loan_amount,sex\nA,lots,-5,F\nB,,,F\nC,90000,,Joint\nC,70000,,M\n,60000,,\n',
    );
    expect(cases).toEqual([
      { id: 'A', line: 2, problem: 'income "lots" is not a number; loan_amount "-5" is below 0' },
      { id: 'B', line: 3, problem: 'it has nothing to decide on' },
      { id: 'C', line: 4, application: { income: 90000, sex: 'Joint' } },
      { id: 'row-4', line: 5, problem: 'its id "C" is already used on line 4' },
      { id: 'row-5', line: 6, application: { income: 60000 } },
    ]);
  });

  it('does not guess at a number that could be read two ways', async () => {
    expect((await casesIn('income;sex\n82.000;F')).cases[0].problem).toMatch(/could mean 82 or 82000/);
  });

  it('passes on only the columns asked for, and no second copy of a protected one', async () => {
    const file = await casesIn('income,gender,zip,years,clerk,purpose\n50000,F,02134,3,Al,boat', [
      'zip',
      'Years',
      'gender',
    ]);
    expect(file.applications).toEqual([
      { income: 50000, loanPurpose: 'boat', sex: 'Female', zip: '02134', Years: 3 },
    ]);
    expect(file.ignoredColumns).toEqual(['clerk']);
    expect(file.warnings).toEqual([expect.stringContaining('"boat"')]);
  });

  it.each<[RegExp, string]>([
    [/more than one column for debtToIncome/, 'dti,Debt to income\n40,41'],
    [/no column that describes a mortgage application. It has "a", "race"/, 'a,race\n1,White'],
    [/looks like a fraction. Write 42 for 42%/, 'income,dti\n50000,0.42'],
    [/name the column "income_000s"/, `income,loan_amount\n${'82,255000\n'.repeat(5)}`],
  ])('is refused: %s', async (message, content) => {
    await expect(casesIn(content)).rejects.toMatchObject({
      name: 'InputError',
      message: expect.stringMatching(message),
    });
  });
});

describe('HMDA', () => {
  const HEADER =
    'applicant_race_1,co_applicant_race_1,applicant_age,applicant_age_above_62,income,loan_term,debt_to_income_ratio,interest_rate';

  it('reads bands, thousands, codes and each column’s own sentinels', async () => {
    const { applications } = await casesIn(
      `${HEADER}\n21.0,8,55-64,Yes,1111,1111,>60%,6\n5,3,55-64,No,-3,360,Exempt,6\n6,5,8888,NA,NA,120,44,NA`,
    );
    expect(applications).toEqual([
      { income: 1_111_000, debtToIncome: 65, race: 'Asian', age: 63 },
      { income: -3000, loanTerm: 360, race: 'Joint', age: 58 },
      { debtToIncome: 44, loanTerm: 120, race: 'Race Not Available' },
    ]);
  });

  it('never passes on a column that gives the outcome away', async () => {
    await expect(casesIn(`${HEADER}\n5,8,25-34,No,80,360,40,6`, ['interest_rate'])).rejects.toThrow(
      'gives the outcome away',
    );
  });

  it('leaves an income that is already in dollars', async () => {
    expect((await casesIn('derived_race,income\nWhite,82000')).applications[0].income).toBe(82000);
  });

  it('reads a modified LAR, which has no header', async () => {
    const fields = {
      1: '2023',
      2: 'INVENTEDLENDER000001',
      3: '2',
      8: '255000',
      13: '11',
      25: '3',
      37: '2',
      41: '25-34',
      45: '82',
      49: '1',
      63: '42',
      64: '96.5',
      65: '360',
      71: '265000',
    };
    const line = Array.from({ length: 85 }, (_, index) => fields[index + 1] ?? '').join('|');
    const { format, cases } = await casesIn(`${line}\n${line}\n`);
    expect([format, cases.length, cases[0].line]).toEqual(['hmda-modified-lar', 2, 1]);
    expect(cases[0].application).toEqual({
      ...{
        income: 82000,
        loanAmount: 255000,
        debtToIncome: 42,
        loanToValue: 96.5,
        propertyValue: 265000,
        loanTerm: 360,
      },
      ...{
        loanType: 'fha',
        lien: 'first',
        race: 'Black or African American',
        sex: 'Female',
        ethnicity: 'Hispanic or Latino',
        age: 30,
      },
    });
  });
});

describeWithRealData('real HMDA files', () => {
  it.each<[string, string, number, object]>([
    [
      'data-browser-2024.csv',
      'hmda-data-browser',
      1442,
      { income: 247000, loanAmount: 205000, loanToValue: 23.83, age: 70 },
    ],
    [
      'saved-by-pandas.csv',
      'hmda-extract',
      50000,
      { income: 29000, loanAmount: 45000, debtToIncome: 15, race: 'White' },
    ],
    [
      'schema-2017.csv',
      'hmda-before-2018',
      1000,
      { income: 12000, loanAmount: 53000, loanPurpose: 'refinance' },
    ],
    [
      'filer-submission-2020.txt',
      'hmda-submission',
      1000,
      { loanAmount: 269390, creditScore: 679, loanToValue: 152 },
    ],
  ])('%s', async (name, dialect, rows, first) => {
    const { format, cases } = await casesIn(sourceAt(realData(`hmda/${name}`)));
    expect([format, cases.length, cases.filter((each) => each.problem).length]).toEqual([dialect, rows, 0]);
    expect(cases[0].application).toMatchObject(first);
  });

  it('gives the same applications from the snapshot spelling, and from the codes alone', async () => {
    const text = readFileSync(realData('hmda/data-browser-2024.csv'), 'utf8');
    const withHeader = (change: (header: string) => string) => casesIn(text.replace(/^.*/, change));
    const { applications } = await casesIn(text);
    const snapshot = await withHeader((header) =>
      header.replaceAll('-', '_').replace('loan_to_value', 'combined_$&'),
    );
    expect([snapshot.format, snapshot.applications]).toEqual(['hmda-snapshot', applications]);
    expect((await withHeader((header) => header.replaceAll('derived_', 'hidden_'))).applications).toEqual(
      applications,
    );
  });
});
