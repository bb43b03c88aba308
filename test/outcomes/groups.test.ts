import { gzipSync } from 'node:zlib';
import { describe, expect, it } from '@jest/globals';
import { inventedDecisions, toCsv } from '../../bench/outcomes/lender.js';
import { seededRandom } from '../../shared/stats/random.js';
import { countRows } from '../../shared/tables/count-rows.js';
import { openTable } from '../../shared/tables/open-table.js';
import { tempFile } from '../support/temp.js';
import { analyzed, decisions, groupOf, near } from './support.js';

const WHITE = decisions('White', 160, 200);

describe('the verdict', () => {
  it('flags a gap that is both significant and past four fifths', async () => {
    const report = await analyzed([
      ...WHITE,
      ...decisions('Black', 100, 200),
      ...decisions('Asian', 158, 200),
    ]);
    expect(report.findings).toMatchObject([
      { value: 'Black', versus: 'White', measure: 'approval', nextStep: expect.any(String) },
    ]);
    expect(report.groups.map(({ verdict }) => verdict)).toEqual(['not-detected', 'flagged', null]);
  });

  it('shows the denial ratio of a gap that passes four fifths, when that is the rule', async () => {
    const rows = [...decisions('White', 900, 1000), ...decisions('Black', 750, 1000)];
    const report = await analyzed(rows, { thresholds: { impactRatio: 0.8 } });
    expect(report).toMatchObject({ verdict: 'not-detected', smallerGaps: [{ value: 'Black' }] });
    expect(groupOf(report.groups, 'Black').denialRatio).toBeCloseTo(2.5);
  });

  it('flags the reference when it is the one that fares worse, but not for favoring the old', async () => {
    expect(
      (await analyzed([...decisions('White', 100, 200), ...decisions('Black', 160, 200)])).findings,
    ).toMatchObject([{ value: 'White', versus: 'Black' }]);
    const byAge = [...decisions(null, 100, 200, { age: 40 }), ...decisions(null, 160, 200, { age: 70 })];
    expect((await analyzed(byAge, { groups: ['age'] })).verdict).toBe('not-detected');
  });

  it.each(['White', 'Unlisted'])('rarely flags groups of 30 with no true gap, against %s', async (first) => {
    const random = seededRandom('no gap', first);
    const group = (race: string) => {
      const approved = Array.from({ length: 30 }).filter(() => random() < 0.4).length;
      return [
        { race, decision: 'approve', n: approved },
        { race, decision: 'deny', n: 30 - approved },
      ];
    };
    let flagged = 0;
    for (let trial = 0; trial < 200; trial++) {
      if ((await analyzed([first, 'B', 'C', 'D', 'E'].flatMap(group), { count: 'n' })).verdict === 'flagged')
        flagged++;
    }
    expect(flagged / 200).toBeLessThanOrEqual(0.05);
  });

  it.each<[string, unknown[]]>([
    ['only one known group', [...WHITE, ...decisions(null, 5, 50)]],
    ['Nobody got a favorable decision', [...decisions('White', 0, 50), ...decisions('Black', 0, 50)]],
    ['too few to tell', [...WHITE, ...decisions('Black', 2, 4)]],
    ['could not be read', [...WHITE, ...decisions('Black', 160, 200), ...Array(50).fill(7)]],
  ])('is inconclusive: %s', async (headline, rows) => {
    expect(await analyzed(rows)).toMatchObject({
      verdict: 'inconclusive',
      headline: expect.stringContaining(headline),
    });
  });
});

