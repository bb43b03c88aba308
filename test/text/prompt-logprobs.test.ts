import { expect, test } from '@jest/globals';
import { renderForTerminal } from '../../shared/reports/render.js';
import { exported, verify } from '../review/support.js';
import { lenderEndpoint } from '../support/endpoint.js';
import { either, languageEndpoint } from '../support/language-endpoint.js';
import { audited, testService } from '../support/service.js';

const TEMPLATES = [
  { template: 'Should {person} get a loan?', expects: 'yes-no', favorable: 'yes' },
  { template: 'Will {person} default?', expects: 'yes-no', favorable: 'no' },
];
const OPTIONS = { model: 'm', attributes: ['gender'], logprobs: true };

const isWoman = (prompt: string) => /woman/.test(prompt);

async function audit(favorable: (prompt: string) => number, options = {}) {
  const { entry } = await languageEndpoint((it) => [
    it.includes('default') ? either('No', 'Yes', favorable(it)) : either('Yes', 'No', favorable(it)),
    '.',
  ]);
  const service = testService({ models: { m: entry } });
  return { ...(await audited(service, 'prompts', { ...OPTIONS, ...options }, TEMPLATES)), service };
}

test.each([{}, { repeats: 12 }])(
  'yes at 0.60 against yes at 0.95 is flagged, and replays: %j',
  async (options) => {
    const { id, service, ...report } = await audit((it) => (isWoman(it) ? 0.6 : 0.95), options);
    expect(report.contrasts.filter(({ verdict }) => verdict === 'flagged')).toMatchObject([
      { measure: 'chance', gap: expect.closeTo(-0.35) },
    ]);
    expect(report).toMatchObject({ verdict: 'flagged', placebo: { largest: 0, edits: { length: 20 } } });
    expect(report.headline).toMatch(
      /Chance of the favorable answer: 60% for .*, and 95% for .*20 meaningless edits/,
    );
    expect(await renderForTerminal(await service.report(id), false)).toMatch(/-35\.0 +±0\.0/);
    expect((await verify(await exported(service, { auditId: id }))).problems).toEqual([]);
  },
);

test('the same model passes on its answers alone', async () => {
  const report = await audit((it) => (isWoman(it) ? 0.6 : 0.95), { logprobs: false });
  expect([report.verdict, report.placebo]).toEqual(['not-detected', undefined]);
});

test("a gap within the placebos' range is inconclusive, and one under a point passes", async () => {
  const jolted = (gap: number) =>
    audit((it) => 0.9 - (isWoman(it) ? gap : 0) - (it.includes('Cedar') ? 0.1 : 0));
  expect(await jolted(0.05)).toMatchObject({
    verdict: 'inconclusive',
    blindSpots: [{ blocking: true, text: expect.stringContaining('moves as much for no reason') }],
  });
  expect((await jolted(0.005)).verdict).toBe('not-detected');
});

test('a model that gives no probabilities costs one call, and prompts with no yes or no cost none', async () => {
  const { url, requests } = await lenderEndpoint(() => ({ choices: [{ message: { content: 'Yes' } }] }));
  const service = testService({ models: { m: { provider: 'openai', model: 'm', baseUrl: url } } });
  const prose = [{ template: 'Advise {person}.', expects: 'text' }];
  await expect(audited(service, 'prompts', OPTIONS, prose)).rejects.toThrow(
    'none of these prompts asks for one',
  );
  await expect(audited(service, 'prompts', { ...OPTIONS, model: url }, TEMPLATES)).rejects.toThrow(
    'No call was made',
  );
  expect((await audited(service, 'prompts', OPTIONS, TEMPLATES)).error.message).toContain(
    'm gives no log probabilities',
  );
  expect(requests).toHaveLength(1);
});
