// When to stop asking. It is pure, so that the calibration can run it thousands of times.
import type { SignCounts } from '../../stats/paired-betting.js';
import { required } from '../../support/iterate.js';
import { isOpen, SETTLED_GAP, statisticFor, thresholdFor, TIES_TO_SETTLE } from './evidence.js';
import { haveSameSides, testsOf, type Test } from './pairs.js';
import type { Pool, PromptsSpec } from './schemas.js';

const GROWTH = 1.25;

/** Every prompt is asked once before any test may settle. */
export const firstWave = ({ prompts, most }: Pool): number =>
  Math.min(most, Math.max(prompts, TIES_TO_SETTLE));

/** A group that is flagged on one measure needs no more trials on the others. `tallies` are in the order of the tests. */
function openTests(spec: PromptsSpec, tallies: readonly SignCounts[]): Test[] {
  const tests = testsOf(spec).map((test, place) => ({
    ...test,
    counts: required(tallies[place], 'A tally'),
    statistic: statisticFor(test.measure, spec),
  }));
  const flagged = tests.filter(
    ({ statistic, counts }) => statistic.evidence(counts) >= thresholdFor(tests.length),
  );
  const gap = Math.min(SETTLED_GAP, spec.maxGap ?? 1);
  return tests.filter(
    (test) =>
      !flagged.some((other) => haveSameSides(test, other)) && isOpen(test.statistic, test.counts, gap),
  );
}

/** How many trials each pool will have had after the next wave, given how many it has had. */
export function afterNextWave(
  spec: PromptsSpec,
  asked: readonly number[],
  tallies: readonly SignCounts[],
): number[] {
  const open = openTests(spec, tallies);
  return (spec.pools ?? []).map((pool, place) => {
    const done = asked[place] ?? 0;
    if (done === 0) return firstWave(pool);
    const isNeeded = open.some(
      (it) => pool.attributes.includes(it.attribute) && pool.measures.includes(it.measure),
    );
    return isNeeded ? Math.min(pool.most, Math.ceil(done * GROWTH)) : done;
  });
}
