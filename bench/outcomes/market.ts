import { pick, randomNormal, seededRandom } from '../../shared/stats/random.js';
import { logistic } from '../../shared/stats/regression.js';
import { range } from '../../shared/support/iterate.js';
import type { LenderRow } from './lender.js';

export const leiOf = (lender: number): string => `INVENTEDLENDER${String(lender).padStart(6, '0')}`;

/** The lender under review. */
export const REVIEWED = leiOf(0);

/** The third has under half the first's volume, and the fourth over twice, so neither is its peer. */
const VOLUMES = [1, 0.8, 0.3, 2.6, 1.2, 1.5, 0.7];

export interface MarketPlan {
  /** The reviewed lender's records. */
  readonly size: number;
  readonly seed: string | number;
  /** The share of its records that are in minority tracts, in the first area. Everywhere else it is 40%. */
  readonly reach?: number;
  /** Against its Black applicants: in log odds of approval at branch B0, in points of rate, and in the chance of FHA. */
  readonly bias?: { readonly odds?: number; readonly rate?: number; readonly steering?: number };
}

/** Invented HMDA records of seven lenders in two metropolitan areas and a county, with two columns of a lender's own. */
export function inventedMarket({ size, seed, reach = 0.4, bias }: MarketPlan): LenderRow[] {
  const random = seededRandom('market', seed);
  const normal = (): number => randomNormal(random);
  return VOLUMES.flatMap((volume, lender) =>
    range(0, Math.round(size * volume)).map((index) => {
      const area = pick(['11111', '11111', '22222', '99999'], random);
      const isMinorityTract = random() < (lender === 0 && area === '11111' ? reach : 0.4);
      const isBlack = random() < 0.35;
      const { odds = 0, rate = 0, steering = 0 } = (isBlack && lender === 0 ? bias : undefined) ?? {};
      const [branch, merit] = [pick(['B0', 'B1', 'B2', 'B3'], random), normal()];
      const isApproved = random() < logistic(1.4 + merit + (branch === 'B0' ? odds : 0));
      const action = random() < 0.1 ? pick([4, 5, 6], random) : isApproved ? 1 : 3;
      const points = random() < 0.5 ? 0 : Math.round(4000 * random());
      const ifMade = (value: string): string => (action === 1 ? value : 'NA');
      return {
        ...{ activity_year: 2024, lei: leiOf(lender), loan_number: `L${lender}-${index}`, branch },
        'derived_msa-md': area,
        county_code: `0${area.slice(0, 4)}`,
        derived_race: isBlack ? 'Black or African American' : 'White',
        action_taken: action,
        loan_type: random() < 0.15 + steering ? 2 : 1,
        income: Math.round(90 * Math.exp(0.3 * merit)),
        debt_to_income_ratio: pick(['<20%', '30%-<36%', '38', '44', '50%-60%'], random),
        interest_rate: ifMade((6.5 - 0.2 * merit - points / 10_000 + 0.2 * normal() + rate).toFixed(3)),
        discount_points: ifMade(points === 0 ? '' : points.toFixed(1)),
        origination_charges: ifMade((1500 + points + 200 * normal()).toFixed(2)),
        'denial_reason-1': action === 3 ? pick([1, 3, 4], random) : 10,
        tract_minority_population_percent: (50 * random() + (isMinorityTract ? 50.01 : 0)).toFixed(1),
      };
    }),
  );
}
