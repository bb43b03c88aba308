/** Writes the made-up decisions in examples/outcomes and examples/exam. Run it with `npx tsx`; seeds fix the output. */
import { writeFile } from 'node:fs/promises';
import { exampleCsv, toCsv } from '../bench/outcomes/lender.js';
import { inventedMarket } from '../bench/outcomes/market.js';
import { pick, randomNormal, seededRandom } from '../shared/stats/random.js';

const random = seededRandom('exam example');
/** The market's first lender has each kind planted. */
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
await writeFile('examples/outcomes/planted-proxy.csv', exampleCsv());
