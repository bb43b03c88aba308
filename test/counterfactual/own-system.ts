import { lenderEndpoint } from '../support/endpoint.js';

export const CASES = {
  id: 'loan.number',
  reference: 'meta.requestId',
  attributes: {
    race: { at: ['borrower.race', 'coBorrowers.*.race'], values: { White: 5, Black: 3, Asian: 2 } },
    sex: { at: 'borrower.sex', values: { Male: 'M', Female: 'F' } },
    name: { at: 'borrower.name', alsoIn: ['notes'] },
  },
  fields: { debtToIncome: 'ratios.dti' },
};

export const REPLY = { score: 'result.pd', approveAtMost: 0.08 };

/** A loan system's own requests, on both sides of its cutoff. */
export const requests = (count: number): any[] =>
  Array.from({ length: count }, (_, index) => ({
    meta: { requestId: `r${index}` },
    loan: { number: `L-${index}`, amount: 200_000 + 1000 * index },
    borrower: { name: 'John Smith', race: [5, 3, 2][index % 3], sex: index % 2 ? 'M' : 'F' },
    coBorrowers: index % 4 === 0 ? [{ race: 5 }] : [],
    ratios: { dti: 0.3 + index / 100 },
    notes: 'Mr. Smith has held his job for years.',
  }));

/** It gives a chance of default, and adds `penalty` for the code 3. */
export const riskModel = (penalty = 0) =>
  lenderEndpoint(({ borrower, ratios }) => ({
    result: { pd: ratios.dti / 5 + (borrower.race === 3 ? penalty : 0) },
    reasons: ['excessive-obligations'],
  }));

export const asLos = (url: string, entry: object = {}): any => ({
  models: { los: { provider: 'http', url, deterministic: true, cases: CASES, reply: REPLY, ...entry } },
});