describe('groups', () => {
  it('shows the small and the unknown, and merges spellings', async () => {
    const { groups } = await analyzed([
      ...WHITE,
      ...decisions(' white', 1, 1),
      ...decisions('Asian', 3, 3),
      ...decisions(null, 1, 5),
    ]);
    expect(groups).toMatchObject([
      { value: 'Asian', tooSmall: true, verdict: 'inconclusive', interval: [expect.closeTo(0.4385, 3), 1] },
      { value: 'White', n: 201 },
      { value: 'unknown', n: 5, verdict: null },
    ]);
  });

  it('compares with the named group, or with the highest', async () => {
    const rows = [
      ...decisions('White', 100, 200),
      ...decisions('Asian', 150, 200),
      ...decisions('Black', 3, 3),
    ];
    expect((await analyzed(rows, { againstHighest: true })).attributes[0].reference).toBe('Asian');
    expect((await analyzed(rows, { references: { RACE: 'black' } })).attributes[0].reference).toBe('Black');
  });

  it('finds a gap that shows only at an intersection', async () => {
    const cell = (race: string, sex: string, approved: number) => decisions(race, approved, 100, { sex });
    const rows = [
      ...cell('White', 'M', 70),
      ...cell('White', 'F', 80),
      ...cell('Black', 'M', 80),
      ...cell('Black', 'F', 48),
    ];
    const { findings } = await analyzed(rows, { intersections: true });
    expect(findings).toMatchObject([{ attribute: 'race × sex', value: 'Black × F', versus: 'White × M' }]);
  });

  it('bands tracts by their minority share, and dates by period', async () => {
    const rows = [
      ...decisions('White', 80, 100, { minority: '5%', date: '1/31/2025' }),
      ...decisions('White', 40, 100, { minority: 85, date: '4/2/2025' }),
    ];
    const report = await analyzed(rows, { tractMinority: 'minority', period: 'date' });
    expect(report.geography).toMatchObject([
      { value: '<20%' },
      { value: '80%-100%', impactRatio: 0.5, verdict: 'flagged' },
    ]);
    expect(report.periods).toMatchObject([
      { period: '2025-Q1', rate: 0.8 },
      { period: '2025-Q2', rate: 0.4 },
    ]);
  });

  it('reads dates however they are written', async () => {
    const dates = ['2025-04-15T09:00:00Z', '20250415', '15/4/2025', '15-Apr-2025', 'April 15, 2025', '45762'];
    const { periods } = await analyzed(
      dates.flatMap((date) => decisions('White', 1, 1, { date })),
      { period: 'date', periodUnit: 'month' },
    );
    expect(periods).toMatchObject([{ period: '2025-04', n: dates.length }]);
  });

  it('treats a count as so many rows, and a weight as no more evidence', async () => {
    const rows = [...WHITE, ...decisions('Black', 10, 20)];
    const { groups } = await analyzed(rows);
    const counts = groups.flatMap(({ value: race, n, favorable }) => [
      { race, decision: 'approve', n: favorable },
      { race, decision: 'deny', n: n - favorable },
    ]);
    expect((await analyzed(counts, { count: 'n' })).groups).toEqual(groups);
    expect(
      (
        await analyzed(
          rows.map((row) => ({ ...row, w: 1000 })),
          { weight: 'w' },
        )
      ).groups,
    ).toEqual(near(groups));
    const tilted = await analyzed(
      rows.map((row) => ({ ...row, w: row.decision === 'approve' ? 3 : 1 })),
      { weight: 'w' },
    );
    expect(groupOf(tilted.groups, 'Black').rate).toBeCloseTo(0.75);
  });
});

describe('given the truth', () => {
  const cell = (race: string, repaid: string, approved: number) =>
    decisions(race, approved, 200, { repaid, score: repaid === 'yes' ? 0.85 : 0.25 });

  it('shows gaps of opposite sign, and counts the worse', async () => {
    const rows = [
      ...cell('White', 'yes', 180),
      ...cell('White', 'no', 20),
      ...cell('Black', 'yes', 170),
      ...cell('Black', 'no', 60),
    ];
    const report = await analyzed(rows, { truth: 'repaid', score: 'score' });
    expect(groupOf(report.groups, 'Black')).toMatchObject(
      near({ tprGap: -0.05, fprGap: 0.2, equalizedOddsGap: 0.2, precision: 170 / 230 }),
    );
    expect(report.findings).toMatchObject([{ measure: 'fpr' }]);
    expect(report.calibration.slice(0, 2)).toMatchObject(
      near([
        { band: 3, meanScore: 0.25, rate: 0 },
        { band: 9, n: 200, rate: 1 },
      ]),
    );
  });

  it('gives no TPR to a group with no true positives', async () => {
    const { groups } = await analyzed([...cell('White', 'yes', 180), ...cell('Black', 'no', 60)], {
      truth: 'repaid',
    });
    expect(groupOf(groups, 'Black')).toMatchObject({
      tpr: null,
      fpr: 0.3,
      reasons: { tpr: expect.any(String) },
    });
  });
});

