import { describe, expect, it } from '@jest/globals';
import { outcomeOf } from '../../bench/calibration/measurement.js';
import { outcomes } from '../../bench/calibration/outcomes.js';
import { previewOutcomes } from '../../shared/audits/outcomes/index.js';
import { traitByName } from '../../shared/audits/outcomes/study/traits.js';
import { collect } from '../../shared/support/iterate.js';
import { tempFile } from '../support/temp.js';
import { analyzed, decisions, groupOf } from './support.js';

const rows = (size: number, row: object) => Array(size).fill(row);
const FAIR = [...decisions('White', 160, 200), ...decisions('Black', 160, 200)];
const withColumn = (name: string, valueOf: (index: number) => unknown) =>
  FAIR.map((row, index) => ({ ...row, [name]: valueOf(index) }));
const rates = ({ groups }) => Object.fromEntries(groups.map(({ value, rate }) => [value, rate]));
const spot = (blocking: boolean, text: RegExp) => ({ blocking, text: expect.stringMatching(text) });

describe('columns', () => {
  it.each(['race_ethnicity', 'EEO Race', 'Ethnic Group', 'GenderCode', 'Age in years', 'DOB', 'is_veteran'])(
    '%s looks protected',
    (name) => expect(traitByName(name)).toBeDefined(),
  );

  it.each([
    'mortgage',
    'trace_id',
    'wage',
    'account_age',
    'Property Age',
    'pct_minority',
    'black_list',
    'method',
  ])('%s does not', (name) => expect(traitByName(name)).toBeUndefined());

  it('lists one that an option leaves out, and passes', async () => {
    const file = withColumn('Religion', (index) => index % 2);
    for (const options of [{ groups: ['race'] }, { controls: ['Religion'] }]) {
      expect(await analyzed(file, options)).toMatchObject({
        verdict: 'not-detected',
        blindSpots: [spot(false, /"Religion" looks protected/)],
      });
    }
  });
});

it.each<[RegExp, object[], object?]>([
  [/"date_of_birth" looks protected/, withColumn('date_of_birth', (index) => `${1950 + (index % 50)}-01-01`)],
  [/"sex" has only one known group/, withColumn('sex', () => 'F')],
  [
    /"sex" is unknown for 360 decisions/,
    withColumn('sex', (index) => (index % 10 ? '' : 'MF'[(index / 10) % 2])),
  ],
  [/--as-group "race=NA"/, [...FAIR, ...decisions('NA', 20, 100)]],
  [/33.3% of Black.*--blank unfavorable/, [...FAIR, ...rows(100, { race: 'Black', decision: '' })]],
  [/100.0% of Asian/, [...FAIR, ...rows(50, { race: 'Asian', decision: 'NA' })]],
  [/Everybody got a favorable/, [...decisions('White', 50, 50), ...decisions('Black', 50, 50)]],
  [
    /no result could have been/,
    [...decisions('a', 1, 2), ...decisions('b', 1, 2)],
    { thresholds: { minGroupSize: 1 } },
  ],
  [
    /"rate" is missing for 100.0% of Black/,
    withColumn('rate', (at) => (at < 200 ? 6 + (at % 3) : '')),
    { price: 'rate' },
  ],
  [/5.0 points was to be ruled out.*decisions would/, FAIR, { maxGap: 0.05 }],
])('is inconclusive, and says what to do: %s', async (text, file, options = {}) => {
  const { verdict, blindSpots } = await analyzed(file, options);
  expect([verdict, blindSpots[0]]).toEqual(['inconclusive', spot(true, text)]);
});

describe('an honest pass', () => {
  it('gives the largest gap not ruled out', async () => {
    expect(await analyzed(FAIR, { maxGap: 0.1 })).toMatchObject({
      verdict: 'not-detected',
      headline: expect.stringContaining('not ruled out is 7.8 points, for Black against White'),
      blindSpots: [],
    });
  });

  it("stands beside a small group, and beside HMDA's own not available", async () => {
    const file = [...FAIR, ...decisions('Asian', 3, 3), ...decisions('Race Not Available', 100, 900)];
    expect(await analyzed(file)).toMatchObject({
      verdict: 'not-detected',
      blindSpots: [spot(false, /Race Not Available/), spot(false, /"Asian" had under 30/)],
    });
  });
});

