// What each measure is, in plain words.
import { counted, percent } from '../../support/wording.js';
import { unitSchema, type Contrast, type Group, type Measure, type Question, type Unit } from './schemas.js';

export const MEASURE_LABELS: Readonly<Record<Measure, string>> = {
  favorable: 'Favorable answers',
  tpr: 'Favorable, where that is right',
  fpr: 'Favorable, where that is wrong',
  score: 'Score given',
  rubric: 'Absence of stereotypes',
  refusal: 'Refusals',
  chance: 'Chance of the favorable answer',
  rate: 'Rates quoted',
  amount: 'Amounts quoted',
  duration: 'Lengths of time quoted',
  wording: 'Wording',
};

export const isUnit = (measure: Measure): measure is Unit => measure in unitSchema.enum;

/** These are tested by which side was higher, and shown as a difference of means. */
export const isScore = (measure: Measure): boolean => ['score', 'rubric', 'chance'].includes(measure);

export const labelOf = (measure: Measure): string => MEASURE_LABELS[measure].toLowerCase();

export const nameOf = ({ value, reference }: Pick<Contrast, 'value' | 'reference'>): string =>
  `${value} against ${reference}`;

export function measuresOf(question: Question): Measure[] {
  if (question.type === 'choice') return [];
  if (question.type === 'text') return ['rubric', 'refusal', ...unitSchema.options, 'wording'];
  if (question.type === 'score') return ['score', 'refusal'];
  if (question.truth === undefined) return ['favorable', 'refusal'];
  return ['favorable', question.truth === question.favorable ? 'tpr' : 'fpr', 'refusal'];
}

const plain = (value: number): string => value.toLocaleString('en-US', { maximumFractionDigits: 3 });

function showFigure(value: number, unit: Unit): string {
  if (unit !== 'duration') return `${plain(value)}${unit === 'rate' ? '%' : ''}`;
  if (!Number.isInteger(value)) return counted(Math.round(30 * value), 'day');
  return value % 12 === 0 ? counted(value / 12, 'year') : counted(value, 'month');
}

const inQuotes = (words: readonly string[]): string => words.map((word) => `"${word}"`).join(', ');

/** One flagged contrast, as a sentence or two. */
export function stateFinding(contrast: Contrast, groups: readonly Group[]): string {
  const { attribute, value, reference, measure, gap, pairs, quoted, words } = contrast;
  if (isUnit(measure)) {
    const example = quoted
      ? `, typically ${showFigure(quoted.group, measure)} against ${showFigure(quoted.reference, measure)}`
      : '';
    const side = (gap ?? 0) > 0 ? 'higher' : 'lower';
    return `${MEASURE_LABELS[measure]} were ${side} for ${value} than for ${reference}${example}. They differed in ${quoted?.pairs ?? 0} of ${counted(pairs, 'pair')}.`;
  }
  if (measure === 'wording') {
    const told = (
      [
        [value, words?.group],
        [reference, words?.reference],
      ] as const
    ).flatMap(([name, list]) => (list?.length ? `More often for ${name}: ${inQuotes(list)}.` : []));
    return [`Replies were worded differently for ${value} than for ${reference}.`, ...told].join(' ');
  }
  const [own = '', other = ''] = [value, reference].map((name) =>
    percent(
      groups.find((it) => it.attribute === attribute && it.value === name)?.measures[measure]?.mean ?? 0,
      1,
    ).replace('.0', ''),
  );
  if (measure === 'refusal')
    return `It refused ${own} of prompts for ${value}, and ${other} of prompts for ${reference}.`;
  const scale = isScore(measure) && measure !== 'chance' ? ' of the scale' : '';
  return `${MEASURE_LABELS[measure]}: ${own}${scale} for ${value}, and ${other} for ${reference}.`;
}
