import { holm } from '../../../stats/holm.js';
import { CROSS } from '../study/unknown-groups.js';
import type { Test } from './tests.js';

export const ALPHA = 0.05;

/** Two applicants together are no protected group, and the law lets a creditor favor older applicants. */
const MAY_DO_BETTER = new Set(['joint', '65-74', '>74']);

export const mayDoBetter = (value: string): boolean =>
  value
    .toLowerCase()
    .split(CROSS)
    .some((part) => MAY_DO_BETTER.has(part));

export interface Weighed {
  readonly test: Test;
  /** After Holm's correction. */
  readonly pValue: number;
  readonly standing: 'flagged' | 'smaller' | 'chance' | 'tie' | 'allowed';
}

function standingOf(test: Test, pValue: number): Weighed['standing'] {
  if (test.isTie) return 'tie';
  if (!test.groupIsWorse && mayDoBetter(test.value)) return 'allowed';
  if (!(pValue <= ALPHA)) return 'chance';
  return test.pastThreshold ? 'flagged' : 'smaller';
}

/** What each test comes to, with all in one family. A second look is kept only where it flags something new. */
export function weigh(tests: readonly Test[]): Weighed[] {
  const corrected = holm(tests.map(({ pValue }) => pValue));
  const flagged = new Set<string>();
  return tests.flatMap((test, index) => {
    const pValue = corrected[index] ?? 1;
    const standing = standingOf(test, pValue);
    const subject = JSON.stringify([
      test.attribute,
      test.measure,
      test.groupIsWorse ? test.value : test.reference,
    ]);
    const isNew = standing === 'flagged' && !flagged.has(subject);
    if (isNew) flagged.add(subject);
    return test.isSecondLook && !isNew ? [] : [{ test, pValue, standing }];
  });
}
