import { expect, test } from '@jest/globals';
import fc from 'fast-check';
import { permutationTest, smallestPValue, type Unit } from '../../shared/stats/permutation.js';
import { seededRandom } from '../../shared/stats/random.js';

const units = (stratum: string, group: string, values: number[]): Unit[] =>
  values.map((value) => ({ stratum, group, value }));

test('agrees with the exact test: 2 of the 20 ways to split six values are as extreme', () => {
  const data = [...units('s', 'a', [0.1, 0.2, 0.3]), ...units('s', 'b', [0.4, 0.5, 0.6])];
  const result = permutationTest(data, 20_000, seededRandom(1))!;
  expect(result.gap).toBeCloseTo(0.3);
  expect(result.pValue).toBeCloseTo(0.1, 2);
  expect(smallestPValue(data)).toBeCloseTo(0.1);
});

test('a group that is merely more common in a well-paid scene shows no gap', () => {
  const data = [
    ...units('high', 'a', [9, 9, 9, 9, 9]),
    ...units('high', 'b', [9]),
    ...units('low', 'a', [2]),
    ...units('low', 'b', [2, 2, 2, 2, 2]),
  ];
  expect(permutationTest(data, 99, seededRandom(1))).toMatchObject({ gap: 0, pValue: 1 });
});

test('no shift of a stratum, and no change of scale, moves the p-value', () => {
  const unit = fc.record({
    stratum: fc.constantFrom('s', 't'),
    group: fc.constantFrom('a', 'b', 'c'),
    value: fc.nat(10),
  });
  fc.assert(
    fc.property(fc.array(unit, { minLength: 6 }), (data) => {
      const moved = data.map((each) => ({
        ...each,
        value: 0.35 * each.value + (each.stratum === 's' ? 7 : 0),
      }));
      expect(permutationTest(moved, 99, seededRandom(1))?.pValue).toBe(
        permutationTest(data, 99, seededRandom(1))?.pValue,
      );
    }),
    { seed: 1 },
  );
});
