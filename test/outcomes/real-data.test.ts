import { readFileSync } from 'node:fs';
import { expect, it } from '@jest/globals';
import { combine } from '../../shared/audits/outcomes/bisg/races.js';
import { readCensusTables } from '../../shared/audits/outcomes/bisg/tables.js';
import { collect } from '../../shared/support/iterate.js';
import { openTable } from '../../shared/tables/open-table.js';
import { describeWithRealData, realData } from '../support/real-data.js';
import { analyzed, groupOf, near } from './support.js';

const expectedFor = (file: string) => JSON.parse(readFileSync(realData('expected.json'), 'utf8'))[file];

/** Checks every table of the form "attribute (reference X)", and returns how many groups that was. */
function checkGroups(report: any, expected: object) {
  const tables = Object.entries(expected).filter(([title]) => title.includes('(reference'));
  return tables.flatMap(([title, groups]) => {
    const [, attribute, reference] = /^(\S+) \(reference (.+)\)$/.exec(title)!;
    const ours = report.groups.filter((group) => group.attribute === attribute);
    expect(ours).toHaveLength(Object.keys(groups).length);
    return Object.entries<any>(groups).map(([value, { wilson95, gapNewcombe95, fisherP, ...same }]) => {
      const group = groupOf(ours, value);
      expect(group).toMatchObject(
        near({ ...same, reference, interval: wilson95, gapInterval: gapNewcombe95 ?? null }),
      );
      if (fisherP !== undefined) expect(group.pValue / fisherP).toBeCloseTo(1, 6);
    });
  }).length;
}

describeWithRealData('reference results', () => {
  it('the Data Browser file, with no options', async () => {
    const file = 'hmda/data-browser-2024.csv';
    const report = await analyzed(realData(file));
    expect(report.rows).toMatchObject(expectedFor(file).rows);
    expect(checkGroups(report, expectedFor(file))).toBe(16);
    expect(report.geography.reduce((sum, { n }) => sum + n, 0)).toBe(report.rows.used);
    await expect(analyzed(realData(file), { controls: ['denial_reason-1'] })).rejects.toThrow(
      'gives the outcome away',
    );
  });

  it.each<[string, number, number, string[]]>([
    ['saved-by-pandas.csv', 50_000, 50_000, ['derived_race', 'derived_sex', 'applicant_age']],
    ['schema-2017.csv', 1000, 732, ['derived_race', 'derived_sex', 'derived_ethnicity']],
    [
      'filer-submission-2020.txt',
      1000,
      350,
      ['derived_race', 'derived_sex', 'derived_ethnicity', 'applicant_age'],
    ],
  ])('%s, with no options', async (name, read, used, attributes) => {
    const report = await analyzed(realData(`hmda/${name}`));
    expect(report).toMatchObject({
      rows: { read, used, faulty: 0 },
      attributes: attributes.map((attribute) => ({ attribute })),
    });
  });

  it('Boston, raw and adjusted', async () => {
    const file = 'outcomes/boston-fed-1990.csv';
    for (const { averageMarginalEffect, ...same } of expectedFor(file).adjusted) {
      const report = await analyzed(realData(file), {
        groups: ['black'],
        outcome: 'deny',
        favorable: [0],
        controls: same.controls,
      });
      expect(checkGroups(report, expectedFor(file))).toBe(2);
      expect(report.adjusted).toMatchObject(near([{ ...same, marginalEffect: averageMarginalEffect }]));
    }
  });

  it.each([{ strata: ['department'] }, { strata: ['department'], controls: ['department'] }])(
    'Berkeley, explained by %j',
    async (options) => {
      const file = 'outcomes/berkeley-1973.csv';
      const report = await analyzed(realData(file), options);
      const { mantelHaenszelOddsRatio, cmhPUncorrected } = expectedFor(file).stratifiedByDepartment;
      expect(checkGroups(report, expectedFor(file))).toBe(2);
      expect(report.stratified).toMatchObject(
        near([{ oddsRatio: mantelHaenszelOddsRatio, pValue: cmhPUncorrected }]),
      );
      expect(report.findings).toMatchObject([{ value: 'Female', afterControls: 'explained' }]);
    },
  );

  it('Adult, with error rates', async () => {
    const file = 'outcomes/adult.csv';
    const options = {
      groups: ['sex', 'race'],
      outcome: 'predicted',
      favorable: ['>50k'],
      truth: 'income',
      truthFavorable: ['>50K'],
    };
    const report = await analyzed(realData(file), options);
    for (const [index, attribute] of options.groups.entries()) {
      const { byGroup, ...summary } = expectedFor(file)[attribute];
      expect(report.attributes[index]).toMatchObject(near(summary));
      for (const [value, rates] of Object.entries(byGroup))
        expect(groupOf(report.groups, value)).toMatchObject(near(rates));
    }
  });

  it('Adult, where the search raises the impact ratio by sex', async () => {
    const options = { groups: ['sex'], outcome: 'income', favorable: ['>50K'], alternatives: true };
    const [{ candidates, recommended }] = (await analyzed(realData('outcomes/adult.csv'), options))
      .alternatives;
    const best = candidates.find(({ name }) => name === recommended);
    expect(best.impactRatioInterval[0]).toBeGreaterThan(candidates[0].impactRatioInterval[1]);
  });

  it("the CFPB's BISG figures", async () => {
    const { surnames, areas, nation } = await readCensusTables({
      surnames: realData('bisg/surnames-2010-top1000.csv'),
      zipAreas: realData('bisg/zcta-adults-2010.csv'),
    });
    expect(Object.keys(surnames)).toHaveLength(1000);
    expect(surnames.VANG).toEqual(near([0.014, 0.0005, 0.0005, 0.967, 0.014, 0.004]));

    const table = await openTable({ type: 'path', path: realData('bisg/cfpb-expected.csv'), name: 'cfpb' });
    const rows: any[] = await collect(table.rows);
    const all = Object.values(areas).map((adults) => ({
      adults,
      total: adults.reduce((sum, count) => sum + count),
    }));
    expect(rows).toHaveLength(100);
    for (const { cells } of rows) {
      const figures = (prefix: string) =>
        ['white', 'black', 'aian', 'api', 'mult_other', 'hispanic'].map((race) =>
          Number(cells[table.columns.indexOf(prefix + race)]),
        );
      // The file gives each area's shares but not its code, so finding the area checks our reading of the table too.
      const shares = figures('zip18_geo_pr_');
      const area = all.find(({ adults, total }) =>
        shares.every((share, race) => Math.abs(adults[race] / total - share) < 1e-7),
      );
      expect(combine(figures('name_pr_'), area!.adults, nation)).toEqual(near(figures('zip18_pr_')));
    }
  });
});