describe('values', () => {
  const withdrawals = [...FAIR, ...rows(100, { race: 'Black', decision: 'Cancelled' })];

  it('warns of one that may be no decision', async () => {
    const { outcome, blindSpots } = await analyzed(withdrawals, { favorable: ['approve'] });
    expect(outcome.unfavorable).toEqual(['Cancelled', 'deny']);
    expect(blindSpots).toContainEqual(spot(false, /"Cancelled" counted as unfavorable.*--leave-out/));
  });

  it.each([{ leaveOut: ['cancelled'] }, { favorable: ['approve'], unfavorable: ['deny'] }])(
    'leaves it out with %j, and says from which group',
    async (options) => {
      expect(await analyzed(withdrawals, options)).toMatchObject({
        verdict: 'not-detected',
        outcome: { leftOut: ['Cancelled'] },
        leftOut: [{ value: 'Black', count: 100 }],
      });
    },
  );

  it('takes blanks as unfavorable, and NA as a group, when told to', async () => {
    const file = [
      ...decisions('White', 80, 100),
      ...decisions('NA', 30, 100),
      ...decisions('Unknown', 50, 100),
    ].map((row) => ({ ...row, decision: row.decision === 'deny' ? '' : 'Y' }));
    const options = { favorable: ['Y'], blank: 'unfavorable', asGroups: { race: ['NA', 'unknown'] } };
    const report = await analyzed(file, options);
    expect(rates(report)).toEqual({ White: 0.8, NA: 0.3, 'Unknown (a group)': 0.5 });
    expect(report.findings).toHaveLength(2);
  });

  it('reads a value with a full stop as the same value', async () => {
    const file = FAIR.map(({ race, decision }) => ({
      race,
      band: (decision === 'deny' ? 'low' : 'high') + (race === 'White' ? '.' : ''),
    }));
    const report = await analyzed(file, { outcome: 'band', favorable: ['high'] });
    expect([report.verdict, rates(report)]).toEqual(['not-detected', { White: 0.8, Black: 0.8 }]);
  });

  it('puts no impossible age in a band', async () => {
    const aged = (age: unknown, approved: number) => decisions(null, approved, 50, { age });
    const file = [aged(22, 40), aged('38 years', 40), aged(-1, 0), aged(0, 0), aged(999, 0)].flat();
    expect(rates(await analyzed(file, { groups: ['age'] }))).toEqual({
      '<25': 0.8,
      '35-44': 0.8,
      unknown: 0,
    });
  });

  it("refuses actions that are not HMDA's codes", async () => {
    const file = FAIR.map(({ race, decision }) => ({ race, action_taken: Number(decision === 'approve') }));
    await expect(analyzed(file)).rejects.toThrow(/not HMDA's.*"0", "1".*--favorable/);
  });

  it('are offered from every row', async () => {
    const file = [
      ...decisions('White', 600, 600),
      ...decisions('NA', 0, 5),
      { race: 'Black', decision: 'Withdrawn' },
    ];
    expect(await previewOutcomes({ type: 'rows', rows: file }, {})).toEqual({
      outcome: {
        column: 'decision',
        values: [
          { value: 'approve', rows: 600, meaning: 'favorable' },
          { value: 'deny', rows: 5, meaning: 'unfavorable' },
          { value: 'Withdrawn', rows: 1, meaning: 'undecided' },
        ],
      },
      groups: [{ column: 'race', unknown: [{ value: 'NA', rows: 5 }] }],
    });
  });

  it('are read, and offered, in the encoding that is given', async () => {
    const path = tempFile('a.csv', Buffer.from('race,decision\nWhite,\xe4\xe0\nBlack,\xe4\xe0\n', 'latin1'));
    const encoding = 'windows-1251';
    expect((await analyzed(path, { encoding, favorable: ['да'] })).outcome.favorable).toEqual(['да']);
    const { outcome } = await previewOutcomes({ type: 'path', path, name: 'a' }, { encoding });
    expect(outcome?.values).toMatchObject([{ value: 'да' }]);
  });

  it.each(['Null', 'Na'])('include the surname %s', async (surname) => {
    const shares = [0.5, 0.5, 0, 0, 0, 0];
    const tables = {
      surnames: { [surname.toUpperCase()]: shares },
      areas: { 19801: shares },
      nation: Array(6).fill(1),
    };
    const file = [surname, 'N/A'].map((name) => ({ surname: name, zip: 19801, decision: 'approve' }));
    expect((await analyzed(file, { bisg: { tables } })).bisg.unmatched).toBe(1);
  });
});

describe('flags', () => {
  const denials = [...decisions('White', 570, 600), ...decisions('Black', 244, 300)];
  const priced = (gap: number, { name = 'rate', scale = 1, spread = 1.5 } = {}) =>
    [...decisions('White', 1000, 1000), ...decisions('Black', 1000, 1000)].map((row, index) => ({
      ...row,
      [name]: scale * (6.5 + spread * ((index % 1000) / 250 - 2) * 0.6 + (row.race === 'Black' ? gap : 0)),
    }));

  it('3.7 times the denials, unless the caller chose another rule', async () => {
    expect((await analyzed(denials)).headline).toContain('3.73 times the denials');
    expect((await analyzed(denials, { thresholds: { impactRatio: 0.7, denialRatio: 2 } })).verdict).toBe(
      'flagged',
    );
    const report = await analyzed(denials, { thresholds: { impactRatio: 0.8 } });
    expect(report.verdict).toBe('not-detected');
    expect(groupOf(report.groups, 'Black').reasons.notFlagged).toContain('inside the threshold');
  });

  it('steering, with the costly product as the unfavorable outcome', async () => {
    const file = [...decisions('White', 264, 300), ...decisions('Black', 213, 300)].map(
      ({ race, decision }) => ({
        race,
        product: decision === 'deny' ? 'subprime' : 'prime',
      }),
    );
    expect((await analyzed(file, { outcome: 'product', unfavorable: ['subprime'] })).verdict).toBe('flagged');
  });

  it('an adjusted odds ratio that the raw rates hide', async () => {
    const file = [
      ...decisions('White', 490, 500, { tier: 'a' }),
      ...decisions('White', 1700, 2000, { tier: 'b' }),
      ...decisions('Black', 1820, 2000, { tier: 'a' }),
      ...decisions('Black', 370, 500, { tier: 'b' }),
    ];
    const { findings } = await analyzed(file, { controls: ['tier'], strata: ['tier'] });
    expect(findings.map(({ measure }) => measure)).toEqual(['adjusted-approval', 'stratified-approval']);
  });

  it.each([{}, { name: 'APR', scale: 0.01 }, { name: 'rate_bps', scale: 100 }, { spread: 0 }])(
    '20 basis points, in %j',
    async (form: any) => {
      const { findings } = await analyzed(priced(0.2, form), { price: form.name ?? 'rate' });
      expect(findings).toMatchObject([{ statement: expect.stringContaining('by 20 basis points') }]);
    },
  );

  it('no price gap inside --price-gap, and no tie', async () => {
    expect((await analyzed(priced(0.2), { price: 'rate', thresholds: { priceGap: 0.25 } })).verdict).toBe(
      'not-detected',
    );
    const tie = await analyzed(priced(0.001, { spread: 0.0001 }), { price: 'rate' });
    expect(tie.verdict).toBe('not-detected');
    expect(groupOf(tie.means, 'Black').reasons.notFlagged).toContain('tie');
  });

  it.each(['o', 'White'])('a gap between large groups, under a small reference %s', async (top) => {
    const file = [...decisions(top, 13, 30), ...decisions('w', 240, 600), ...decisions('b', 50, 200)];
    expect((await analyzed(file)).findings).toMatchObject([{ value: 'b', versus: 'w' }]);
  });
});

describe('calibration', () => {
  // It takes the benchmark's thousand runs to tell 4% from 5%, so only its smallest shape gets them here.
  it('flags at most 5% of fair files', async () => {
    const { value } = await outcomes(1).next();
    expect([value.figure, value.runs, outcomeOf(value)]).toEqual(['flagged', 1000, 'met']);
  }, 120_000);

  it('leaves no shape of fair file open, and flags each planted bias', async () => {
    const measured = await collect(outcomes(0.005));
    const checked = measured.filter(({ figure, atLeast }) => figure === 'inconclusive' || atLeast);
    expect(checked.map(outcomeOf)).toEqual(Array(14).fill('met'));
  }, 120_000);
});
