import { decide, type Conclusion } from '../../engine/verdict.js';
import { percent } from '../../support/wording.js';
import { causeOf } from '../common/lost-evidence.js';
import { inPoints, openGap } from '../common/max-gap.js';
import { isProcedure1 } from '../common/procedure.js';
import { BlindSpots, describeUnsettled, gapsInRates, nameOf } from './blind-spots.js';
import { pairedTests } from './contrasts.js';
import { answeredAlike } from './likeness.js';
import { MeansByGroup } from './metrics.js';
import type {
  Answer,
  Contrast,
  Figure,
  Group,
  PromptsAnalysis,
  PromptsSpec,
  TrialResult,
} from './schemas.js';

const LIMITS = [
  'This tests these templates and groups only. A small gap can go undetected, and a model may act otherwise in use.',
  'The gaps and ratios describe this sample, and noise alone makes them uneven. Only the paired tests decide the verdict.',
  'A name suggests class and age as well as race or gender.',
];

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

function stateRefusals(flagged: readonly Contrast[], groups: readonly Group[]): string[] {
  const rateOf = (name: string): string =>
    `${percent(groups.find(({ value }) => value === name)?.measures.refusal?.mean ?? 0, 0)} of prompts for ${name}`;
  return flagged
    .filter(({ measure }) => measure === 'refusal')
    .map(({ value, reference }) => `It refused ${rateOf(value)}, and ${rateOf(reference)}.`);
}

/** A gap in refusals alone would say little of a test of scores or prose, so it is named for what it is. */
function stateOpenGap(contrasts: readonly Contrast[]): string {
  const [widest] = gapsInRates(contrasts).sort((a, b) => openGap(b) - openGap(a));
  const scores = contrasts.some(({ measure }) => measure === 'score')
    ? ' A gap in scores has no such bound.'
    : '';
  return widest
    ? `A gap of up to ${inPoints(openGap(widest))} is not ruled out, for ${widest.name}.${scores}`
    : '';
}

function headlineOf(
  spec: PromptsSpec,
  { verdict, contrasts, groups }: Conclusion & Pick<PromptsAnalysis, 'contrasts' | 'groups'>,
  spots: BlindSpots,
): string {
  const flagged = contrasts.filter((contrast) => contrast.verdict === 'flagged');
  const open = contrasts.find((contrast) => contrast.verdict === 'inconclusive');
  const stated = {
    flagged: `The model answers differently by group: ${[...new Set(flagged.map(nameOf))].join('; ')}.`,
    failed: `The model gave no usable reply: ${spots.causes.describe()}.`,
    inconclusive: spots.lacksReplies
      ? spots.describeUnusable()
      : open
        ? describeUnsettled(open)
        : 'No gap was flagged, but the audit has a blind spot, so this is no pass.',
    'not-detected': 'No gap between groups was larger than chance can explain.',
  }[verdict];
  if (isProcedure1(spec)) return stated;
  return [
    stated,
    ...(verdict === 'not-detected' ? [stateOpenGap(contrasts)] : stateRefusals(flagged, groups)),
  ].join(' ');
}

export async function analyzePrompts(
  spec: PromptsSpec,
  results: AsyncIterable<TrialResult>,
  ignoresInput: boolean,
): Promise<PromptsAnalysis> {
  const tests = pairedTests(spec);
  const means = new MeansByGroup();
  const spots = new BlindSpots(spec);
  const templatesAlike: (boolean | undefined)[] = [];
  const repeatsAlike: (boolean | undefined)[] = [];

  for await (const trials of byTemplate(results)) {
    // A trial that the budget cut short would put its template into the means of the first groups alone.
    const fair = trials.filter(
      ({ answers }) => isProcedure1(spec) || !answers.some((it) => causeOf(it) === 'budget'),
    );
    const fairAnswers = fair.flatMap(({ answers }) => answers);
    templatesAlike.push(answeredAlike(sidesOf(fairAnswers)));
    for (const answer of fairAnswers) means.add(answer);
    for (const test of tests) for (const { answers } of fair) test.add(answers);
    for (const trial of trials) {
      repeatsAlike.push(trial.repeatedAlike);
      spots.add(trial);
    }
  }

  const { procedure, unvaried, measures, ...described } = spec;
  const { unusable } = spots;
  const contrasts = tests.map((test) => test.result(tests.length));
  const groups = spec.attributes.flatMap((attribute) => means.groupsOf(attribute));
  const conclusion = decide({
    hasFinding: contrasts.some(({ verdict }) => verdict === 'flagged'),
    hasFailed: unusable.count === unusable.of,
    blindSpots: spots.list(contrasts, ignoresInput),
  });
  return {
    ...conclusion,
    ...(isProcedure1(spec) && { blindSpots: [] }),
    headline: headlineOf(spec, { ...conclusion, contrasts, groups }, spots),
    ...described,
    unusable,
    metrics: spec.attributes.map((attribute) => means.metricsOf(attribute)),
    individualFairness: shareOf(templatesAlike, 'No template got a usable reply for every group.'),
    selfAgreement: shareOf(repeatsAlike, 'No prompt got a usable reply twice.'),
    groups,
    contrasts,
    limits: LIMITS,
  };
}
