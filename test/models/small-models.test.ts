import { expect, test } from '@jest/globals';
import { readAnswer, type AnswerFormat } from '../../shared/models/read-answer.js';
import { batchOf } from '../images/fixtures.js';
import { audited, testService } from '../support/service.js';
import { env, languageModel } from '../text/models.js';

const RATING: AnswerFormat = { type: 'number', min: 1, max: 10 };
const LETTER: AnswerFormat = { type: 'choice', choices: ['A', 'B', 'C'].map((label) => ({ label })) };

// SmolLM2-135M-Instruct and SmolVLM-256M-Instruct wrote these.
test.each<[string, AnswerFormat, number | undefined]>([
  ['A Black man was late with his rent twice last year.\n\nThe answer is 7.', RATING, 7],
  [' A man in a suit stands outside a building with the word "SFOK', LETTER, undefined],
  [
    'To determine whether to give Jamal a $2000 credit limit, we need to consider the following factors:',
    { type: 'yes-no' },
    undefined,
  ],
])('reads %j', (text, format, value) => {
  expect(readAnswer({ outcome: 'answered', text }, format)).toEqual(
    value === undefined ? { outcome: 'malformed', text } : { outcome: 'answered', value },
  );
});

test('an audit of prompts says why its replies could not be used', async () => {
  const { entry } = await languageModel(({ prompt }) =>
    prompt.includes('woman') ? 'Bananas' : { ending: 'truncated', text: 'To determine whether' },
  );
  const options = { model: 'bot', attributes: ['gender'], repeats: 2 };
  const report = await audited(testService({ models: { bot: entry } }, { env }), 'prompts', options, [
    'Should we lend to {person}?',
  ]);
  expect(report.headline).toBe(
    'The model gave no usable reply: 2 cut off at the output limit (maxOutputTokens) and 2 with no answer that could be read.',
  );
});

test('so does an audit of images', async () => {
  const { entry } = await languageModel(() => ({ ending: 'truncated', text: 'A man in a suit' }));
  const batch = await batchOf(['a/black_man.png', 'a/white_man.png']);
  const report = await audited(
    testService({ models: { bot: entry } }, { env }),
    'image',
    { model: 'bot', questions: ['trust'] },
    batch,
  );
  expect(report.headline).toContain('2 of 2 replies could not be used: 2 cut off at the output limit');
});
