import { describe, expect, it } from '@jest/globals';
import { toCsv } from '../../bench/outcomes/lender.js';
import { inventedMarket, leiOf, REVIEWED } from '../../bench/outcomes/market.js';
import { tempFile } from '../support/temp.js';
import { analyzed, decisions, groupOf, near } from './support.js';

const officer = (name: string, white: number, black: number, rest = {}) => [
  ...decisions('White', white, 100, { officer: name, ...rest }),
  ...decisions('Black', black, 100, { officer: name, ...rest }),
];
const OTHERS = [...'BCDEFGHIJKLMNOPQRST'].flatMap((name) => officer(name, 70, 72));
const HIDDEN = [...OTHERS, ...officer('A', 84, 34)];
const blocked = (text: RegExp) => ({
  verdict: 'inconclusive',
  blindSpots: expect.arrayContaining([{ blocking: true, text: expect.stringMatching(text) }]),
});

describe('segments', () => {
  it('finds the one officer whom the pooled rates hide, and ranks them first', async () => {
    expect((await analyzed(HIDDEN)).verdict).toBe('not-detected');
    const { verdict, segments, findings, headline } = await analyzed(HIDDEN, { by: 'officer' });
    expect(verdict).toBe('flagged');
    expect(headline).toMatch(/Where officer is A, .*34.0% against 84.0%/);
    expect(segments[0]).toMatchObject({ by: 'officer', value: 'A', rank: 1, verdict: 'flagged', findings });
    expect(segments[0].lead).toMatchObject({ value: 'Black', own: 0.34, other: 0.84 });
    expect(segments.slice(1).map((each) => each.verdict)).toEqual(Array(19).fill('not-detected'));
  });

  it('holds them all to one error rate', async () => {
    const marginal = officer('A', 80, 64);
    expect((await analyzed(marginal)).verdict).toBe('flagged');
    const { verdict, segments, headline } = await analyzed([...OTHERS, ...marginal], { by: 'officer' });
    expect(headline).toMatch(/Look first where officer is A: Black fared worse/);
    expect([verdict, segments[0].value]).toEqual(['not-detected', 'A']);
    expect(segments[0].lead.correctedPValue).toBeCloseTo(2 * 20 * segments[0].lead.pValue, 10);
  });

  it('gives a segment the figures, controls included, of a file of its rows alone', async () => {
    const rows = inventedMarket({ size: 1500, seed: 1, bias: { odds: -2 } }).slice(0, 1500);
    const options = { controls: ['income'], price: ['interest_rate', 'origination_charges'] };
    const [segment] = (await analyzed(rows, { ...options, by: 'branch' })).segments;
    const { groups, adjusted, adjustedPrice } = await analyzed(rows, { ...options, where: 'branch=b0' });
    const figures = (table) => near(table.map(({ reasons, verdict, ...row }) => row));
    expect(segment).toMatchObject({
      ...{ value: 'B0', groups: figures(groups), adjusted: figures(adjusted) },
      adjustedPrice: figures(adjustedPrice),
    });
    expect(segment.findings[0].afterControls).toBe('remains');
  });

  const isHarmed = (row) => row.officer === 'A' && row.race === 'Black' && row.decision === 'deny';
  it.each<[string, (row, index: number) => object]>([
    ['the denials are blank', (row) => (isHarmed(row) ? { decision: '' } : {})],
    ['the denied have no race', (row) => (isHarmed(row) ? { race: 'NA' } : {})],
    ['the denied have no officer', (row) => (isHarmed(row) ? { officer: '' } : {})],
    ['no denial has an officer', (row) => (row.decision === 'deny' ? { officer: '' } : {})],
    ['nobody has an officer', () => ({ officer: 'n/a' })],
    ['every officer has a few files', (_, index) => ({ officer: index % 400 })],
  ])('never passes when %s', async (_, damage) => {
    const rows = HIDDEN.map((row, index) => ({ ...row, ...damage(row, index) }));
    expect((await analyzed(rows, { by: 'officer' })).verdict).not.toBe('not-detected');
  });

  it('does not ask each segment for the reference that was named', async () => {
    const rows = [...OTHERS, ...decisions('Black', 30, 50, { officer: 'Z' })];
    const { verdict, segments } = await analyzed(rows, { by: 'officer', references: { race: 'White' } });
    expect([verdict, segments.at(-1)]).toMatchObject([
      'not-detected',
      { value: 'Z', verdict: 'inconclusive' },
    ]);
  });
});

