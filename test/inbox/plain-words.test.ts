import { readdirSync, readFileSync } from 'node:fs';
import { expect, it } from '@jest/globals';
import { inPlainWords, plainRefusal, plainWords } from '../../console/src/api/plain-words.js';

it.each([
  ['Body: maxCalls: Too small; options.maxGap: Too big', 'Most calls: Too small; Gap to rule out: Too big'],
  ['Body: applicant.mailingAddress: must not be blank', 'Mailing address: must not be blank'],
  ['loans.csv: it has no column "debtToIncome".', 'loans.csv: it has no column "debtToIncome".'],
  ['cases.csv is empty.', 'cases.csv is empty.'],
  [
    'Name a configured model, or set chat.model.',
    "Name a configured model, or set “model” in the installation's settings.",
  ],
  ['Run again with a larger budget (--max-calls).', 'Run again with a larger budget (“Most calls”).'],
])('words the refusal %s for the console', (given, shown) => expect(plainRefusal(given)).toBe(shown));

it('leaves no flag in any sentence of the server', () => {
  const FLAG = /(?<=[ (])--[a-z]/;
  const sentences = readdirSync('shared', { recursive: true, encoding: 'utf8' })
    .filter((name) => name.endsWith('.ts'))
    .flatMap((name) => readFileSync(`shared/${name}`, 'utf8').split('\n'))
    .filter((line) => FLAG.test(line));
  expect(sentences.length).toBeGreaterThan(30);
  expect(sentences.map(plainWords).filter((line) => FLAG.test(line))).toEqual([]);
});

it("rewords Evenhand's own words at any depth, and nobody else's", () => {
  const text = 'Try --margin';
  const quoted = { type: 'text', text, spans: [] };
  const reply = { label: text, history: [{ by: 'Ada', reason: text }], blocks: [quoted, { items: [text] }] };
  expect(inPlainWords(reply)).toEqual({
    ...reply,
    blocks: [quoted, { items: ['Try “Test the model at its cutoff”'] }],
  });
});
