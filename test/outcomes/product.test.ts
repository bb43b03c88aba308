import { readdirSync, readFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { afterEach, describe, expect, it } from '@jest/globals';
import { exampleCsv } from '../../bench/outcomes/lender.js';
import { testApi } from '../support/api.js';
import { evenhand } from '../support/cli.js';
import { audited, testService } from '../support/service.js';
import { tempFile, tempFolder } from '../support/temp.js';
import { analyzed, decisions, EXAMPLE, groupOf, near } from './support.js';

const ROWS = [...decisions('White', 80, 100), ...decisions('Black', 40, 100)];

it('ships the example that its generator makes', () => {
  expect(readFileSync(EXAMPLE, 'utf8')).toBe(exampleCsv());
});

describe('the command', () => {
  it('writes every report and file, and keeps no copy of the rows', async () => {
    const folder = tempFolder();
    const flags = `--group race --truth repaid --alternatives --higher-better credit_score --html r.html --csv r.csv
      --junit r.xml --matched-out pairs.csv --weights-out weights.csv --resample-out resampled.csv`;
    const { code, stdout } = await evenhand(folder, ['outcomes', resolve(EXAMPLE), ...flags.split(/\s+/)]);
    const written = (name: string) => readFileSync(join(folder, name), 'utf8');
    expect(code).toBe(1);
    expect(stdout).toMatch(/Drop area_score .* recommended/);
    for (const part of [
      'Association graph',
      'Accuracy against impact ratio',
      'disparate_impact',
      'What-If Tool',
    ]) {
      expect(written('r.html')).toContain(part);
    }
    expect(written('r.csv')).toContain('\r\ngroups,race,Black,White,931,300,');
    expect(written('r.xml')).toMatch(/name="Black"><failure/);
    expect(written('pairs.csv')).toMatch(/^attribute,group,reference,denied_id,.*\r\nrace,Black,White,/);
    expect(readdirSync(folder, { recursive: true }).filter((path) => String(path).endsWith('table'))).toEqual(
      [],
    );

    const gapIn = async (name: string, options = {}) =>
      (await analyzed(join(folder, name), { groups: ['race'], outcome: 'repaid', ...options })).attributes[0]
        .demographicParityDifference;
    expect(await gapIn('weights.csv')).toBeGreaterThan(0.01);
    expect(await gapIn('weights.csv', { weight: 'sample_weight' })).toBeCloseTo(0, 10);
    expect(await gapIn('resampled.csv')).toBeLessThan(0.002);
  });

  it('exits with 2 for a fault that shows only once the whole file is read', async () => {
    const { code, stdout, stderr } = await evenhand(tempFolder(), [
      'outcomes',
      resolve(EXAMPLE),
      '--favorable',
      'granted',
      '--json',
    ]);
    expect([code, stdout, stderr]).toEqual([
      2,
      '',
      expect.stringContaining('Its values are "approve", "deny"'),
    ]);
  });

  it('analyzes the decisions that were signed off in a period', async () => {
    const applications = ['White', 'Black'].map((race) => ({
      income: 90000,
      loanAmount: 200000,
      dti: 30,
      ltv: 70,
      race,
    }));
    const folder = tempFolder({ 'a.json': JSON.stringify(applications) });
    const { id } = (await evenhand(folder, ['audit', 'a.json', '--model', 'scorecard', '--json'])).json();
    for (const caseId of ['1', '2']) {
      await evenhand(folder, [
        'review',
        id,
        '--case',
        caseId,
        '--decision',
        'approve',
        '--by',
        'Tester',
        '--reason',
        'Sound file',
      ]);
    }
    const { code, json } = await evenhand(folder, [
      'outcomes',
      '--signed-off',
      '--from',
      '2020-01-01',
      '--json',
    ]);
    expect([code, json().groups]).toMatchObject([
      3,
      [{ value: 'Black or African American', n: 1, rate: 1 }, { value: 'White' }],
    ]);
    const earlier = await evenhand(folder, ['outcomes', '--signed-off', '--to', '2020-01-01']);
    expect([earlier.code, earlier.stderr]).toEqual([
      2,
      expect.stringContaining('No lending decision was signed off'),
    ]);
  });

  it("keeps a user's text as text", async () => {
    const folder = tempFolder({
      'a.json': JSON.stringify([...decisions('<img src=x>', 80, 100), ...decisions('=1+1\x1b[2J', 40, 100)]),
    });
    const { stdout } = await evenhand(folder, ['outcomes', 'a.json', '--html', 'r.html', '--csv', 'r.csv']);
    expect(stdout).toContain('=1+1 [2J');
    expect(readFileSync(join(folder, 'r.html'), 'utf8')).not.toContain('<img');
    expect(readFileSync(join(folder, 'r.csv'), 'utf8')).toContain(",'=1+1");
  });
});

describe('BISG', () => {
  const LINES = [2, 5, 6, 7, 8, 9, 10, 11, 17, 21, 24, 25, 26, 27, 48];
  const area = (zip: string, white: number, black: number) =>
    `860Z200US${zip},0,${white},${black}${',0'.repeat(12)}`;
  const files = {
    'names.csv':
      'name,pctwhite,pctblack,pctapi,pctaian,pct2prace,pcthispanic\nOAKES,50,50,0,0,(S),(S)\nDELACRUZ,100,0,0,0,0,0\n',
    'areas.csv': [
      `GEO_ID,${LINES.map((line) => `P11_${String(line).padStart(3, '0')}N`)}`,
      `Geography${',Label'.repeat(15)}`,
      area('01001', 900, 100),
      area('19801', 100, 900),
    ].join('\n'),
    'a.csv': `last_name,zip,decision\n${'Oakes Jr.,1001,approve\nNobody-Oakes,19801-1234,deny\n'.repeat(100)}de la Crúz,99999,deny\nNobody,19801,deny\n`,
  };
  const estimated = near({
    verdict: 'flagged',
    bisg: { unmatched: 2, unmatchedShare: 2 / 202 },
    groups: [
      { value: 'Black', n: 100, rate: 0.1 },
      { value: 'White', n: 100, rate: 0.9 },
      { value: 'unknown', n: 2 },
    ],
  });

  it('weighs each row by its chances, with tables from flags', async () => {
    const { json } = await evenhand(tempFolder(files), [
      'outcomes',
      'a.csv',
      '--surname-table',
      'names.csv',
      '--zip-table',
      'areas.csv',
      '--json',
    ]);
    expect(json()).toMatchObject(estimated);
  });

  it('takes tables from the configuration, and never a path from a caller', async () => {
    const at = (name: string) => join(folder, name);
    const folder = tempFolder(files);
    const service = testService({ census: { surnames: at('names.csv'), zipAreas: at('areas.csv') } });
    expect(await audited(service, 'outcomes', { bisg: {} }, at('a.csv'))).toMatchObject(estimated);
    await expect(
      audited(service, 'outcomes', { bisg: { tables: at('names.csv') } }, at('a.csv')),
    ).rejects.toThrow('bisg.tables');
    await expect(audited(service, 'outcomes', { bisg: {}, proxies: true }, at('a.csv'))).rejects.toThrow(
      'aggregates only',
    );
    await expect(audited(testService(), 'outcomes', { bisg: {} }, at('a.csv'))).rejects.toThrow(
      'needs Census tables',
    );
  });
});

describe('a deployment', () => {
  afterEach(() => void delete process.env.AWS_LAMBDA_FUNCTION_NAME);

  it('runs it over HTTP', async () => {
    const { call, service } = await testApi();
    const { status, json } = await call('compliance', 'POST', '/v1/audits', {
      kind: 'outcomes',
      groups: ['race'],
      cases: ROWS.map(({ decision, ...application }) => ({ decision, application })),
    });
    expect(status).toBe(202);
    await service.finish(json.id);
    const report = (await call('compliance', 'GET', `/v1/audits/${json.id}/report`)).json;
    expect([report.verdict, report.calls, groupOf(report.groups, 'Black').impactRatio]).toEqual([
      'flagged',
      0,
      0.5,
    ]);
  });

  it('refuses more than one Lambda can read', async () => {
    process.env.AWS_LAMBDA_FUNCTION_NAME = 'api';
    const path = tempFile('a.csv', `Title\nrace,decision\n${'White,approve\n'.repeat(3_000_000)}`);
    await expect(audited(testService(), 'outcomes', {}, path)).rejects.toThrow(
      'is 42 MB. One Lambda function reads up to 400 MB',
    );
  });
});