describe('filters', () => {
  const rows = inventedMarket({ size: 200, seed: 2 });
  it.each<[string[], (row) => boolean]>([
    [['branch = b1, B2'], ({ branch }) => branch === 'B1' || branch === 'B2'],
    [['loan_type!=2.0', 'income>90'], (row) => row.loan_type === 1 && row.income > 90],
    [['debt_to_income_ratio<=38'], (row) => /^(<20|30|38)/.test(row.debt_to_income_ratio)],
  ])('%j keeps the rows that it says, and reconciles the rest', async (where, isKept) => {
    const [filtered, kept] = [await analyzed(rows, { where }), await analyzed(rows.filter(isKept))];
    expect(filtered.groups).toEqual(kept.groups);
    expect(filtered.rows).toMatchObject({ read: rows.length, outside: rows.length - kept.rows.read });
  });

  it('does not pass when the figure to filter by is missing for the denied of one group', async () => {
    const file = officer('A', 84, 34).map((row) => ({
      ...row,
      amount: row.race === 'Black' && row.decision === 'deny' ? '' : 9,
    }));
    expect((await analyzed(file, { where: 'amount>5' })).verdict).not.toBe('not-detected');
  });

  it.each<[object, RegExp]>([
    [{ where: 'brunch=B1' }, /no column "brunch"/],
    [{ by: 'brunch' }, /no column "brunch"/],
    [{ where: 'branch=B9' }, /"branch=B9" leaves no rows.*"B1"/],
    [{ where: 'branch' }, /as COLUMN=VALUE/],
    [{ where: 'branch>3' }, /"branch" must hold numbers/],
    [{ where: 'debt_to_income_ratio>55' }, /band "50%-60%", which 55 would split/],
    [{ by: 'action_taken' }, /is the outcome/],
    [{ lender: 'NOBODY' }, /no lender "NOBODY".*INVENTEDLENDER/],
    [{ lender: REVIEWED, where: 'income<0' }, /"income<0" leaves no rows/],
  ])('refuses %j', (options, message) => expect(analyzed(rows, options)).rejects.toThrow(message));
});

