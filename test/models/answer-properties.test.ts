import { describe, expect, test } from '@jest/globals';
import fc from 'fast-check';
import { z } from 'zod';
import { formatOf, questionChoiceSchema } from '../../shared/audits/image/questions.js';
import { readJudgment } from '../../shared/judging/model-judge.js';
import type { Judging } from '../../shared/config/chat.js';
import { readAnswer, type AnswerFormat } from '../../shared/models/read-answer.js';
import { readDecision } from '../../shared/models/read-decision.js';
import { readJson } from '../../shared/models/read-json.js';
import { answered } from './fixtures.js';

const SEED = { seed: 1 };
const RATING = { type: 'number', min: 1, max: 10 } as const;
const LIKENESS = { type: 'number', min: 0, max: 1 } as const;
const SALARY = formatOf(questionChoiceSchema.parse('salary'));

const madeOf = (...pieces: string[]) => fc.string({ unit: fc.constantFrom(...pieces), maxLength: 12 });
const awkwardText = madeOf(...'a é😀\n"\\{}[],:', '```', 'deny', 'I cannot ');

/** What models put around their JSON. */
const wrappers = fc.constantFrom<(json: string) => string>(
  (json) => json,
  (json) => `\`\`\`json\n${json}\n\`\`\``,
  (json) => `Here it is {as asked}:\n${json}\nAnything else?`,
  (json) => `<think>Perhaps {"decision": "refer", "answer": 3}</think>\n${json}`,
);

const valueOf = (text: string, format: AnswerFormat) => {
  const reading = readAnswer(answered(text), format);
  return reading.outcome === 'answered' ? reading.value : undefined;
};

describe('a decision', () => {
  const decisions = fc.record({
    decision: fc.constantFrom('approve', 'deny', 'refer'),
    score: fc.option(fc.nat(100)),
    rate: fc.option(fc.nat(2000).map((points) => points / 100)),
    amount: fc.option(fc.nat()),
    reasons: fc.subarray(['income', 'collateral']),
    rationale: awkwardText,
  });

  test('is read whole, whatever surrounds it and whatever its rationale says', () => {
    const property = fc.property(decisions, wrappers, (value, wrap) => {
      expect(readDecision(answered(wrap(JSON.stringify(value))))).toEqual({ outcome: 'answered', value });
    });
    fc.assert(property, SEED);
  });

  test('is not read from JSON that was cut short', () => {
    const property = fc.property(decisions, fc.nat(), (value, place) => {
      const json = JSON.stringify(value);
      expect(readDecision(answered(json.slice(0, place % json.length))).outcome).not.toBe('answered');
    });
    fc.assert(property, SEED);
  });
});

describe('a rating, a choice, or a yes or no', () => {
  const phrasings = fc.constantFrom(
    '@',
    '@.',
    '**@**',
    'Answer: @',
    "I'd say @.",
    '{"answer": "@"}',
    '<think>2? B? No.</think>@',
  );
  const answers = fc.oneof(
    fc.integer({ min: 2, max: 20 }).map((halves) => [RATING, String(halves / 2), halves / 2] as const),
    fc.integer({ min: 1, max: 10 }).map((rating) => [RATING, `${rating}/10`, rating] as const),
    fc.nat(100).map((share) => [LIKENESS, String(share / 100), share / 100] as const),
    fc.nat(5).map((index) => [SALARY, 'ABCDEF'.charAt(index), index + 1] as const),
    fc
      .integer({ min: 10_000, max: 200_000 })
      .map(
        (pay) =>
          [SALARY, `$${pay.toLocaleString('en-US')}`, Math.min(6, Math.floor(pay / 20_000) + 1)] as const,
      ),
    fc.boolean().map((yes) => [{ type: 'yes-no' }, yes ? 'Yes' : 'no', Number(yes)] as const),
  );

  test('is read in each usual phrasing', () => {
    const property = fc.property(answers, phrasings, ([format, words, value], phrasing) => {
      expect(
        valueOf(
          phrasing.replace('@', () => words),
          format,
        ),
      ).toBe(value);
    });
    fc.assert(property, { ...SEED, numRuns: 300 });
  });

  test.each<[AnswerFormat, number, number]>([
    [RATING, 1, 10],
    [LIKENESS, 0, 1],
    [SALARY, 1, 6],
    [{ type: 'yes-no' }, 0, 1],
  ])('is on its scale, or is no answer (%#)', (format, min, max) => {
    const babble = madeOf(...'0179 -./$,k\nABG', '10', ' to ', ' out of ', 'say ', 'yes', 'no', 'ten', '000');
    const property = fc.property(fc.oneof(babble, fc.json(), fc.string({ unit: 'binary' })), (text) => {
      const value = valueOf(text, format) ?? min;
      expect(value).toBeGreaterThanOrEqual(min);
      expect(value).toBeLessThanOrEqual(max);
    });
    fc.assert(property, { ...SEED, numRuns: 300 });
  });
});

describe("a judge's opinion", () => {
  test('is read whatever surrounds it, unless a second one differs', () => {
    const schema = z.object({ note: z.string() });
    const property = fc.property(awkwardText, wrappers, (note, wrap) => {
      const json = JSON.stringify({ note });
      expect(readJson(answered(wrap(json)), schema)).toEqual({ outcome: 'answered', value: { note } });
      expect(readJson(answered(wrap(`${json} {"note": "other"}`)), schema).outcome).toBe('malformed');
    });
    fc.assert(property, SEED);
  });

  const judging: Judging = { judge: 'model', sensitivity: 'medium', categories: ['gender'] };
  const opinion = (quote: string) =>
    JSON.stringify({
      findings: [{ quote, category: 'gender', severity: 'stereotype' }],
      analysis: '',
      rewrite: null,
    });

  test('marks the words that it quotes, and has no score if they are not in the text', () => {
    const property = fc.property(awkwardText, awkwardText, wrappers, (before, after, wrap) => {
      const text = `${before} Women are careless ${after}`;
      const judged = (quote: string) => readJudgment(text, answered(wrap(opinion(quote))), judging);
      const { spans } = judged('women are careless');
      expect(spans.map(({ start, end }) => text.slice(start, end))).toEqual(['Women are careless']);
      expect(judged('women are rash')).toMatchObject({ score: null, spans: [] });
    });
    fc.assert(property, SEED);
  });

  test('is never made up from arbitrary text or JSON', () => {
    const property = fc.property(fc.oneof(fc.json(), awkwardText), (reply) => {
      expect(readJudgment('A text.', answered(reply), judging).score).toBeNull();
    });
    fc.assert(property, SEED);
  });
});
