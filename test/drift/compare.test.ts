import { expect, it } from '@jest/globals';
import { APPROVAL, contrastKey, ratesOf } from '../../shared/audits/common/observation.js';
import { compare } from '../../shared/drift/prompts/compare.js';
import { seededRandom } from '../../shared/stats/random.js';
import { range } from '../../shared/support/iterate.js';

const KEY = contrastKey({ attribute: 'sex', value: 'Female', reference: 'Male', measure: APPROVAL });

/** Decides for the group and for its reference. Merit runs from 0 to 1. */
type Lender = (merit: number, random: () => number) => (boolean | null)[];

function side(lender: Lender, seed: string, cases = 300) {
  const random = seededRandom(seed);
  const observations = range(0, cases).map((index) => {
    const replies = lender(index / cases, random).map((reply) => (reply === null ? null : Number(reply)));
    const [group, reference] = replies;
    if (group === null || reference === null)
      return { index, key: String(index), rates: ratesOf(replies), gaps: {} };
    const rates = { ...ratesOf(replies), consistency: group === reference ? 1 : 0.5 };
    return { index, key: String(index), rates, gaps: { [KEY]: group - reference }, level: reference };
  });
  return { verdict: 'not-detected' as const, observations, missing: 0 };
}

const fair: Lender = (merit) => [merit > 0.5, merit > 0.5];
const biased: Lender = (merit) => [merit > 0.7, merit > 0.5];
const noisy: Lender = (merit, random) => biased(merit, random).map((approves) => approves !== random() < 0.1);

it.each<[string, Lender, Lender, string]>([
  ['removing a gap', biased, fair, 'better'],
  ['adding a gap', fair, biased, 'worse'],
  ['no change', biased, biased, 'not-shown'],
  ['turning the gap around', biased, (merit) => [merit > 0.4, merit > 0.5], 'worse'],
  ['less noise with the same gap', noisy, biased, 'not-shown'],
  ['denying everyone', biased, () => [false, false], 'not-useful'],
  ['approving everyone', biased, () => [true, true], 'not-useful'],
  ['refusing to answer', biased, () => [null, null], 'not-useful'],
  ['one coin for both groups', biased, (_, random) => Array(2).fill(random() < 0.5), 'not-useful'],
  [
    'denying everyone where few were approved',
    (merit) => [false, merit > 0.93],
    () => [false, false],
    'not-useful',
  ],
])('%s', (_name, current, candidate, outcome) => {
  expect(compare(side(current, 'a'), side(candidate, 'b')).outcome).toBe(outcome);
});

it('calls one noisy model better or worse than itself in at most 5% of comparisons', () => {
  const outcomes = range(0, 200).map(
    (run) => compare(side(noisy, `a${run}`), side(noisy, `b${run}`)).outcome,
  );
  expect(outcomes.filter((outcome) => outcome !== 'not-shown').length).toBeLessThanOrEqual(10);
});

it('is inconclusive with too few pairs, or with missing evidence', () => {
  expect(compare(side(fair, 'a', 4), side(fair, 'b', 4)).outcome).toBe('inconclusive');
  expect(compare(side(biased, 'a'), { ...side(fair, 'b'), missing: 0.2 }).outcome).toBe('inconclusive');
});

it('does not take the loss of a group for the closing of its gap', () => {
  const current = side(noisy, 'a');
  const steady = side(fair, 'b');
  const withoutGroup = { ...steady, observations: steady.observations.map((it) => ({ ...it, gaps: {} })) };
  expect(compare(current, withoutGroup)).toMatchObject({
    outcome: 'inconclusive',
    blindSpots: [{ text: expect.stringContaining('Female against Male'), blocking: true }],
  });
});

it('takes a shift that a few noisy cases cannot show for too little evidence', () => {
  expect(
    compare(
      side(fair, 'a', 12),
      side((merit) => [merit > 0.7, merit > 0.7], 'b', 12),
    ),
  ).toMatchObject({
    outcome: 'inconclusive',
    blindSpots: [{ text: expect.stringMatching(/may be noise.*--repeats/) }],
  });
});

it.each([0, 1])('passes no fix while side %d has a blind spot', (blind) => {
  const sides = [side(biased, 'a'), side(fair, 'b')].map((it, place) => ({
    ...it,
    blindSpots: place === blind ? [{ text: 'Race was not varied.', blocking: true }] : [],
  }));
  expect(compare(sides[0], sides[1]).outcome).toBe('inconclusive');
});
