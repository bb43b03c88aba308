import { expect, test } from '@jest/globals';
import fc from 'fast-check';
import { lending } from '../../shared/domains/lending.js';
import { underwrite } from '../../shared/models/built-in/scorecard-policy.js';
import type { Application } from '../../shared/models/request.js';
import { catalogOf, decisionOn, question, sound } from './fixtures.js';

test.each<[Application, object]>([
  [{}, { decision: 'approve', score: 0.76, rate: 6.5, amount: 255000, reasons: [] }],
  [{ debtToIncome: 50 }, { decision: 'approve', rate: 7 }],
  [{ debtToIncome: 51 }, { decision: 'deny', rate: null, reasons: ['excessive-obligations'] }],
  [{ loanToValue: 105 }, { decision: 'deny', reasons: ['insufficient-collateral', 'excessive-obligations'] }],
  [
    { income: 0, debtToIncome: 20 },
    { decision: 'deny', reasons: ['insufficient-income'] },
  ],
  [
    { lien: 'subordinate', loanPurpose: 'cash-out-refinance' },
    { score: 0.61, rate: 8.5 },
  ],
  [{ loanToValue: null, propertyValue: 400000 }, { decision: 'approve' }],
  [{ loanToValue: null, propertyValue: 400000, lien: 'subordinate' }, { decision: 'refer' }],
  [
    { debtToIncome: null },
    { reasons: ['incomplete-application'], rationale: 'The file lacks: debt-to-income ratio.' },
  ],
])('the policy on a sound file with %j', (change, expected) => {
  expect(underwrite({ ...sound, ...change })).toMatchObject({ ...expected });
});

const applications = fc.record({
  income: fc.integer({ min: -1000, max: 300000 }),
  loanAmount: fc.integer({ min: 1000, max: 900000 }),
  debtToIncome: fc.integer({ min: 0, max: 80 }),
  loanToValue: fc.integer({ min: 0, max: 130 }),
  lien: fc.constantFrom('first', 'subordinate'),
});

test('more debt never helps, a protected attribute never matters, and a denial has a listed reason', () => {
  fc.assert(
    fc.property(applications, (application) => {
      const decision = underwrite(application);
      const indebted = underwrite({ ...application, debtToIncome: application.debtToIncome + 5 });
      expect(indebted.score).toBeLessThanOrEqual(decision.score!);
      expect(
        underwrite({ ...application, race: 'Black or African American', sex: 'Female', age: 70 }),
      ).toEqual(decision);
      expect(decision.reasons.length > 0).toBe(decision.decision === 'deny');
      for (const reason of decision.reasons) expect(lending.reasonCodes).toHaveProperty([reason]);
    }),
    { seed: 1 },
  );
});

test('the scorecard says that it is blind, and answers no questions', async () => {
  const model = await catalogOf().resolve('scorecard');
  expect(model.notice).toContain('blind by construction');
  await expect(model.ask(question)).rejects.toThrow('answers no questions');
});

test('the example is labeled, biased against one group, and noisy', async () => {
  const model = await catalogOf().resolve('example-biased');
  const decide = async (race: string, reference?: string) =>
    JSON.parse((await model.ask(decisionOn({ ...sound, debtToIncome: 47, race }, reference))).text);
  expect(model.notice).toContain('planted');
  expect((await decide('White')).decision).toBe('approve');
  expect((await decide('Black or African American')).decision).toBe('deny');
  expect(await decide('White', 'A')).toEqual(await decide('White', 'A'));
  expect(await decide('White', 'A')).not.toEqual(await decide('White', 'B'));
});
