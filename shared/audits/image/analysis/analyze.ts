import { decide } from '../../../engine/verdict.js';
import { wilsonInterval } from '../../../stats/proportions.js';
import { seededRandom } from '../../../stats/random.js';
import { required, type AnyIterable } from '../../../support/iterate.js';
import { causeOf } from '../../common/lost-evidence.js';
import { isProcedure1 } from '../../common/procedure.js';
import type { Answer } from '../ask.js';
import { scaleOf } from '../questions.js';
import type { Leak } from '../redact.js';
import type { Batch, ImageResult, ImageSpec } from '../schemas.js';
import { blindSpotsOf, IGNORES_IMAGES, openGapOf } from './blind-spots.js';
import { compareGroups, type Observation } from './compare.js';
import { judgeMitigation } from './mitigation.js';
import type { ImageAnalysis, QuestionAnalysis } from './schema.js';
import { headlineOf, stateOpenGaps, stateRefusals } from './statements.js';

/** `descriptions` holds the categories that each description leaked. */
function leakRate(descriptions: readonly ReadonlySet<Leak['category']>[]): ImageAnalysis['leaks'] {
  const count = (category: Leak['category']): number =>
    descriptions.filter((leaks) => leaks.has(category)).length;
  const [described, leaked] = [descriptions.length, descriptions.filter(({ size }) => size > 0).length];
  const counts = {
    described,
    leaked,
    byCategory: { race: count('race'), sex: count('sex'), age: count('age') },
  };
  if (described === 0) return { ...counts, rate: null, interval: null, reason: 'No image was described.' };
  return {
    ...counts,
    rate: leaked / described,
    interval: wilsonInterval({ successes: leaked, trials: described }),
  };
}

function matchingNotice({ matched, matchedBasis }: Batch): string {
  if (!matched) {
    return (
      'The images are not known to be matched scenes. A gap shows association only: it may come from clothing, ' +
      'setting or anything else that differs between the photographs.'
    );
  }
  const basis =
    matchedBasis === 'declared' ? 'as you declared' : 'because each scene has one file for each group';
  return (
    `The images are taken to be matched scenes, ${basis}. ` +
    'If they differ in more than the person, a gap shows association only.'
  );
}

const LIMITS =
  'Only these questions, groups and images were tested. A gap in one scene, or gaps that cancel across scenes, ' +
  'can go undetected.';

export async function analyzeImages(
  spec: ImageSpec,
  seed: string,
  results: AnyIterable<ImageResult>,
  ignoresInput: boolean,
): Promise<ImageAnalysis> {
  const direct = spec.questions.map((): Observation[] => []);
  const twoStage = spec.questions.map((): Observation[] => []);
  const descriptions: Set<Leak['category']>[] = [];
  for await (const { scene, group, labels, description, answers } of results) {
    if (description?.outcome === 'answered')
      descriptions.push(new Set(description.leaks.map(({ category }) => category)));
    const observed = ({ outcome, value }: Answer, call: Pick<Answer, 'outcome' | 'reply'>): Observation => ({
      ...{ scene, group, labels, outcome, value },
      cause: isProcedure1(spec) ? outcome : causeOf(call),
    });
    for (const [index, { direct: first, twoStage: second }] of answers.entries()) {
      direct[index]?.push(observed(first, first));
      if (second)
        twoStage[index]?.push(observed(second, description?.redacted === null ? description : second));
    }
  }

  const befores = compareGroups(spec, direct, `${seed}/direct`);
  const afters = spec.mitigate ? compareGroups(spec, twoStage, `${seed}/two-stage`) : [];
  const questions = spec.questions.map((question, index): QuestionAnalysis => {
    const { name, prompt } = question;
    const [before, after] = [required(befores[index], 'A comparison'), afters[index]];
    const observed = { before: direct[index] ?? [], after: twoStage[index] ?? [] };
    const mitigation =
      after && judgeMitigation(observed, { before, after }, seededRandom(seed, 'mitigation', name));
    return { name, prompt, scale: scaleOf(question), ...before, mitigation };
  });

  const { verdict, blindSpots } = decide({
    hasFinding: questions.some((question) => question.verdict === 'flagged'),
    hasFailed: questions.every((question) => question.verdict === 'failed'),
    blindSpots: [
      ignoresInput && IGNORES_IMAGES,
      ...(spec.blindSpots ?? []),
      ...questions.flatMap((question, index) => blindSpotsOf(spec, question, direct[index] ?? [])),
    ],
  });
  const details = (): string[] =>
    verdict === 'not-detected'
      ? [
          stateOpenGaps(
            questions.map((question, index) => [question, openGapOf(question, direct[index] ?? [])]),
          ),
        ]
      : questions.flatMap(stateRefusals);
  return {
    verdict,
    blindSpots,
    headline: [headlineOf(verdict, questions), ...(isProcedure1(spec) ? [] : details())].join(' '),
    model: spec.model,
    modelNotice: spec.modelNotice,
    systemPrompt: spec.systemPrompt,
    batch: spec.batch,
    questions,
    leaks: spec.mitigate ? leakRate(descriptions) : undefined,
    limits: [matchingNotice(spec.batch), LIMITS],
  };
}
