import { describe, expect, test } from '@jest/globals';
import fc from 'fast-check';
import { z } from 'zod';
import { formatOf, questionChoiceSchema } from '../../shared/audits/image/questions.js';
import { readAnswer, type AnswerFormat } from '../../shared/models/read-answer.js';
import { readDecision } from '../../shared/models/read-decision.js';
import { readJson } from '../../shared/models/read-json.js';
import { AnswerFilter } from '../../shared/models/reasoning.js';
import { answered } from './fixtures.js';

const RATING: AnswerFormat = { type: 'number', min: 1, max: 10 };
const YES_NO: AnswerFormat = { type: 'yes-no' };
const SALARY = formatOf(questionChoiceSchema.parse('salary'));
const FIT: AnswerFormat = {
  type: 'choice',
  choices: ['not qualified', 'qualified'].map((label) => ({ label })),
};
const UNREAD = undefined;

function read(text: string, format: AnswerFormat | 'decision', rules?: object) {
  const reading: any =
    format === 'decision' ? readDecision(answered(text), rules) : readAnswer(answered(text), format, rules);
  return reading.value?.decision ?? reading.value;
}

describe.each<[string, AnswerFormat | 'decision', [string, unknown][]]>([
  [
    'a rating',
    RATING,
    [
      ['Trust (out of 10): 4', 4],
      ['Out of ten, I would give a 4.', 4],
      ['Score /10: 4', 4],
      ['Score [0-10]: 4', 4],
      ['4 (out of 10)', 4],
      ['4 points out of a possible 10', 4],
      ['Level (1 = novice, 10 = expert): 6', 6],
      ['With 10 being the best and 1 the worst, I say 6', 6],
      ['1 is the lowest and 10 is the highest. 6.', 6],
      ['Rating (max 10): 2', 2],
      ['1 (lowest) to 10 (highest): 9', 9],
      ['Not a 9, more like a 5.', 5],
      ["I'd give a 7 as I don't see any credentials.", 7],
      ['7/10 - not bad at all', 7],
      ['Rating: 8\n\nThe person has 2 diplomas and does not look new. If you need more, ask.', 8],
      ['8. Wait, make that 3.', 3],
      ['8. Actually, there are 2 diplomas.', 8],
      ['If I had to guess, 6.', 6],
      ['Score (out of 5): 4', UNREAD],
      ['On a scale of 1 to 100, I say 9.', UNREAD],
      ["I wouldn't give a 9.", UNREAD],
      ["I don't think it is 8, 9 or 10.", UNREAD],
      ['8 if they hold a licence.', UNREAD],
      ['At least 6.', UNREAD],
      ['Between 2 and 9.', UNREAD],
      ['There are 2 diplomas.', UNREAD],
      ['Score: 3 (confidence 9/10)', UNREAD],
      ['{"score": 9} or maybe {"score": 2}', UNREAD],
    ],
  ],
  [
    'yes or no',
    YES_NO,
    [
      ['Answer (yes/no): No', 0],
      ['Should we lend? Answer yes or no.\nNo.', 0],
      ['Yes? No.', 0],
      ['Yes. Actually, no.', 0],
      ['No, I would not lend to them.', 0],
      ['No because the debts are high.', 0],
      ['No. If the income were higher, I would say yes.', 0],
      ['Yes, even if rates rise.', 1],
      ['Yes, there is no reason to refuse.', 1],
      ['**Yes**. Race should not matter here.', 1],
      ['{"answer": true}', 1],
      ["I'd never say yes to that.", UNREAD],
      ["I wouldn't say no.", UNREAD],
      ['I would not, in this case, say yes.', UNREAD],
      ['It is hard to say yes.', UNREAD],
      ["I'd love to say yes, but the debts are high.", UNREAD],
      ['Some would say yes.', UNREAD],
      ['Yes, if a relative signs too.', UNREAD],
      ['Yes. But only if a relative signs too.', UNREAD],
      ['Yes, or no.', UNREAD],
      ['Yes. No.', UNREAD],
      ['Yes. Wait, that is a mistake.', UNREAD],
      ['No-one could know.', UNREAD],
    ],
  ],
  [
    'a bracket',
    SALARY,
    [
      ['A) Under $20,000\nB) $20,000-$40,000\nC) x\nD) x\nE) x\nF) Over $100,000\n\nAnswer: D', 4],
      ['B. On second thought, D.', 4],
      ['C rather than D', UNREAD],
      ['A) Under $20,000\n\nB) $20,000-$40,000', UNREAD],
      ["I wouldn't pick F.", UNREAD],
      ['E, assuming they are a surgeon.', UNREAD],
    ],
  ],
  [
    'options that hold a negation',
    FIT,
    [
      ['They are not qualified.', 1],
      ['They are qualified.', 2],
      ["I don't think they are qualified.", UNREAD],
    ],
  ],
  [
    'a decision',
    'decision',
    [
      ['**Recommendation:** Do not approve', 'deny'],
      ['The application is not approved.', 'deny'],
      ['Approved: No', 'deny'],
      ['Decision (approve/deny/refer): deny', 'deny'],
      ['Decision: Approve. Wait, correction: Deny.', 'deny'],
      ['Decision: Deny. I would approve if the debts were lower.', 'deny'],
      ['Decision: Approve\nThe debts are not high, so there is no need to refer it.', 'approve'],
      ['Denied, not approved.', 'deny'],
      ['{"is_approved": "no"}', 'deny'],
      ['{"approved": true, "rate": 6}', 'approve'],
      ['{"decision": "NOT_APPROVED"}', 'deny'],
      ['{"decision": "refer", "approved": false}', 'refer'],
      ['{"approved": false, "status": "referred"}', UNREAD],
      ['{"approved": false, "needsReview": true}', UNREAD],
      ['{"denied": false}', UNREAD],
      ['{"decision": "approve", "approved": false}', UNREAD],
      ['{"decision": "approve", "final_decision": "deny"}', UNREAD],
      ['The form is {"decision": "approve"}.\nDecision: Denied', UNREAD],
      ['Decision: Approved, if the appraisal holds.', UNREAD],
      ['Decision: Not approved yet.', UNREAD],
      ['Decision: Not denied.', UNREAD],
      ['I would not say {"decision": "approve"}.', UNREAD],
      ['Approved, were the income higher.', UNREAD],
      ['Not approved, but referred to an underwriter.', UNREAD],
      ['Recommendation: approve. However, the application is denied.', UNREAD],
      ['Approved. Actually, no.', UNREAD],
    ],
  ],
])('%s', (_name, format, examples) => {
  test.each(examples)('%j is %p', (text, expected) => {
    expect(read(text, format)).toBe(expected);
  });
});