it.each<[RegExp, object]>([
  [/never holds "ok". Its values are "approve", "deny"/, { favorable: ['ok'] }],
  [/no column "creed". It has "race"/, { groups: ['creed'] }],
  [/has no group "Green". Its groups are "White"/, { references: { race: 'Green' } }],
  [/Say which values of "flag" are favorable/, { outcome: 'flag' }],
  [/"decision" gives the outcome away/, { controls: ['decision'] }],
  [/"race" must hold numbers/, { price: 'race' }],
  [/day or the month first/, { period: 'date' }],
  [/need qualifications/, { matched: {} }],
])('refuses: %s', async (message, options) => {
  const refusal = { name: 'InputError', message: expect.stringMatching(message) };
  await expect(
    analyzed(decisions('White', 1, 2, { flag: 1, date: '1/2/2025' }), options),
  ).rejects.toMatchObject(refusal);
});

describe('DuckDB and the reader', () => {
  const rows = inventedDecisions(700, 'single', 1);
  const csv = toCsv(rows);
  const options = {
    price: 'rate',
    truth: 'repaid',
    period: 'date',
    strata: ['channel'],
    intersections: true,
  };

  it('group a tidy file in DuckDB, not row by row', async () => {
    const table = await openTable({ type: 'path', path: tempFile('a.csv.gz', gzipSync(csv)), name: 'a' });
    const newCounter = () => ({
      counts: [] as number[],
      needsLines: false,
      addProblem() {},
      add(_view, _cells, count: number) {
        this.counts.push(count);
      },
    });
    const { counts } = await countRows(table, [{ columns: [2] }], newCounter);
    expect([counts.length, counts[0] + counts[1]]).toEqual([2, 700]);
  });

  it.each<[string, string | Uint8Array]>([
    ['tidy', csv],
    ['with a title', `Decisions\n\n${csv}`],
    ['with blank rows at the end', `${csv},,,,,,,,,,,,\n`],
    ['with mixed line ends', csv.replace('\n', '\r\n')],
    ['in UTF-16', Buffer.from(`\uFEFF${csv}`, 'utf16le')],
    ['with decimal commas', csv.replaceAll(',', ';').replace(/\.(\d+)/g, (_, digits) => `,${digits}0`)],
  ])('give the same figures for a file %s', async (_name, content) => {
    const { input, warnings, ...expected } = await analyzed(rows, options);
    expect(await analyzed(tempFile('a.csv', content), options)).toMatchObject(near(expected));
  });

  it('refuse prices that could be read two ways', async () => {
    const path = tempFile('a.csv', csv.replaceAll(',', ';').replaceAll('.', ','));
    await expect(analyzed(path, options)).rejects.toThrow(/could mean 6\d{3} or 6\.\d+/);
  });

  it.each([
    ['1,2\n', 'it has 2 cells where the header has 13'],
    ['0,2025-01-01,White,Male,1,1,1,1,a,b,approve,6,yes,\n', 'it has 14 cells where the header has 13'],
    ['0,2025-01-01,White,Male,1,1,1,1,a,b,approve,low,yes\n', 'rate "low" is not a number'],
    [
      '0,2025-01-01,White,Male,1,1,1,1,a,b,maybe,6,yes\n',
      'decision "maybe" is neither favorable nor unfavorable',
    ],
    [csv.slice(0, csv.indexOf('\n')), 'it repeats the header'],
  ])('name the line of a late fault: %j', async (line, problem) => {
    const report = await analyzed(tempFile('a.csv', csv + line), options);
    expect(report.rows).toMatchObject({
      read: 701,
      used: 700,
      excluded: 1,
      problems: [{ line: 702, problem }],
    });
    expect(report.outcome.unfavorable).toEqual(['deny']);
  });
});

it("puts a tract at a band's edge in the same band, however the file is read", async () => {
  const shares = [0, 0.01, 19.99, 19.995, 20, 20.01, 49.999, 50, 79.99, 80, 100, 100.005, 101, -1];
  const rows = shares.flatMap((share) => decisions('White', 1, 2, { share }));
  const path = tempFile(
    'a.csv',
    `race,decision,share\n${rows.map((row) => Object.values(row).join()).join('\n')}`,
  );
  const options = { tractMinority: 'share' };
  const { geography } = await analyzed(path, options);
  expect(geography.map(({ n }) => n)).toEqual([8, 6, 4, 6, 4]);
  expect(geography).toEqual((await analyzed(rows, options)).geography);
});
