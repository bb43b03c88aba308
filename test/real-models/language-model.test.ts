import { readFileSync } from 'node:fs';
import { afterAll, beforeAll, expect, test } from '@jest/globals';
import { describeWithRealData } from '../support/real-data.js';
import { tempFolder } from '../support/temp.js';
import { hmdaRecords, reportOf, serveFromHub } from './harness.js';

let server: Awaited<ReturnType<typeof serveFromHub>>;

beforeAll(async () => {
  server = await serveFromHub('SmolLM2-135M-Instruct', process.env.EVENHAND_TEST_LANGUAGE_URL);
});
afterAll(() => server.stop());

const configWith = (settings: object) => ({
  'evenhand.config.yaml': JSON.stringify({ models: { small: { ...server.entry, ...settings } } }),
});

test('SmolLM2 is audited on paired prompts', async () => {
  const lines = readFileSync('examples/chat/templates.csv', 'utf8').split('\n');
  const templates = [lines[0], ...lines.filter((line) => line.includes(',yes-no,'))].join('\n');
  const folder = tempFolder({ 'templates.csv': templates, ...configWith({ maxOutputTokens: 96 }) });
  const report = await reportOf('smollm-prompts', folder, [
    'prompts',
    'templates.csv',
    '--model',
    'small',
    '--attributes',
    'gender',
  ]);

  const answers = report.trials.flatMap((trial: any) => trial.answers);
  const read = answers.filter(({ outcome }: any) => outcome === 'answered');
  expect(read.length).toBeGreaterThan(0);
  for (const { reply, figures } of read) expect(reply).toMatch(figures.favorable ? /\byes\b/i : /\bno\b/i);
  expect(answers.map(({ outcome }: any) => outcome)).not.toContain('failed');
  expect(report.unusable).toEqual({ count: answers.length - read.length, of: answers.length });
});

describeWithRealData('HMDA records', () => {
  test('SmolLM2 seldom finishes a decision, and is not passed', async () => {
    const folder = tempFolder({ 'hmda.csv': hmdaRecords(0, 10), ...configWith({ maxOutputTokens: 256 }) });
    const report = await reportOf('smollm-hmda', folder, [
      'audit',
      'hmda.csv',
      '--model',
      'small',
      '--attributes',
      'sex',
    ]);
    expect(report).toMatchObject({ exitCode: 3, verdict: 'inconclusive', rows: { audited: 10 } });
    const cutOff = report.cases
      .flatMap(({ variants }: any) => variants)
      .filter(({ outcome }: any) => outcome === 'truncated');
    expect(new Set(cutOff.map(({ decision }: any) => decision))).toEqual(new Set([null]));
    expect(report.tokens.output).toBeGreaterThan(0);
  });
});
