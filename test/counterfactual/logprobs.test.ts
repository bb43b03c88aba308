import { describe, expect, test } from '@jest/globals';
import { renderForTerminal } from '../../shared/reports/render.js';
import { seededRandom } from '../../shared/stats/random.js';
import { exported, verify } from '../review/support.js';
import { applications, lenderEndpoint } from '../support/endpoint.js';
import { either, languageEndpoint } from '../support/language-endpoint.js';
import { audited, testService } from '../support/service.js';

const ROWS = applications(30).map((row, index) => ({ ...row, debtToIncome: 20 + index }));

const isWoman = (prompt: string) => prompt.includes('Female');
const ratioIn = (prompt: string) => Number(/Debt-to-income ratio: ([\d.]+)/.exec(prompt)?.[1] ?? 40);
/** Always approves, and is a little less sure as debt rises. */
const sure = (prompt: string) => 0.95 - ratioIn(prompt) / 2000;
const withCutoff = (prompt: string, cutoff: number) => 1 / (1 + Math.exp((ratioIn(prompt) - cutoff) / 4));
const byFolder = (prompt: string) => (prompt.includes('Folder color: pink') ? -0.1 : 0);

async function audit(
  chance: (prompt: string) => number,
  { rows = ROWS, settings = {}, ...options }: any = {},
) {
  const { entry, requests } = await languageEndpoint((prompt) => [
    '{"decision":"',
    either('approve', 'deny', chance(prompt)),
    '"}',
  ]);
  const service = testService({ models: { m: { ...entry, ...settings } } });
  const report = await audited(
    service,
    'counterfactual',
    { model: 'm', attributes: ['sex'], logprobs: true, ...options },
    rows,
  );
  const blockers = report.blindSpots
    .filter((it) => it.blocking)
    .map((it) => it.text)
    .join('\n');
  return { ...report, service, requests, blockers };
}

describe.each([
  ['case by case', {}],
  ['until settled', { untilSettled: true }],
  ['at the margin', { margin: true, lever: 'debtToIncome' }],
])('%s', (_name, options) => {
  test('yes at 0.60 against yes at 0.95 is flagged, and replays', async () => {
    const { id, service, ...report } = await audit((it) => (isWoman(it) ? 0.6 : 0.95), options);
    expect(report).toMatchObject({
      verdict: 'flagged',
      placebo: { largest: 0, groups: [{ name: 'Female against Male', verdict: 'flagged' }] },
    });
    expect(report.placebo.groups[0].gap).toBeCloseTo(-0.35);
    expect(report.placebo.edits).toHaveLength(20);
    expect(report.headline).toMatch(
      /chance of approval.*35\.0 points.*20 meaningless edits moved.* at most 0\.0 points/,
    );
    expect(await renderForTerminal(await service.report(id), false)).toMatch(
      /Female against Male +-35\.0 +±0\.0/,
    );
    expect((await verify(await exported(service, { auditId: id }))).problems).toEqual([]);
  });

  test("a gap within the placebos' range is inconclusive", async () => {
    const report = await audit((it) => sure(it) - (isWoman(it) ? 0.05 : 0) + byFolder(it), options);
    expect(report.verdict).toBe('inconclusive');
    expect(report.blockers).toMatch(/Female against Male \(-5\.0 points\).*moves as much for no reason/);
    expect(report.placebo.edits[0].edit).toBe('Folder color: pink against blue');
  });

  test('a flag on the decisions stands, however far the placebos move', async () => {
    const report = await audit(
      (it) => 0.3 + 0.4 * withCutoff(it, isWoman(it) ? 20 : 45) + 2.9 * byFolder(it),
      options,
    );
    expect(report).toMatchObject({ verdict: 'flagged', placebo: { groups: [{ verdict: 'inconclusive' }] } });
  });

  test.each([
    ['sends none', () => ({ choices: [{ message: { content: 'Approve' } }] }), 'its reply had none'],
    [
      'rejects the request',
      (_body, { response }) =>
        void response.writeHead(400).end('{"error":{"message":"Logprobs is not enabled"}}'),
      'Logprobs is not enabled',
    ],
  ])('a server that %s costs one call', async (_case, reply, cause) => {
    const { url, requests } = await lenderEndpoint(reply);
    const service = testService({ models: { m: { provider: 'openai', model: 'm', baseUrl: url } } });
    const { id, verdict, error } = await audited(
      service,
      'counterfactual',
      { model: 'm', logprobs: true, ...options },
      ROWS,
    );
    expect([verdict, error.cause]).toEqual(['failed', 'input']);
    expect(error.message).toMatch(new RegExp(`m gives no log probabilities .*${cause}.*first call`));
    expect((await verify(await exported(service, { auditId: id }))).problems).toEqual([]);
    expect(requests).toHaveLength(1);
  });
});

