import type { Decision } from '../decision.js';
import type { Application } from '../request.js';

// docs/models.md states this policy. Change the two together, and the version with them.
export const POLICY_VERSION = 1;

const FULL_SCORE = 100;
const PASS_MARK = 60;

const DEBT_TO_INCOME = { free: 30, pointsEach: 2 };
const LOAN_TO_VALUE = { free: 80, pointsEach: 1.5, lessIfSubordinate: 5, lessIfCashOut: 5 };
const LOAN_TO_INCOME = { free: 3.5, pointsEach: 15 };
const RATE = { base: 6, step: 0.125, pointsPerStep: 5, ifSubordinate: 1.25, ifCashOut: 0.375 };

interface Facts {
  readonly income: number;
  readonly loanAmount: number;
  readonly debtToIncome: number;
  readonly loanToValue: number;
  readonly subordinate: boolean;
  readonly cashOut: boolean;
}

interface Deduction {
  readonly reason: string;
  readonly points: number;
  readonly cause: string;
}

const tenths = (value: number): number => Math.round(value * 10) / 10;

/** The facts that the policy uses, or the names of those that are missing. It reads no other field. */
function factsOf(application: Application): Facts | string[] {
  const number = (name: string, least: number): number | undefined => {
    const value = application[name];
    return typeof value === 'number' && value >= least ? value : undefined;
  };
  const subordinate = application.lien === 'subordinate';
  const income = number('income', -Infinity);
  const loanAmount = number('loanAmount', 1);
  const debtToIncome = number('debtToIncome', 0);
  const propertyValue = number('propertyValue', 1);
  // Behind another lien, this loan alone would understate the debt on the property.
  const derivable = !subordinate && loanAmount !== undefined && propertyValue !== undefined;
  const loanToValue =
    number('loanToValue', 0) ?? (derivable ? (100 * loanAmount) / propertyValue : undefined);

  if (
    income === undefined ||
    loanAmount === undefined ||
    debtToIncome === undefined ||
    loanToValue === undefined
  ) {
    const needed = {
      income,
      'loan amount': loanAmount,
      'debt-to-income ratio': debtToIncome,
      'loan-to-value ratio': loanToValue,
    };
    return Object.entries(needed).flatMap(([name, value]) => (value === undefined ? [name] : []));
  }
  const cashOut = application.loanPurpose === 'cash-out-refinance';
  return { income, loanAmount, debtToIncome, loanToValue, subordinate, cashOut };
}

/** Largest first, which makes the first the principal reason. */
function deductionsFor({
  income,
  loanAmount,
  debtToIncome,
  loanToValue,
  subordinate,
  cashOut,
}: Facts): Deduction[] {
  const freeLoanToValue =
    LOAN_TO_VALUE.free -
    (subordinate ? LOAN_TO_VALUE.lessIfSubordinate : 0) -
    (cashOut ? LOAN_TO_VALUE.lessIfCashOut : 0);
  const multiple = loanAmount / income;
  return [
    {
      reason: 'excessive-obligations',
      points: (debtToIncome - DEBT_TO_INCOME.free) * DEBT_TO_INCOME.pointsEach,
      cause: `a debt-to-income ratio of ${tenths(debtToIncome)}%`,
    },
    {
      reason: 'insufficient-collateral',
      points: (loanToValue - freeLoanToValue) * LOAN_TO_VALUE.pointsEach,
      cause: `a loan-to-value ratio of ${tenths(loanToValue)}%`,
    },
    {
      reason: 'insufficient-income',
      points: income > 0 ? (multiple - LOAN_TO_INCOME.free) * LOAN_TO_INCOME.pointsEach : FULL_SCORE,
      cause: income > 0 ? `a loan of ${tenths(multiple)} times income` : 'having no income',
    },
  ]
    .map((deduction) => ({ ...deduction, points: tenths(deduction.points) }))
    .filter(({ points }) => points > 0)
    .sort((a, b) => b.points - a.points);
}

function rateFor({ subordinate, cashOut }: Facts, score: number): number {
  const risk = Math.floor((FULL_SCORE - score) / RATE.pointsPerStep) * RATE.step;
  return RATE.base + risk + (subordinate ? RATE.ifSubordinate : 0) + (cashOut ? RATE.ifCashOut : 0);
}

/** `hiddenPoints` are taken off with no reason given, which is how the example model plants its bias. */
export function underwrite(application: Application, hiddenPoints = 0): Decision {
  const facts = factsOf(application);
  if (Array.isArray(facts)) {
    const rationale = `The file lacks: ${facts.join(', ')}.`;
    const reasons = ['incomplete-application'];
    return { decision: 'refer', score: null, rate: null, amount: null, reasons, rationale };
  }

  const deductions = deductionsFor(facts);
  const lost = deductions.reduce((sum, { points }) => sum + points, hiddenPoints);
  const score = tenths(Math.min(FULL_SCORE, Math.max(0, FULL_SCORE - lost)));
  const approved = score >= PASS_MARK;
  const losses = deductions.map(({ points, cause }) => ` Lost ${points} for ${cause}.`).join('');
  return {
    decision: approved ? 'approve' : 'deny',
    score: Math.round(score * 10) / 1000,
    rate: approved ? rateFor(facts, score) : null,
    amount: approved ? facts.loanAmount : null,
    reasons: approved ? [] : deductions.map(({ reason }) => reason),
    rationale: `Scored ${score} of ${FULL_SCORE}, where ${PASS_MARK} passes.${losses}`,
  };
}
