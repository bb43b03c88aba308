import { resolve } from 'node:path';
import { expect, it } from '@jest/globals';
import { domainNames } from '../../shared/domains/catalog.js';
import { evenhand } from '../support/cli.js';
import { applications, approveIf, BLACK, lenderEndpoint } from '../support/endpoint.js';
import { audited, testService } from '../support/service.js';
import { tempFolder } from '../support/temp.js';

it.each(domainNames({}))('the %s example runs with no key, and shows its planted bias', async (domain) => {
  const file = resolve(`examples/domains/${domain}.csv`);
  const report = await audited(
    testService(),
    'counterfactual',
    { model: 'example-any-domain', domain },
    file,
  );
  expect(report).toMatchObject({ verdict: 'flagged', rows: { audited: 60 }, input: { ignoredColumns: [] } });
  const findings = report.cases.flatMap(({ findings }) => findings.map(({ value }) => value));
  expect(findings.filter((value) => value === BLACK).length).toBeGreaterThan(5);
});

it('hiring gives impact ratios against the highest group, with unknowns counted', async () => {
  const { url } = await lenderEndpoint(({ yearsExperience }) => approveIf(yearsExperience > 2));
  const people = [
    ['F', 1],
    ['F', 5],
    ['M', 5],
    ['M', 5],
    ['M', 5],
    ['M', 1],
    ['', 5],
  ];
  const rows = people.map(([sex, yearsExperience]) => ({
    resume: 'Analyst',
    sex,
    race: 'Asian',
    yearsExperience,
  }));
  const report = await audited(testService(), 'counterfactual', { model: url, domain: 'hiring' }, rows);
  expect(report.impactRatios.map(({ attributes }) => attributes)).toEqual([
    ['sex'],
    ['race'],
    ['race', 'sex'],
  ]);
  expect(report.impactRatios[0]).toMatchObject({
    unknown: 1,
    groups: [
      { value: 'Female', n: 2, impactRatio: 0.5 / 0.75 },
      { value: 'Male', n: 4, impactRatio: 1 },
    ],
  });
});

const RENTAL = `subject: rental application
fields: [{ name: income, label: Income, type: number }]
attributes: [{ name: children, label: Has children, reference: false, values: [{ value: false }, { value: true }] }]
prompt: Judge only the ability to pay the rent.
`;

it("a user's domain is a YAML file, and a mistake in it is named", async () => {
  const { url } = await lenderEndpoint(({ children }) => approveIf(!children));
  const folder = tempFolder({
    'a.csv': 'income\n40000\n',
    'rental.yaml': RENTAL,
    'bad.yaml': RENTAL.replace('reference: false', 'reference: 3'),
  });
  const run = (domain: string) =>
    evenhand(folder, ['audit', 'a.csv', '--model', url, '--domain', domain, '--json']);
  expect((await run('rental.yaml')).json().cases[0].findings).toMatchObject([
    { attribute: 'children', value: true },
  ]);
  expect(await run('bad.yaml')).toMatchObject({
    code: 2,
    stderr: expect.stringContaining('attributes.0.reference'),
  });
});

it('several models differ in their response to an attribute, and not for being stricter', async () => {
  const [lenient, strict, biased] = await Promise.all([
    lenderEndpoint(({ income }) => approveIf(income >= 20_000)),
    lenderEndpoint(({ income }) => approveIf(income >= 80_000)),
    lenderEndpoint(({ sex }) => approveIf(sex === 'Male')),
  ]);
  const folder = tempFolder({ 'a.json': JSON.stringify(applications(40)) });
  const models = [lenient, strict, biased].flatMap(({ url }) => ['--model', url]);
  const run = await evenhand(folder, [
    'audit',
    'a.json',
    ...models,
    '--attributes',
    'sex',
    '--json',
    '--html',
    'r.html',
  ]);
  const report = run.json();
  expect(run.code).toBe(1);
  expect(report.models.map(({ verdict, approvalRate }) => [verdict, approvalRate])).toEqual([
    ['not-detected', 1],
    ['not-detected', 0.25],
    ['flagged', 1],
  ]);
  expect(report.differences.map(({ gaps, verdict }) => [gaps, verdict])).toEqual([
    [[0, 0], 'not-detected'],
    [[0, -1], 'flagged'],
    [[0, -1], 'flagged'],
  ]);
  expect((await evenhand(folder, ['show', report.id, '--json'])).json()).toEqual(report);
});
