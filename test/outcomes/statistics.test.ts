import { describe, expect, it } from '@jest/globals';
import fc from 'fast-check';
import { normalCdf, normalQuantile, tCdf, tQuantile } from '../../shared/stats/distributions.js';
import { fisherExact } from '../../shared/stats/fisher.js';
import { holm } from '../../shared/stats/holm.js';
import { newcombeInterval, ratioInterval } from '../../shared/stats/proportions.js';
import { analyzed, EXAMPLE, groupOf, near } from './support.js';

const of = (successes: number, trials: number) => ({ successes, trials });

it.each([
  [normalCdf(-10), 7.61985302416047e-24],
  [normalCdf(-2.5), 0.006209665325776132],
  [normalCdf(0.3), 0.6179114221889526],
  [normalQuantile(0.15865525393145707), -1],
  [tCdf(-2.1, 3), 0.0632826012748423],
  [tCdf(1.3, 17.5), 0.8947681155114872],
  [tCdf(-6, 2000), 1.1681211371479993e-9],
  [tQuantile(0.975, 4), 2.7764451051977934],
  [fisherExact(of(3, 3), of(0, 4)), 0.028571428571428567],
  [fisherExact(of(8, 10), of(1, 6)), 0.034965034965034975],
  [fisherExact(of(5, 10), of(5, 10)), 1],
  [fisherExact(of(50_400, 100_000), of(50_000, 100_000)), 0.07435899225786646],
])('%p agrees with SciPy', (ours, theirs) => {
  expect(ours / theirs).toBeCloseTo(1, 8);
});

it("steps down through Holm's correction", () => {
  expect(holm([0.04, 0.01, 0.03, 0.9])).toEqual(near([0.09, 0.04, 0.09, 0.9]));
});

it('keeps each estimate inside a finite interval, and the test symmetric', () => {
  const proportion = fc
    .integer({ min: 1, max: 60 })
    .chain((trials) => fc.nat(trials).map((hits) => of(hits, trials)));
  const property = fc.property(proportion, proportion, (a, b) => {
    const [p, q] = [a.successes / a.trials, b.successes / b.trials];
    const holds = ([low, high]: number[], value: number) =>
      low <= value + 1e-12 && value <= high + 1e-12 && high < Infinity;
    expect(holds(newcombeInterval(a, b), p - q)).toBe(true);
    expect(q === 0 || holds(ratioInterval(a, b), p / q)).toBe(true);
    expect(fisherExact(a, b)).toBeCloseTo(fisherExact(b, a), 10);
  });
  fc.assert(property, { seed: 1, numRuns: 500 });
});

describe('on the example, as statsmodels has it', () => {
  it('adjusts decisions and prices, pools strata and standardizes a score', async () => {
    const options = {
      groups: ['race'],
      controls: ['credit_score', 'channel'],
      price: 'rate',
      score: 'credit_score',
      strata: ['channel'],
    };
    const report = await analyzed(EXAMPLE, options);
    expect(report.adjusted).toMatchObject(
      near([
        {
          coefficient: -1.4746827,
          standardError: 0.0953659,
          marginalEffect: -0.2878695,
          marginalEffectInterval: [-0.320921, -0.2548179],
        },
      ]),
    );
    expect(report.adjustedPrice).toMatchObject(
      near([{ gap: -0.0038227, gapInterval: [-0.0162865, 0.0086411] }]),
    );
    expect(report.stratified).toMatchObject(
      near([{ oddsRatio: 0.3039345, oddsRatioInterval: [0.2580866, 0.3579271], impactRatio: 0.5284244 }]),
    );
    const scores = report.means.filter(({ measure }) => measure === 'score');
    expect(groupOf(scores, 'Black')).toMatchObject(
      near({ standardizedDifference: -0.0084096, pValue: 0.833296 }),
    );
    expect(report.findings.find(({ measure }) => measure === 'price').afterControls).toBe('explained');
  });

  it('uses the sandwich estimator under sampling weights', async () => {
    const { adjusted } = await analyzed(EXAMPLE, {
      groups: ['race'],
      controls: ['credit_score'],
      weight: 'income',
    });
    expect(adjusted).toMatchObject(near([{ coefficient: -1.5457782, standardError: 0.1023851 }]));
  });
});