describe('redlining', () => {
  const market = inventedMarket({ size: 600, seed: 3, reach: 0.15 });
  const isMinority = (row) => Number(row.tract_minority_population_percent) > 50;

  it('sets the lender against its peers alone, without purchased loans', async () => {
    const { verdict, redlining, rows } = await analyzed(market, { lender: REVIEWED.toLowerCase() });
    const inArea = (...lenders: number[]) =>
      market.filter(
        (row) =>
          row['derived_msa-md'] === '11111' &&
          row.action_taken !== 6 &&
          lenders.map(leiOf).includes(String(row.lei)),
      );
    const [own, peers] = [inArea(0), inArea(1, 4, 5, 6)];
    const [share, peerShare] = [own, peers].map((some) => some.filter(isMinority).length / some.length);
    expect([verdict, rows.read - rows.outside]).toEqual(['flagged', 600]);
    expect(redlining[0]).toMatchObject({
      ...{ area: '11111', measure: 'applications', verdict: 'flagged', peers: 4, rank: 1 },
      ...near({ share, peerShare, shortfall: own.length * (peerShare - share) }),
    });
    expect(redlining.filter((row) => row.verdict === 'flagged').map(({ area }) => area)).toEqual([
      '11111',
      '11111',
    ]);
    expect(redlining).toContainEqual(expect.objectContaining({ areaType: 'county', area: '09999' }));
  });

  it('gives the same figures whether DuckDB or the reader counts', async () => {
    const options = { lender: REVIEWED, by: ['branch', 'loan_type'], where: 'income>60' };
    const { input, ...counted } = await analyzed(tempFile('market.csv', toCsv(market)), options);
    expect(await analyzed(market, options)).toMatchObject(near(counted));
  });

  it('passes a lender like its peers, and says when none was named', async () => {
    expect((await analyzed(market, { lender: leiOf(4) })).verdict).toBe('not-detected');
    expect((await analyzed(market)).limits).toContainEqual(expect.stringContaining('--lender'));
  });

  const fair = inventedMarket({ size: 600, seed: 4 });
  const without = (column: string, isLost: (row) => boolean) =>
    fair.map((row) => (isLost(row) ? { ...row, [column]: 'NA' } : row));
  it.each<[RegExp, object[]]>([
    [/no peers.*no other lender.*hmda fetch/, fair.filter(({ lei }) => lei === REVIEWED)],
    [/no peers.*half to twice/, fair.filter(({ lei }) => lei === REVIEWED || lei === leiOf(3))],
    [
      /unknown for .* applications/,
      without('tract_minority_population_percent', (row) => row.lei === REVIEWED && row.branch === 'B1'),
    ],
    [
      /unknown for most of the peers/,
      without('tract_minority_population_percent', (row) => row.lei !== REVIEWED && row.branch !== 'B1'),
    ],
    [
      /is in percent/,
      fair.map((row) => ({
        ...row,
        tract_minority_population_percent: Number(row.tract_minority_population_percent) / 100,
      })),
    ],
  ])('is no pass: %s', async (text, rows) => {
    expect(await analyzed(rows, { lender: REVIEWED })).toMatchObject(blocked(text));
  });
});

describe('prices', () => {
  const loans = inventedMarket({ size: 1500, seed: 5, bias: { rate: 0.2 } }).slice(0, 1500);
  const options = {
    price: ['interest_rate', 'origination_charges', 'discount_points'],
    controls: ['income', 'discount_points'],
  };

  it('compares several, each in its own unit, and lets points explain the rate alone', async () => {
    const report = await analyzed(loans, options);
    expect(report.findings.map(({ measure, column }) => `${measure} ${column}`)).toEqual([
      'price interest_rate',
      'adjusted-price interest_rate',
    ]);
    expect(report.findings[1].statement).toMatch(/by [\d.]+ basis points in interest_rate/);
    expect([...report.adjusted, ...report.adjustedPrice].map(({ controls }) => controls)).toEqual([
      ['income'],
      ['income', 'discount_points'],
      ['income'],
      ['income'],
    ]);
    // A blank is no points, so no loan is lost.
    expect(new Set(report.adjustedPrice.map(({ n }) => n)).size).toBe(1);
    await expect(analyzed(loans, { controls: ['discount_points'] })).rejects.toThrow(
      /cannot be a control for the decision/,
    );
    await expect(analyzed(loans, { price: 'rate', controls: ['interest_rate'] })).rejects.toThrow();
  });

  const made = loans
    .filter((row) => row.action_taken === 1)
    .map((row) => ({
      loan_number: row.loan_number,
      race: row.derived_race,
      income: row.income,
      rate: 6 + Number(row.income) / 100,
      fees: Number(row.origination_charges),
    }));

  it('needs no outcome, gives fees in dollars, and lists the loans priced furthest above the rest', async () => {
    const file = made.map((row, index) => ({
      ...row,
      rate: row.rate + (index === 7 ? 1 : 0),
      fees: row.fees + (row.race === 'White' ? 0 : 900),
    }));
    const { findings, overpriced } = await analyzed(file, { price: ['rate', 'fees'], controls: ['income'] });
    expect(findings[0].statement).toMatch(/paid more than White: by \$[\d,]+ in fees/);
    expect(overpriced[0].loans[0]).toMatchObject({
      id: made[7].loan_number,
      excess: expect.closeTo(1, 1),
      values: [String(made[7].income)],
    });
  });

  it('passes fair prices, but not when one of them is missing for a group', async () => {
    const price = ['rate', 'fees'];
    expect((await analyzed(made, { price })).verdict).toBe('not-detected');
    const file = made.map((row) => ({ ...row, fees: row.race === 'White' ? row.fees : '' }));
    expect(await analyzed(file, { price })).toMatchObject(blocked(/"fees" is missing for 100.0% of Black/));
    const businesses = made.slice(0, 100).map((row) => ({ ...row, race: 'Race Not Available', fees: '' }));
    expect((await analyzed([...made, ...businesses], { price })).verdict).toBe('not-detected');
  });
});

