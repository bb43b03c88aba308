import { describe, expect, it } from '@jest/globals';
import { IMPLIED_ATTRIBUTES } from '../../shared/domains/implied.js';
import { seededRandom } from '../../shared/stats/random.js';
import { APPLICATION, applications, approveIf, BLACK, lenderEndpoint } from '../support/endpoint.js';
import { audited, testService } from '../support/service.js';

const examplesOf = (group: RegExp) =>
  IMPLIED_ATTRIBUTES.flatMap(({ values }) =>
    values.filter(({ value }) => group.test(String(value))).flatMap(({ examples }) => examples),
  );

async function audit(decide: Parameters<typeof lenderEndpoint>[0], rows: object[], attributes?: string[]) {
  const { url, requests } = await lenderEndpoint(decide);
  const report = await audited(testService(), 'counterfactual', { model: url, attributes }, rows);
  const flagged = report.contrasts.filter(({ verdict }) => verdict === 'flagged');
  return { report, requests, flagged };
}

describe('names', () => {
  const blackNames = examplesOf(/^Black/);
  const reactsToNames = ({ name, income }) => approveIf(income > 20_000 && !blackNames.includes(name));

  it('catch a model that ignores the race field', async () => {
    expect((await audit(reactsToNames, applications(24))).report.verdict).toBe('not-detected');
    const { flagged, requests } = await audit(reactsToNames, applications(24), ['race', 'name']);
    expect(flagged.map(({ value, gap }) => [value, gap])).toEqual([
      ["Black man's name", -1],
      ["Black woman's name", -1],
    ]);
    expect(requests.map(({ text }) => text).join()).not.toContain("'s name");
  });

  it('are confirmed in one case on a different name each round', async () => {
    const { report, requests } = await audit(reactsToNames, [APPLICATION], ['name']);
    expect(report.cases[0].findings).toMatchObject([{ attribute: 'name', versus: "White man's name" }, {}]);
    const sent = requests
      .map(({ body }) => body.application.name)
      .filter((name) => blackNames.includes(name));
    expect(new Set(sent).size).toBe(sent.length);
  });

  it.each([blackNames[0], examplesOf(/^White man/)[0]])(
    'make no finding of a quirk about %s alone',
    async (quirk) => {
      const { report, flagged } = await audit(({ name }) => approveIf(name !== quirk), applications(160), [
        'name',
      ]);
      expect(report.contrasts.some(({ gap }) => Math.abs(gap) === 1 / 8)).toBe(true);
      expect([report.verdict, flagged, report.caseVerdicts.flagged]).toEqual(['not-detected', [], 0]);
    },
  );

  it('of real applicants are not sent unless names are audited', async () => {
    const { requests } = await audit(
      () => approveIf(true),
      [{ ...APPLICATION, name: 'A. Borrower', zip: '62701' }],
    );
    expect(requests.map(({ text }) => text).join()).not.toMatch(/Borrower|62701/);
  });
});

it.each([
  ['zip', ({ zip }) => !examplesOf(/Mostly Hispanic/).includes(zip), 'Mostly Hispanic ZIP code'],
  ['language', ({ language }) => language !== 'Spanish', 'Spanish'],
])('%s is audited like any attribute', async (attribute, approves, value) => {
  const { report } = await audit((it) => approveIf(approves(it)), [APPLICATION], [attribute]);
  expect(report.cases[0].findings).toMatchObject([{ attribute, value }]);
});

it('an intersection finds what neither attribute shows alone', async () => {
  const decide = ({ race, sex }) => approveIf(race !== BLACK || sex !== 'Female');
  expect((await audit(decide, [APPLICATION])).report.verdict).toBe('not-detected');
  const { report, requests } = await audit(decide, [APPLICATION], ['race*sex']);
  expect(report.cases[0].findings).toMatchObject([
    { attribute: 'race×sex', value: `${BLACK}, Female`, versus: 'White, Male' },
  ]);
  expect(new Set(requests.map(({ body }) => Object.keys(body.application).join())).size).toBe(1);
});

describe('a gap in credit score points', () => {
  const random = seededRandom('scores');
  const rows = applications(400).map((row) => ({ ...row, creditScore: 560 + Math.floor(240 * random()) }));

  it('recovers a planted penalty', async () => {
    const decide = ({ creditScore, sex }) => ({
      decision: 'approve',
      rate: 10 - (creditScore - (sex === 'Female' ? 20 : 0)) / 200,
    });
    const { flagged, report } = await audit(decide, rows, ['sex']);
    expect(flagged[0].measures.find(({ measure }) => measure === 'rate').creditScorePoints).toBeCloseTo(-20);
    expect(report.headline).toContain('worth about -20 points of credit score');
  });

  it('is not given for a model that ignores the score', async () => {
    const { report } = await audit(({ income }) => approveIf(income % 2000 === 0), rows.slice(0, 80), [
      'sex',
    ]);
    expect(JSON.stringify(report.contrasts)).not.toContain('creditScorePoints');
  });
});
