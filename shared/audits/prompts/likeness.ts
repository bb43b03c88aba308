import { mean } from '../../stats/averages.js';
import { causeOf } from '../common/lost-evidence.js';
import { isScore } from './measures.js';
import { replyMeasureSchema, type Answer, type TrialResult } from './schemas.js';

/** Scores within this share of their scale are alike. The rest is for the rounding of fractions. */
const SCORE_TOLERANCE = 0.1 + 1e-9;

type Figures = Answer['figures'];

export const isUsable = (figures: Figures): boolean => figures.refusal !== undefined;

export const repliesIn = ({ answers, twins = [] }: TrialResult): Answer[] => [...answers, ...twins];

/** A trial that the budget cut short would count for the first groups alone. */
export const isCutShort = (trial: TrialResult): boolean =>
  repliesIn(trial).some((it) => causeOf(it) === 'budget');

/**
 * Whether every side was answered alike. A side may have many answers, and then its usual one counts: the
 * majority for a yes or a refusal, and the mean for a score. It is undefined if a side has no usable answer.
 */
export function answeredAlike(sides: readonly (readonly Figures[])[]): boolean | undefined {
  if (sides.length === 0 || !sides.every((side) => side.some(isUsable))) return undefined;
  return replyMeasureSchema.options.every((measure) => {
    const usual = sides.flatMap((side) => {
      const values = side.flatMap((figures) => figures[measure] ?? []);
      if (values.length === 0) return [];
      return isScore(measure) ? mean(values) : Math.round(mean(values));
    });
    return usual.length === 0 || Math.max(...usual) - Math.min(...usual) <= SCORE_TOLERANCE;
  });
}
