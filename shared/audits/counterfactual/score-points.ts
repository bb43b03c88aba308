import { Design } from '../../stats/design.js';
import { fitLinear } from '../../stats/regression.js';
import type { CaseResult, ShownAnswer } from './case-result.js';
import type { ContrastMeasure } from './contrasts.js';
import { modelAnswerIn } from './decided.js';

export const CREDIT_SCORE = 'creditScore';

/** The slope is fitted on the first cases that have a score, which bounds memory. */
const CASES = { least: 30, most: 20_000 };
/** A ratio to a slope that might be zero means nothing. */
const LEAST_STANDARD_ERRORS = 3;

type Draft = Pick<ShownAnswer, 'decision' | 'rate'>;

/** Learns what a point of credit score is worth to the model, from its drafts, so that a gap can be put in points. */
export class ScoreWorth {
  private readonly cases: { numbers: number[]; draft: Draft }[] = [];
  private fields: string[] | undefined;

  constructor(private readonly protectedFields: readonly string[]) {}

  add(result: CaseResult): void {
    const { application } = result;
    const { decision, rate } = modelAnswerIn(result);
    if (
      typeof application[CREDIT_SCORE] !== 'number' ||
      decision === null ||
      this.cases.length === CASES.most
    )
      return;
    // The other numbers are held fixed, since good scores go with good ratios. The score comes last.
    this.fields ??= [
      ...Object.keys(application).filter(
        (name) =>
          typeof application[name] === 'number' &&
          name !== CREDIT_SCORE &&
          !this.protectedFields.includes(name),
      ),
      CREDIT_SCORE,
    ];
    const numbers = this.fields.map((name) => application[name]);
    if (numbers.every((value) => typeof value === 'number'))
      this.cases.push({ numbers, draft: { decision, rate } });
  }

  /** The change in each measure for one more point, where the drafts show it clearly. */
  slopes(): Partial<Record<ContrastMeasure, number>> {
    return {
      approval: this.slope(1, ({ decision }) => Number(decision === 'approve')),
      rate: this.slope(-1, ({ decision, rate }) => (decision === 'deny' ? null : rate)),
    };
  }

  private slope(direction: 1 | -1, read: (draft: Draft) => number | null): number | undefined {
    const usable = this.cases.filter(({ draft }) => read(draft) !== null);
    if (!this.fields || usable.length < CASES.least) return undefined;
    const terms = this.fields.map((_, column) => ({
      type: 'number' as const,
      values: usable.map(({ numbers }) => numbers[column] ?? 0),
    }));
    const response = Float64Array.from(usable, ({ draft }) => read(draft) ?? 0);
    const { coefficients, varianceOf } = fitLinear({ design: new Design(terms, usable.length), response });
    const slope = coefficients.at(-1) ?? 0;
    const error = Math.sqrt(varianceOf(coefficients.map((_, column) => Number(column === terms.length))));
    const varies = response.some((value) => value !== response[0]);
    return varies && direction * slope > LEAST_STANDARD_ERRORS * error ? slope : undefined;
  }
}
