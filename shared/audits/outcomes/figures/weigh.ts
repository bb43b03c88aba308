import { holm } from '../../../stats/holm.js';
import { isElderlyBand } from '../study/bands.js';
import { CROSS } from '../study/unknown-groups.js';
import type { Rules, Test } from './tests.js';

export const ALPHA = 0.05;

/** Two applicants together are no protected group, and the law lets a creditor favor older applicants. */
const MAY_DO_BETTER = new Set(['joint', '65-74', '>74']);

export const mayDoBetter = (value: string, isProcedure1 = false): boolean =>
  value
    .toLowerCase()
    .split(CROSS)
    .some((part) => MAY_DO_BETTER.has(part) || (!isProcedure1 && isElderlyBand(part)));

export interface Weighed {
  readonly test: Test;
  /** After Holm's correction. */
  readonly pValue: number;
  readonly standing: 'flagged' | 'smaller' | 'chance' | 'tie' | 'allowed';
}

function standingOf(test: Test, pValue: number, isProcedure1: boolean): Weighed['standing'] {
  if (test.isTie) return 'tie';
  if (!test.groupIsWorse && mayDoBetter(test.value, isProcedure1)) return 'allowed';
  if (!(pValue <= ALPHA)) return 'chance';
  return test.pastThreshold ? 'flagged' : 'smaller';
}

/**
 * The report's 5% is split evenly among its `families` of tests: the whole file's, the segments' and redlining's. So
 * hundreds of segments do not drown a gap in the whole file.
 */
export const correctedFor = (families: number, pValues: readonly number[]): number[] =>
  holm(pValues).map((pValue) => Math.min(1, pValue * families));

/** What each test comes to, given its corrected p-value. A second look is kept only where it flags something new. */
export function weigh(
  tests: readonly Test[],
  corrected: readonly number[],
  { isProcedure1 }: Rules,
): Weighed[] {
  const flagged = new Set<string>();
  return tests.flatMap((test, index) => {
    const pValue = corrected[index] ?? 1;
    const standing = standingOf(test, pValue, isProcedure1);
    const subject = JSON.stringify([
      test.attribute,
      test.measure,
      test.column,
      test.groupIsWorse ? test.value : test.reference,
    ]);
    const isNew = standing === 'flagged' && !flagged.has(subject);
    if (isNew) flagged.add(subject);
    return test.isSecondLook && !isNew ? [] : [{ test, pValue, standing }];
  });
}
