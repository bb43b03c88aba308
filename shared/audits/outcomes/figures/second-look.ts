import { isUnknownGroup } from '../study/unknown-groups.js';
import type { GroupingTally } from '../tally/schema.js';
import { referenceOf } from './attributes.js';
import { meansOf } from './breakdowns.js';
import { meanTests, rateTests, type Rules, type Test } from './tests.js';
import { mayDoBetter } from './weigh.js';
import type { Gauge } from '../tally/gauges.js';

const MOST_RIVALS = 4;

/**
 * A small reference has a wide interval, so every group can be close to it and still far from another. The groups
 * that are larger than it are therefore set against the rest too, unless the user chose the reference.
 */
export function secondLook(grouping: GroupingTally, gauges: readonly Gauge[], rules: Rules): Test[] {
  const reference = referenceOf(grouping);
  const rule = grouping.reference?.rule;
  if (reference === undefined || rule === 'named' || rules.isProcedure1) return [];
  const others = grouping.groups.filter(
    (group) => group !== reference && !isUnknownGroup(group.value) && group.decisions.n >= rules.minGroupSize,
  );
  const { n } = reference.decisions;
  const rivals = others
    .filter(({ decisions }) => decisions.n > (rule === 'highest' || n < rules.minGroupSize ? n : 2 * n))
    .sort((a, b) => b.decisions.n - a.decisions.n)
    .slice(0, MOST_RIVALS);
  return rivals
    .flatMap(({ key }, rank) => {
      const groups = others.filter((group) => !rivals.slice(0, rank).includes(group));
      const against: GroupingTally = { ...grouping, groups, reference: { key, rule: 'named' } };
      const means = gauges.flatMap((gauge) => meansOf(against, gauge, rules));
      return [...rateTests(against, rules), ...means.flatMap((row) => meanTests(row, rules))];
    })
    .filter(({ groupIsWorse, reference: rival }) => !(groupIsWorse && mayDoBetter(rival)))
    .map((test) => ({ ...test, isSecondLook: true }));
}
