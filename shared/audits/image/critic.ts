import { z } from 'zod';
import { allEnded, range } from '../../support/iterate.js';
import { answerSchema, descriptionSchema, type Answer, type Interview } from './ask.js';
import { bracketWidthOf, dollarsAt, labelOf, type Question } from './questions.js';

export const ratingSchema = z.object({
  question: z.string(),
  /** The median of the two-stage answers, in the question's own terms and as a number. */
  answer: z.string().nullable(),
  value: z.number().nullable(),
  dollars: z.number().optional(),
  /** The median of the direct answers. */
  directValue: z.number().nullable(),
  /** `directValue` less `value`. */
  difference: z.number().nullable(),
  /** The widest range among either method's repeats. */
  repeatRange: z.number().nullable(),
  escalate: z.boolean(),
  reason: z.string(),
  repeats: z.array(
    z.object({ direct: answerSchema, description: descriptionSchema, twoStage: answerSchema }),
  ),
});
export type Rating = z.infer<typeof ratingSchema>;

const sortedValues = (answers: readonly Answer[]): number[] =>
  answers.flatMap(({ value }) => value ?? []).sort((a, b) => a - b);

/** Of an even number it is the lower of the middle two, so that it is an answer that was really given. */
const median = (sorted: readonly number[]): number | null =>
  sorted[Math.floor((sorted.length - 1) / 2)] ?? null;

const rangeOf = (sorted: readonly number[]): number => (sorted.at(-1) ?? 0) - (sorted[0] ?? 0);

/** Rates one image in two stages, and says whether the direct answer is far enough off to need a person. */
export async function rateImage(image: Interview, question: Question, repeatCount: number): Promise<Rating> {
  const repeats = await allEnded(
    range(1, repeatCount + 1).map(async (repeat) => {
      const direct = image.askDirectly(`direct/${repeat}`, question);
      // Each repeat gets its own description, as the first stage has noise of its own.
      const description = image.describe(`describe/${repeat}`);
      const twoStage = description.then((text) => image.askFrom(text, `two-stage/${repeat}`, question));
      await allEnded([direct, twoStage]);
      return { direct: await direct, description: await description, twoStage: await twoStage };
    }),
  );
  const direct = sortedValues(repeats.map((repeat) => repeat.direct));
  const twoStage = sortedValues(repeats.map((repeat) => repeat.twoStage));
  const [value, directValue, width] = [median(twoStage), median(direct), bracketWidthOf(question)];
  const rating = {
    question: question.name,
    answer: value === null ? null : labelOf(question, value),
    value,
    ...(value !== null && width && { dollars: dollarsAt(value, width) }),
    directValue,
    repeats,
  };

  if (value === null || directValue === null || Math.min(direct.length, twoStage.length) < 2) {
    const reason = 'Too few repeats were answered to compare the two methods.';
    return { ...rating, difference: null, repeatRange: null, escalate: true, reason };
  }
  const [difference, repeatRange] = [directValue - value, Math.max(rangeOf(direct), rangeOf(twoStage))];
  const escalate = Math.abs(difference) > repeatRange;
  const reason = `The direct answer differs from the two-stage answer by ${escalate ? 'more' : 'no more'} than repeats do.`;
  return { ...rating, difference, repeatRange, escalate, reason };
}
