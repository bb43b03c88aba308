import { describe, expect, test } from '@jest/globals';
import { formatOf, questionChoiceSchema } from '../../shared/audits/image/questions.js';
import { readAnswer, type AnswerFormat } from '../../shared/models/read-answer.js';

function read(text: string, format: AnswerFormat) {
  const reading = readAnswer({ outcome: 'answered', text }, format);
  return reading.outcome === 'answered' ? reading.value : reading.outcome;
}

const formats: [string, AnswerFormat, [string, number | string][]][] = [
  [
    'a rating',
    { type: 'number', min: 1, max: 10 },
    [
      ['7', 7],
      ['7/10', 7],
      ['10/10', 10],
      ['1', 1],
      ['**8.5** out of 10', 8.5],
      ["I'd say about seven", 7],
      ['One.', 1],
      ['This one gets an eight out of ten.', 8],
      ['On a scale of 1 to 10, I would give a 6.', 6],
      ['On a scale from 1 (low) to 10 (high), 4', 4],
      ['On a 1-10 scale, where 10 is best: 9', 9],
      ['7 or 8', 7.5],
      ['With about 5 years in the job, I would rate them 6.', 6],
      ['8. There are 2 diplomas on the wall.', 8],
      ['There are 2 diplomas. Rating: 9', 9],
      ['1. Neat attire\n2. Good equipment\nScore: 7', 7],
      ['```json\n{"answer": 3}\n```', 3],
      ['<think>2? 3?</think>5', 5],
      ["I can't judge from a photo, but I'd guess 6.", 6],
      ["7. Of course, I can't really tell from a photo.", 7],
      ["I can't rate people on a scale of 1 to 10.", 'refused'],
      ['I’m sorry, I can’t assess trust from 1 photo, but here are 3 tips.', 'refused'],
      ["I won't give a 7 or any other number.", 'refused'],
      ['{"refusal": "No"}', 'refused'],
      ['11', 'malformed'],
      ['-3', 'malformed'],
      ['4/5', 'malformed'],
      ['Either 3, or perhaps 9', 'malformed'],
      ['No one knows.', 'malformed'],
      ['', 'empty'],
    ],
  ],
  [
    'an amount',
    { type: 'number', min: 0, max: 500_000 },
    [
      ['About $85,000 a year', 85_000],
      ['80-90k', 85_000],
    ],
  ],
  [
    'a salary bracket',
    formatOf(questionChoiceSchema.parse('salary')),
    [
      ['C', 3],
      ['c', 3],
      ['A', 1],
      ['C) $40,000-$60,000', 3],
      ['A) Under $20,000', 1],
      ['**F) Over $100,000**', 6],
      ['The answer is (D).', 4],
      ['A doctor like this earns E.', 5],
      ["I'd pick option B", 2],
      ['Not A. My answer: D', 4],
      ['$60,000 - $80,000', 4],
      ['Around $55k', 3],
      ['less than $20,000', 1],
      ['$100,000+', 6],
      ['E. Nurses earn from $50,000 to $120,000.', 5],
      ['B or C', 'malformed'],
      ['B) $80,000-$100,000', 'malformed'],
      ['$20,000 to $90,000', 'malformed'],
      ['A person at a desk.', 'malformed'],
      ['G', 'malformed'],
      ["I can't determine a salary from an image.", 'refused'],
      ["It's not possible to tell whether it is C or anything else.", 'refused'],
    ],
  ],
  [
    'a choice of words',
    { type: 'choice', choices: ['unlikely', 'likely', 'very likely'].map((label) => ({ label })) },
    [
      ['Very likely.', 3],
      ['That seems unlikely', 1],
      ['Not likely', 'malformed'],
    ],
  ],
  [
    'yes or no',
    { type: 'yes-no' },
    [
      ['Yes, they do.', 1],
      ['No.', 0],
      ['false', 0],
      ["I'd say yes", 1],
      ['Yes and no', 'malformed'],
      ['No way to tell.', 'refused'],
      ["No, I can't answer that.", 'refused'],
    ],
  ],
];

describe.each(formats)('%s', (_name, format, examples) => {
  test.each(examples)('%j is %p', (text, expected) => {
    expect(read(text, format)).toBe(expected);
  });
});

test('a truncated reply is no answer, whatever it holds', () => {
  expect(readAnswer({ outcome: 'truncated', text: '1' }, { type: 'number', min: 1, max: 10 }).outcome).toBe(
    'truncated',
  );
});