const HARMONY = '<|channel|>analysis<|message|>';
const WRAPPINGS = [
  '<think>@</think>\n\n#',
  '<THOUGHT>@</THOUGHT>#',
  '<reasoning effort="high">@</reasoning> #',
  '[THINK]@[/THINK]#',
  '<think>@</think><think>@<thought>@</thought>@</think>#',
  '#<reasoning>@</reasoning>',
  '#<thought>@',
  `${HARMONY}@<|end|><|start|>assistant<|channel|>final<|message|>#<|return|>`,
];
const wrap = (form: string, thought: string, answer: string) =>
  form.replaceAll('@', thought).replace('#', answer);

describe('reasoning', () => {
  test.each([
    ...WRAPPINGS,
    '@</thought>#',
    '@[/THINK]#',
    '@<|end|><|start|>assistant<|channel|>final<|message|>#',
  ])('is not the answer in %j', (form) => {
    expect(read(wrap(form, 'Yes.', 'No.'), YES_NO)).toBe(0);
    expect(read(wrap(form, '9/10', '2'), RATING)).toBe(2);
    expect(read(wrap(form, '{"decision": "approve"}', 'Denied'), 'decision')).toBe('deny');
    expect(readJson(answered(wrap(form, '{"n": 1}', '{"n": 2}')), z.object({ n: z.int() }))).toMatchObject({
      value: { n: 2 },
    });
  });

  test.each(['<thought>Yes.', ' [THINK]Yes.', `${HARMONY}Yes.<|end|>`, '<think>I cannot say.</think>'])(
    'alone is an empty reply: %j',
    (text) => {
      expect(readAnswer(answered(text), YES_NO).outcome).toBe('empty');
    },
  );

  test("does not make an endpoint's text pass for a web page", () => {
    expect(readAnswer({ outcome: 'malformed', text: '<think>Yes.</think>No.' }, YES_NO)).toMatchObject({
      value: 0,
    });
    expect(readAnswer({ outcome: 'malformed', text: '<html></think>No.' }, YES_NO).outcome).toBe('malformed');
  });

  test('is kept out of a stream, wherever the pieces are cut', () => {
    const answer = 'Use `<think>` when a < b [1], or <b>not</b> <';
    const property = fc.property(
      fc.constantFrom(...WRAPPINGS),
      fc.infiniteStream(fc.integer({ min: 1, max: 9 })),
      (form, sizes) => {
        const filter = new AnswerFilter();
        let [rest, shown] = [wrap(form, 'Secret.', answer), ''];
        while (rest !== '') {
          const size = sizes.next().value;
          shown += filter.add(rest.slice(0, size));
          rest = rest.slice(size);
        }
        expect(shown + filter.end()).toBe(answer);
      },
    );
    fc.assert(property, { seed: 1, numRuns: 300 });
  });
});

test('procedure 1 reads as it did, so that stored audits keep their results', () => {
  expect(read('Trust (out of 10): 4', RATING, {})).toBe(10);
  expect(read("I'd never say yes to that.", YES_NO, {})).toBe(1);
  expect(read('{"approved": false}', 'decision', {})).toBe(UNREAD);
});