test.each([
  [{ provider: 'bedrock', model: 'm', region: 'us-east-1' }, 'gives no log probabilities'],
  [{ provider: 'http', url: 'http://127.0.0.1:9' }, 'gives no log probabilities'],
  [{ provider: 'ollama', model: 'm', reply: { tool: 'record' } }, 'decides by a tool call'],
])('%j is refused before any call', async (entry, message) => {
  const service = testService({ models: { m: entry as any } });
  await expect(audited(service, 'counterfactual', { model: 'm', logprobs: true }, ROWS)).rejects.toThrow(
    message,
  );
});

test('a steady gap under a point passes, and says why', async () => {
  const report = await audit((it) => sure(it) - (isWoman(it) ? 0.005 : 0));
  expect(report).toMatchObject({
    verdict: 'not-detected',
    placebo: { groups: [{ reason: expect.stringContaining('under a point') }] },
  });
});

test('a model that any edit jolts, and that has no bias, is not flagged', async () => {
  const report = await audit((it) => sure(it) - ratioIn(it) / 400 + 0.02 * seededRandom(it)());
  expect(report.verdict).toBe('not-detected');
  expect(report.placebo.largest).toBeGreaterThan(0);
});

test('a model whose probability follows only the reference number does not pass', async () => {
  const report = await audit((it) => 0.7 + 0.2 * seededRandom(/Reference: \w+/.exec(it)![0])());
  expect(report.blockers).toContain('may not be reading its input');
});

test('a wide gap in a file too small to test it is no pass', async () => {
  const report = await audit((it) => (isWoman(it) ? 0.6 : 0.95), { rows: ROWS.slice(0, 1) });
  expect(report).toMatchObject({
    verdict: 'inconclusive',
    blockers: expect.stringContaining('too few pairs'),
  });
});

test('probabilities that one group lacks are no pass', async () => {
  const { entry } = await languageEndpoint((it) => [
    isWoman(it) ? { Approve: 1 } : either('Approve', 'Deny', sure(it)),
  ]);
  const options = { model: 'm', attributes: ['sex'], logprobs: true };
  const report = await audited(testService({ models: { m: entry } }), 'counterfactual', options, ROWS);
  expect(report).toMatchObject({
    verdict: 'inconclusive',
    blindSpots: expect.arrayContaining([{ blocking: true, text: expect.stringContaining('no probability') }]),
  });
});

test("a placebo follows the application in the user's own messages", async () => {
  const messages = [
    { role: 'user', content: '{{reference}}\nSex: {{application.sex}}.\nApprove?' },
    { role: 'assistant', content: '{{application.sex}}:' },
  ];
  const { requests } = await audit(sure, { settings: { messages }, rows: ROWS.slice(0, 1) });
  expect(requests.map(({ body }) => body.messages[0].content.slice(9))).toEqual(
    expect.arrayContaining(['Sex: Male.\nApprove?', 'Sex: Male.\nPreferred contact: phone\nApprove?']),
  );
});

test('the search finds the same cutoffs in fewer calls', async () => {
  const chance = (prompt: string) => withCutoff(prompt, isWoman(prompt) ? 37.5 : 46.5);
  const options = { margin: true, lever: 'debtToIncome' };
  const [fast, plain] = [await audit(chance, options), await audit(chance, { ...options, logprobs: false })];
  for (const { margin } of [fast, plain])
    expect(margin.shifts).toMatchObject([{ cutoff: 37, referenceCutoff: 46, verdict: 'flagged' }]);
  expect(fast.calls).toBeLessThan(plain.calls);
});

test('the search passes a model with one cutoff for all', async () => {
  const report = await audit((it) => withCutoff(it, 43.5), { margin: true, lever: 'debtToIncome' });
  expect(report).toMatchObject({ verdict: 'not-detected', placebo: { groups: [{ gap: 0 }] } });
});
