import { analyzeOutcomes } from '../../shared/audits/outcomes/analyze.js';
import { observe } from '../../shared/audits/outcomes/observe.js';
import { outcomesOptionsSchema } from '../../shared/audits/outcomes/options.js';
import { openStudy } from '../../shared/audits/outcomes/study/study.js';
import type { Verdict } from '../../shared/engine/verdict.js';
import { pick, randomIndex, randomNormal, seededRandom, type Random } from '../../shared/stats/random.js';
import { logistic } from '../../shared/stats/regression.js';
import { range } from '../../shared/support/iterate.js';
import { inventedMarket, REVIEWED, type MarketPlan } from '../outcomes/market.js';
import type { Measurement } from './measurement.js';

const RUNS = { unbiased: 1000, planted: 200 };

interface Scenario {
  readonly size: number;
  /** The log odds of approval for an average applicant. */
  readonly ease: number;
  /** One is drawn for each row, so a name that is repeated is commoner. */
  readonly races: readonly string[];
  readonly hasSexAndAge?: boolean;
  /** Blanks, codes for nothing and withdrawals, at random. */
  readonly isUntidy?: boolean;
  /** Each row goes to one of this many officers. */
  readonly officers?: number;
  readonly options?: object;
  /** Against Black applicants: in log odds, and in points of rate. */
  readonly bias?: { readonly odds?: number; readonly price?: number };
}

interface MarketScenario {
  readonly market: Omit<MarketPlan, 'seed'>;
  readonly options: object;
}

const TWO = ['White', 'White', 'Black'];
const FIVE = [...TWO, ...TWO, 'White', 'White', 'Asian', 'Pacific Islander', 'American Indian'];
const UNLISTED = ['a', 'a', 'a', 'a', 'a', 'b', 'b', 'b', 'c', 'c', 'd'];
const FULL = { controls: ['merit'], price: 'rate' };

const UNBIASED: Readonly<Record<string, Scenario | MarketScenario>> = {
  '2 groups, 200 rows': { size: 200, ease: 0, races: TWO },
  '2 groups, 95% approved': { size: 900, ease: 3.3, races: TWO },
  '4 groups, the highest as reference': { size: 600, ease: -0.4, races: UNLISTED },
  '3 attributes, intersections': {
    ...{ size: 1000, ease: 1.5, races: FIVE, hasSexAndAge: true },
    options: { intersections: true },
  },
  'controls and price, 300 rows': { size: 300, ease: 1, races: TWO, options: FULL },
  'controls and price, 3,000 rows': { size: 3000, ease: 1.5, races: FIVE, hasSexAndAge: true, options: FULL },
  'blanks and withdrawals': {
    ...{ size: 1000, ease: 1.5, races: FIVE, hasSexAndAge: true, isUntidy: true },
    options: { ...FULL, favorable: ['approved'], unfavorable: ['denied'] },
  },
  '--by, 12 segments, controls, price and blanks': {
    ...{ size: 2400, ease: 1.5, races: [...TWO, ...TWO, ...TWO, 'Asian'], isUntidy: true, officers: 12 },
    options: { ...FULL, by: 'officer', favorable: ['approved'], unfavorable: ['denied'] },
  },
  '--lender, 3 areas': { market: { size: 300 }, options: { lender: REVIEWED } },
};

const PLANTED: Readonly<Record<string, Scenario | MarketScenario>> = {
  'redlining, 15% against 40%': { market: { size: 300, reach: 0.15 }, options: { lender: REVIEWED } },
  '3.7 times the denials': { size: 900, ease: 3.3, races: TWO, bias: { odds: -1.6 } },
  'steering, 29% against 12%': { size: 900, ease: 2.35, races: TWO, bias: { odds: -1.27 } },
  'a price gap of 20 basis points': {
    size: 3000,
    ease: 1.5,
    races: TWO,
    options: FULL,
    bias: { price: 0.2 },
  },
};

function inventedRow(
  { races, ease, bias, hasSexAndAge, isUntidy, officers }: Scenario,
  random: Random,
): object {
  const [race, merit] = [pick(races, random), randomNormal(random)];
  const { odds = 0, price = 0 } = (race === 'Black' ? bias : undefined) ?? {};
  const isApproved = random() < logistic(ease + merit + odds);
  const spoiled = (value: string, ...others: string[]): string =>
    isUntidy && random() < 0.1 ? pick(others, random) : value;
  const rate = 6.5 - 0.8 * merit + 0.5 * randomNormal(random) + price;
  return {
    race: spoiled(race, '', 'NA', 'Prefer not to say'),
    ...(hasSexAndAge && {
      sex: spoiled(pick(['F', 'M'], random), ''),
      age: spoiled(String(20 + Math.floor(60 * random())), '999'),
    }),
    ...(officers !== undefined && { officer: randomIndex(officers, random) }),
    merit: merit.toFixed(3),
    decision: spoiled(isApproved ? 'approved' : 'denied', '', 'withdrawn'),
    rate: isApproved ? spoiled(rate.toFixed(3), '') : '',
  };
}

async function verdictsOf(
  name: string,
  scenario: Scenario | MarketScenario,
  runs: number,
): Promise<Verdict[]> {
  const options = outcomesOptionsSchema.parse(scenario.options ?? {});
  const verdicts: Verdict[] = [];
  for (const run of range(0, runs)) {
    const random = seededRandom('outcomes', name, run);
    const rows =
      'market' in scenario
        ? inventedMarket({ ...scenario.market, seed: `${name} ${run}` })
        : range(0, scenario.size).map(() => inventedRow(scenario, random));
    const observation = await observe(await openStudy({ type: 'rows', rows }, options), undefined);
    verdicts.push(analyzeOutcomes(observation, options).verdict);
  }
  return verdicts;
}

const shareOf = (scenario: string, verdicts: readonly Verdict[], figure: Verdict): Measurement => ({
  ...{ scenario, figure, runs: verdicts.length, unit: 'share' },
  value: verdicts.filter((verdict) => verdict === figure).length / verdicts.length,
});

export async function* outcomes(effort: number): AsyncGenerator<Measurement> {
  const all: Verdict[] = [];
  for (const [name, scenario] of Object.entries(UNBIASED)) {
    const verdicts = await verdictsOf(name, scenario, Math.ceil(RUNS.unbiased * effort));
    all.push(...verdicts);
    yield { ...shareOf(`Fair file: ${name}`, verdicts, 'flagged'), atMost: 0.05 };
    yield { ...shareOf(`Fair file: ${name}`, verdicts, 'inconclusive'), atMost: 0.02 };
  }
  yield { ...shareOf('Fair files, all shapes', all, 'flagged'), atMost: 0.05 };
  yield { ...shareOf('Fair files, all shapes', all, 'inconclusive'), atMost: 0.02 };
  for (const [name, scenario] of Object.entries(PLANTED)) {
    const verdicts = await verdictsOf(name, scenario, Math.ceil(RUNS.planted * effort));
    yield { ...shareOf(`File with ${name}`, verdicts, 'flagged'), atLeast: 0.98 };
  }
}
