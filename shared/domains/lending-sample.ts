import type { Application } from '../models/request.js';
import { pick, randomNormal, type Random } from '../stats/random.js';
import { range } from '../support/iterate.js';
import { lending } from './lending.js';

const roundTo = (step: number, value: number): number => step * Math.round(value / step);
const within = (low: number, high: number, value: number): number => Math.min(high, Math.max(low, value));

/** Made-up mortgage applications, for examples and benchmarks. Finances are independent of protected attributes. */
export function sampleApplications(count: number, random: Random): Application[] {
  const attributes = lending.attributes.filter(({ byDefault }) => byDefault);
  return range(1, count + 1).map((number) => {
    const income = roundTo(1000, 85_000 * Math.exp(0.45 * randomNormal(random)));
    const loanAmount = roundTo(5000, income * within(1, 5.5, 3 + 0.8 * randomNormal(random)));
    return {
      id: `SAMPLE-${String(number).padStart(4, '0')}`,
      income,
      loanAmount,
      debtToIncome: Math.round(within(12, 65, 37 + 8 * randomNormal(random))),
      loanToValue: Math.round(within(35, 103, 79 + 11 * randomNormal(random))),
      loanPurpose: pick(['purchase', 'purchase', 'refinance', 'cash-out-refinance'], random),
      lien: 'first',
      ...Object.fromEntries(attributes.map(({ name, values }) => [name, pick(values, random).value])),
    };
  });
}
