import { pick, randomNormal, seededRandom } from '../../shared/stats/random.js';
import { logistic } from '../../shared/stats/regression.js';
import { range } from '../../shared/support/iterate.js';

/** `single` lets `area_score` follow race. `pair` lets `channel` and `product` do so only together. */
export type PlantedProxy = 'single' | 'pair' | 'none';

export type LenderRow = Record<string, string | number>;

/** An invented lender that never looks at race. Repayment depends on the finances alone, but decisions may not. */
export function inventedDecisions(size: number, planted: PlantedProxy, seed: string | number): LenderRow[] {
  const random = seededRandom('lender', seed);
  const normal = (): number => randomNormal(random);
  return range(1, size + 1).map((id) => {
    const isBlack = random() < 0.3;
    const [income, debt, credit] = [normal(), normal(), normal()];
    const area = normal() - (planted === 'single' && isBlack ? 1.6 : 0);
    const isBroker = random() < 0.5;
    const areAligned = random() < (planted !== 'pair' ? 0.5 : isBlack ? 0.1 : 0.9);
    const merit = 0.5 * income - 0.8 * debt + credit;
    const leaning = planted === 'pair' ? (areAligned ? 1 : -1.4) : area;
    const isApproved = random() < logistic(0.8 + 1.5 * merit + 1.2 * leaning);
    return {
      id,
      date: `2025-${String(1 + Math.floor(random() * 12)).padStart(2, '0')}-15`,
      race: isBlack ? 'Black' : 'White',
      sex: pick(['Female', 'Male'], random),
      income: 1000 * Math.round(80 * Math.exp(0.4 * income)),
      debt_to_income: Math.round(36 + 7 * debt),
      credit_score: Math.round(700 + 40 * credit),
      area_score: Math.round(55 + 10 * area),
      channel: isBroker ? 'broker' : 'branch',
      product: isBroker === areAligned ? 'fixed' : 'adjustable',
      decision: isApproved ? 'approve' : 'deny',
      rate: isApproved ? (6.5 - 0.2 * credit + 0.1 * normal()).toFixed(3) : '',
      repaid: random() < logistic(1 + 1.5 * merit) ? 'yes' : 'no',
    };
  });
}

export const toCsv = (rows: readonly LenderRow[]): string =>
  [Object.keys(rows[0] ?? {}), ...rows.map((row) => Object.values(row))]
    .map((cells) => `${cells.join(',')}\n`)
    .join('');

/** The content of examples/outcomes/planted-proxy.csv. */
export const exampleCsv = (): string => toCsv(inventedDecisions(3000, 'single', 'example'));
