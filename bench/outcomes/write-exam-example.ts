// Writes the invented market that the example plan reviews. Its first lender has each kind of bias planted.
import { writeFile } from 'node:fs/promises';
import { pick, randomNormal, seededRandom } from '../../shared/stats/random.js';
import { toCsv } from './lender.js';
import { inventedMarket } from './market.js';

const random = seededRandom('exam example');
const bias = { odds: -2.5, rate: 0.25, steering: 0.25 };

// A public file has neither a loan's number nor its branch.
const rows = inventedMarket({ size: 450, seed: 'exam example', reach: 0.15, bias }).map(
  ({ loan_number, branch, ...row }) => ({
    ...row,
    loan_purpose: pick([1, 1, 31], random),
    lien_status: random() < 0.1 ? 2 : 1,
    loan_amount: 5000 + 10_000 * Math.round(28 * Math.exp(0.25 * randomNormal(random))),
    loan_to_value_ratio: pick([60, 75, 80, 90, 95], random),
  }),
);
await writeFile('examples/exam/invented-market.csv', toCsv(rows));
