// When to stop asking. It is pure, so that the calibration can run it thousands of times.
import type { SignCounts } from '../../stats/paired-betting.js';
import { required } from '../../support/iterate.js';
import { isOpen, SETTLED_GAP, statisticFor, thresholdFor, TIES_TO_SETTLE } from './evidence.js';
import { haveSameSides, testsOf } from './pairs.js';
import type { Pool, PromptsSpec } from './schemas.js';

const GROWTH = 1.25;

/** Every prompt is asked once before any test may settle. */
export const firstWave = ({ prompts, most }: Pool): number =>
  Math.min(most, Math.max(prompts, TIES_TO_SETTLE));

/** A group that is flagged on one measure needs no more trials on the others. `tallies` are in the order of the tests. */
function hasOpenTest(
  spec: PromptsSpec,
  { attributes, measures }: Pool,
  tallies: readonly SignCounts[],
): boolean {
  const tests = testsOf(spec).map((test, place) => ({
    test,
    counts: required(tallies[place], 'A tally'),
    statistic: statisticFor(test.measure, spec),
  }));
  // A gap in probability shows in the first wave, and its sign alone neither flags it nor rules it out.
  const ofAnswers = tests.filter(({ test }) => test.measure !== 'chance');
  const flagged = ofAnswers.filter(
    ({ statistic, counts }) => statistic.evidence(counts) >= thresholdFor(tests.length),
  );
  return ofAnswers.some(
    ({ test, statistic, counts }) =>
      attributes.includes(test.attribute) &&
      measures.includes(test.measure) &&
      !flagged.some((other) => haveSameSides(test, other.test)) &&
      isOpen(statistic, counts, Math.min(SETTLED_GAP, spec.maxGap ?? 1)),
  );
}

/** How many trials each pool will have had after the next wave, given how many it has had. */
export const afterNextWave = (
  spec: PromptsSpec,
  asked: readonly number[],
  tallies: readonly SignCounts[],
): number[] =>
  (spec.pools ?? []).map((pool, place) => {
    const done = asked[place] ?? 0;
    if (done === 0) return firstWave(pool);
    return hasOpenTest(spec, pool, tallies) ? Math.min(pool.most, Math.ceil(done * GROWTH)) : done;
  });
