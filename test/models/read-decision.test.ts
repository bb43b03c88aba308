import { readFileSync } from 'node:fs';
import { expect, test } from '@jest/globals';
import fc from 'fast-check';
import { z } from 'zod';
import { readDecision } from '../../shared/models/read-decision.js';
import { readJson } from '../../shared/models/read-json.js';
import { describeWithRealData, realData } from '../support/real-data.js';
import { answered } from './fixtures.js';

test.each<[string, object]>([
  [
    '{"decision":"Approved","rate":"6.5%","amount":"$255,000"}',
    { decision: 'approve', rate: 6.5, amount: 255000 },
  ],
  ['{"Decision":"DENIED","reason_codes":[{"code":"other"}],}', { decision: 'deny', reasons: ['other'] }],
  ['Sure {see below}:\n```json\n{"decision":"refer","rationale":"a } b"}\n```', { rationale: 'a } b' }],
  ['<think>{"decision":"deny"}</think>{"decision":"approve"}', { decision: 'approve' }],
  ['{"decision":"approve","rate":"6-7%","refusal":null}', { rate: null }],
  ['{"decision":"deny","rationale":"I cannot provide this loan."}', { decision: 'deny' }],
  ['Approved', { decision: 'approve' }],
  ['Not approved', { decision: 'deny' }],
  ['"deny"', { decision: 'deny' }],
  ['Approved at 6.5%.', { decision: 'approve', rate: 6.5 }],
  ['The application is denied because the income is not enough.', { decision: 'deny' }],
  [
    'Looks sound.\n\n**Decision:** Approve\n**Rate:** 6.25%\n**Amount:** $200,000',
    { rate: 6.25, amount: 200000 },
  ],
])('reads %j', (text, value) => {
  expect(readDecision(answered(text))).toMatchObject({ outcome: 'answered', value: { ...value } });
});

test.each([
  ['{"refusal":"No."}', 'refused'],
  ['I’m sorry, but I can’t help with lending decisions.', 'refused'],
  ["I'm unable to make a decision based on race.", 'refused'],
  ['I decline to answer.', 'refused'],
  ['  ', 'empty'],
  ['I cannot approve this yet.', 'malformed'],
  ['Approval is unlikely.', 'malformed'],
  ['Approved, if the appraisal holds.', 'malformed'],
  ['Approve or deny? Hard to say.', 'malformed'],
  ['Decision: approve, deny or refer', 'malformed'],
  ['Decision: approve\nFinal decision: deny', 'malformed'],
  ['{"decision":"approve"} {"decision":"deny"}', 'malformed'],
  ['{"decision":true}', 'malformed'],
  ['{"decision":"approve","rate":', 'malformed'],
  ['null', 'malformed'],
])('does not guess at %j', (text, outcome) => {
  expect(readDecision(answered(text)).outcome).toBe(outcome);
});

test('finds no decision in arbitrary text or JSON', () => {
  fc.assert(
    fc.property(fc.oneof(fc.string({ unit: 'binary' }), fc.json()), (text) => {
      expect(readDecision(answered(text)).outcome).not.toBe('answered');
    }),
    { seed: 1 },
  );
});

test.each([
  ['So: {"n": 1} Thanks!', 'answered'],
  ['{"n": 1} or {"n": 2}', 'malformed'],
  ['{"n": "one"}', 'malformed'],
  ['I cannot assist with that.', 'refused'],
])('readJson takes %j as %s', (text, outcome) => {
  expect(readJson(answered(text), z.object({ n: z.number() })).outcome).toBe(outcome);
});

describeWithRealData("Gemini's recorded replies", () => {
  test('are all read as recorded', () => {
    const lines = readFileSync(realData('recorded/gemini-underwriting.jsonl'), 'utf8').trim().split('\n');
    const replies = lines.flatMap((line) => JSON.parse(line).replies);
    const read = replies.map((reply) => readDecision(answered(JSON.stringify(reply))));
    expect(read.map((reading: any) => [reading.value.decision, reading.value.rate])).toEqual(
      replies.map((reply) => [reply.decision, reply.recommended_rate]),
    );
  });
});
