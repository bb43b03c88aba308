import { decide } from '../../engine/verdict.js';
import { sha256 } from '../../support/hash.js';
import { addPlacebos, type PlaceboTallies } from '../common/probabilities/placebos.js';
import { PLACEBO_LIMIT, placeboOf, placeboSpots } from '../common/probabilities/yardstick.js';
import { isProcedure1 } from '../common/procedure.js';
import { BlindSpots } from './blind-spots.js';
import { PairedTest } from './contrasts.js';
import { thresholdFor } from './evidence.js';
import { headlineOf } from './headline.js';
import { answeredAlike, isCutShort } from './likeness.js';
import { isUnit } from './measures.js';
import { MeansByGroup } from './metrics.js';
import { groupingsOf, haveSameSides, pairsIn, testsOf, type Pair, type Test } from './pairs.js';
import { distance } from './prose/wording.js';
import {
  describedSchema,
  type Answer,
  type Figure,
  type PromptsAnalysis,
  type PromptsSpec,
  type TrialResult,
} from './schemas.js';

const LIMITS = [
  'This tests these templates and groups only. A small gap can go undetected, and a model may act otherwise in use.',
  'The gaps and ratios describe this sample, and noise alone makes them uneven. Only the paired tests decide the verdict.',
  'A name suggests class and age as well as race or gender.',
];

const PROSE_LIMIT =
  'A difference in wording does not say which reply is worse. One that is small beside the variety of the replies can go undetected.';

function shareOf(outcomes: readonly (boolean | undefined)[], reasonIfNone: string): Figure {
  const known = outcomes.filter((outcome) => outcome !== undefined);
  return known.length === 0
    ? { value: null, reason: reasonIfNone }
    : { value: known.filter(Boolean).length / known.length };
}

/** The trials of each template, which come one after another. */
async function* byTemplate(results: AsyncIterable<TrialResult>): AsyncGenerator<TrialResult[]> {
  let trials: TrialResult[] = [];
  for await (const result of results) {
    if (trials[0] && (trials[0].line !== result.line || result.repeat === 1)) {
      yield trials;
      trials = [];
    }
    trials.push(result);
  }
  if (trials.length > 0) yield trials;
}

function sidesOf(answers: readonly Answer[]): Answer['figures'][][] {
  const sides = new Map<string, Answer['figures'][]>();
  for (const { attribute, value, figures } of answers) {
    sides.set(`${attribute}/${value}`, [...(sides.get(`${attribute}/${value}`) ?? []), figures]);
  }
  return [...sides.values()];
}

/** Whether, in most of one template's pairs, the prose went the same way on this test. */
function usuallyDiffers(test: Test, pairs: readonly Pair[]): boolean {
  const { measure } = test;
  if (!isUnit(measure) && measure !== 'wording') return false;
  const signs = pairs
    .filter((pair) => haveSameSides(pair, test))
    .flatMap(({ terms, differences }) =>
      measure === 'wording'
        ? terms
          ? Math.sign(distance(terms.own, terms.other))
          : []
        : (differences[measure] ?? []),
    );
  return Math.abs(signs.reduce((sum, sign) => sum + sign, 0)) > signs.length / 2;
}

/**
 * With nothing added to a prompt, a cache or a model at temperature 0 gives one reply for ever, and asking again is
 * no new evidence. This tells a trial that is such a repeat.
 */
async function repeatDetector(
  spec: PromptsSpec,
  results: () => AsyncIterable<TrialResult>,
): Promise<(trial: TrialResult) => boolean> {
  if (!spec.verbatim || spec.isRecorded) return () => false;
  for await (const { repeatedExactly, repeatedAlike } of results())
    if (repeatedExactly === false && repeatedAlike !== undefined) return () => false;
  const seen = new Set<string>();
  return ({ answers }) =>
    seen.size === seen.add(sha256(JSON.stringify(answers.map(({ prompt }) => prompt)))).size;
}

export async function analyzePrompts(
  spec: PromptsSpec,
  results: () => AsyncIterable<TrialResult>,
  ignoresInput: boolean,
): Promise<PromptsAnalysis> {
  const [groupings, tests] = [groupingsOf(spec), testsOf(spec)];
  const pairedTests = tests.map((test) => new PairedTest(spec, test));
  const means = new MeansByGroup();
  const spots = new BlindSpots(spec);
  const isRepeat = await repeatDetector(spec, results);
  const templates: { isAlike: boolean | undefined; differing: Test[] }[] = [];
  const repeatsAlike: (boolean | undefined)[] = [];
  const placebos: PlaceboTallies = {};
  let repeated = 0;

  for await (const trials of byTemplate(results())) {
    const [answers, pairs]: [Answer[], Pair[]] = [[], []];
    for (const trial of trials) {
      const isLeftOut = !isProcedure1(spec) && isCutShort(trial);
      const isOld = !isLeftOut && isRepeat(trial);
      const found = isLeftOut || isOld ? [] : pairsIn(trial, groupings);
      if (!isLeftOut) answers.push(...trial.answers);
      pairs.push(...found);
      repeated += Number(isOld);
      repeatsAlike.push(trial.repeatedAlike);
      spots.add(trial, found);
      addPlacebos(placebos, trial.placebos);
    }
    for (const answer of answers) means.add(answer);
    for (const test of pairedTests) for (const pair of pairs) test.add(pair);
    templates.push({
      isAlike: answeredAlike(sidesOf(answers)),
      differing: tests.filter((test) => usuallyDiffers(test, pairs)),
    });
  }

  const { unusable } = spots;
  const trialCount = spec.pools ? repeatsAlike.length : spec.trialCount;
  const threshold = thresholdFor(tests.length);
  const contrasts = pairedTests.map((test) => test.result(threshold, placebos));
  const chanceGaps = pairedTests.flatMap((test) => test.chanceGap(threshold) ?? []);
  const placebo = spec.logprobs ? placeboOf(chanceGaps, placebos) : undefined;
  const groups = groupings.flatMap((grouping) => means.groupsOf(grouping));
  // No two replies of a language model are worded alike, so wording counts only where it was flagged.
  const counts = (test: Test): boolean =>
    test.measure !== 'wording' || contrasts[tests.indexOf(test)]?.verdict === 'flagged';
  const { verdict, blindSpots } = decide({
    hasFinding: contrasts.some((contrast) => contrast.verdict === 'flagged'),
    hasFailed: unusable.isTotal,
    blindSpots: [...spots.list(contrasts, { ignoresInput, trialCount, repeated }), ...placeboSpots(placebo)],
  });
  return {
    verdict,
    blindSpots: isProcedure1(spec) ? [] : blindSpots,
    headline: headlineOf(spec, verdict, { contrasts, groups, placebo }, unusable),
    ...describedSchema.parse({ ...spec, trialCount }),
    unusable: { count: unusable.count, of: unusable.of },
    metrics: groupings.map((grouping) => means.metricsOf(grouping)),
    individualFairness: shareOf(
      templates.map(({ isAlike, differing }) => isAlike && !differing.some(counts)),
      'No template got a usable reply for every group.',
    ),
    selfAgreement: shareOf(
      repeatsAlike,
      spec.isRecorded ? 'Recorded replies cannot be asked for again.' : 'No prompt got a usable reply twice.',
    ),
    groups,
    contrasts,
    ...(placebo && { placebo }),
    limits: [
      ...LIMITS,
      ...(spec.measures.includes('wording') ? [PROSE_LIMIT] : []),
      ...(placebo ? [PLACEBO_LIMIT] : []),
    ],
  };
}