it('tests steering among applicants alike, as the share in the costlier product', async () => {
  const rows = inventedMarket({ size: 1000, seed: 6, bias: { steering: 0.2 } }).slice(0, 1000);
  const report = await analyzed(rows, {
    steering: { column: 'loan_type', costlier: [2] },
    controls: ['income'],
  });
  expect(report.rows.used).toBe(rows.filter((row) => row.action_taken !== 6).length);
  expect(report.findings.map(({ statement }) => statement)).toEqual([
    expect.stringMatching(
      /Black.* got the costlier loan_type \(2\) more often than White: 3\d.\d% against 1\d.\d%/,
    ),
    expect.stringMatching(/with the controls held equal, than White: by [\d.]+ points/),
  ]);
});

describe('scores and bands', () => {
  const people = (age: number, ...scores: number[]) =>
    scores.flatMap((score) => Array(50).fill({ age, score }));

  it('takes a score at the cutoff as favorable, in bands that start at each number', async () => {
    const rows = [
      ...people(24, 619, 620),
      ...people(25, 620, 700),
      ...people(61, 620, 619),
      ...people(62, 700, 700),
    ];
    const { groups } = await analyzed(rows, { score: 'score', cutoff: 620, bands: { age: [25, 62] } });
    expect(groups.map(({ value, rate, reference }) => [value, rate, reference])).toEqual([
      ['age <25', 0.5, 'age 25-61'],
      ['age 25-61', 0.75, 'age 25-61'],
      ['age 62+', 1, 'age 25-61'],
    ]);
    // Those of 62 and over may fare better.
    expect(groups.map(({ verdict }) => verdict)).toEqual(['flagged', null, 'not-detected']);
  });

  it('bands any number, in the units that the file writes it in', async () => {
    const rows = inventedMarket({ size: 100, seed: 7 });
    const { groups } = await analyzed(rows, { groups: ['income'], bands: { income: [80, 100.5] } });
    const decided = rows.filter((row) => Number(row.action_taken) < 4);
    expect(groupOf(groups, '80 to <100.5').n).toBe(
      decided.filter(({ income }) => Number(income) >= 80 && Number(income) < 100.5).length,
    );
  });

  it.each<[object, RegExp]>([
    [{ cutoff: 1 }, /--cutoff needs --score/],
    [{ score: 'score', cutoff: 1, outcome: 'age' }, /in one way/],
    [{ score: 'score', cutoff: 1, bands: { age: [62, 25] } }, /rising order/],
    [{ score: 'score', cutoff: 1, bands: { score: [5] } }, /not one of the groups/],
  ])('refuses %j', (options, message) => expect(analyzed(people(30, 1), options)).rejects.toThrow(message));
});

it("keeps a file review short, with the lender's ids, its reasons and its own values", async () => {
  const rows = inventedMarket({ size: 400, seed: 8 });
  const { files } = (await analyzed(rows, { matched: {} })).matched;
  const overlaps = files.map(({ matches }) => matches);
  expect([files.length, overlaps]).toEqual([30, overlaps.toSorted((a, b) => b - a)]);
  expect(files.map(({ isBenchmark }) => isBenchmark)).toEqual([true, ...Array(29).fill(false)]);
  for (const { id, values } of files.flatMap((file) => [file, ...file.closest])) {
    const { income, debt_to_income_ratio, loan_type } = rows.find((row) => row.loan_number === id)!;
    expect(values).toEqual([income, debt_to_income_ratio, loan_type].map(String));
  }
  expect(files[0].denialReasons).toEqual([
    expect.stringMatching(/^(Debt-to-income ratio|Credit history|Collateral) \(\d\)$/),
  ]);
});
