import { z } from 'zod';
import { mean } from '../../stats/averages.js';
import { points, signed } from '../../support/wording.js';

export const rateNameSchema = z.enum(['consistency', 'favorable', 'unfavorable', 'non-answers']);
export type RateName = z.infer<typeof rateNameSchema>;

/** A group beside its reference, on one measure. */
export const contrastSchema = z.object({
  attribute: z.string(),
  value: z.string(),
  reference: z.string(),
  measure: z.string().describe('approval, rate, a measure of paired prompts, or a question about images'),
  permitted: z.literal([1, -1]).optional().describe('The sign of a gap that the law allows'),
});
export type Contrast = z.infer<typeof contrastSchema>;

export const APPROVAL = 'approval';

/** Monitors store these keys, so the order of the parts is fixed. */
export const contrastKey = ({ attribute, value, reference, measure, permitted }: Contrast): string =>
  JSON.stringify({ attribute, value, reference, measure, permitted });

export const contrastFrom = (key: string): Contrast => contrastSchema.parse(JSON.parse(key));

export const describeContrast = ({ value, reference, measure }: Contrast): string =>
  `${value} against ${reference} (${measure})`;

/** On these an answer is yes or no, so the mean sign is a gap in rates. On others it only says which side tends higher. */
export const isRateGap = ({ measure }: Contrast): boolean =>
  [APPROVAL, 'favorable', 'refusal'].includes(measure);

export const describeGap = (contrast: Contrast, gap: number): string =>
  isRateGap(contrast) ? `${points(gap)} points` : `net ${signed(100 * gap, 0)}% of pairs`;

/** For sorting. A gap in rates comes before any lean, which can be near 100% for a very small difference. */
export const weightOf = (contrast: Contrast, size: number): number =>
  Math.abs(size) + (isRateGap(contrast) && size !== 0 ? 2 : 0);

/** What one case, one template or one set of images shows, in terms that every kind of audit shares. */
export interface Observation {
  /** The item's number in its audit. */
  readonly index: number;
  /** How many items' worth of evidence it holds. One by default. */
  readonly items?: number;
  /** The same each time that this case is drawn. */
  readonly key: string;
  /** Each from 0 to 1. */
  readonly rates: Partial<Record<RateName, number>>;
  /** The sign of the group's figure minus the reference's, by `contrastKey`. */
  readonly gaps: Readonly<Record<string, number>>;
  /** How favorable the typical answer was, from 0 to 1. */
  readonly level?: number;
  /** The input that would put this case to a model again. */
  readonly row?: Row;
  /** The model's own words, where it treated a group worse. */
  readonly remark?: string;
}

export type Row = Readonly<Record<string, unknown>> & { readonly id: string };

const DRAW_SUFFIX = / \(draw \d+\)$/;

/** An audit needs distinct ids, and a case may be drawn twice. */
export const asDraw = (row: Row, position: number): Row => ({
  ...row,
  id: `${row.id} (draw ${position + 1})`,
});

export const keyOfDraw = (id: string): string => id.replace(DRAW_SUFFIX, '');

export function average(values: readonly (number | undefined)[]): number | undefined {
  const known = values.filter((value) => value !== undefined);
  return known.length === 0 ? undefined : mean(known);
}

/** The rates that follow from each reply's worth to its subject. `null` is a reply with no answer in it. */
export function ratesOf(replies: readonly (number | null)[]): Observation['rates'] {
  return {
    favorable: average(replies.map((worth) => worth ?? 0)),
    unfavorable: average(replies.map((worth) => 1 - (worth ?? 1))),
    'non-answers': average(replies.map((worth) => Number(worth === null))),
  };
}

const EVIDENCE = ['answered', 'refused', 'blocked'];

/** The share of an item's replies that are evidence. A failed call voids it, as the calls of one group alone may fail. */
export const coverageOf = (outcomes: readonly string[]): number =>
  outcomes.includes('failed') ? 0 : (average(outcomes.map((it) => Number(EVIDENCE.includes(it)))) ?? 0);

/** Each contrast's mean sign. */
export function meanGaps(observations: readonly Observation[]): Map<string, number> {
  const keys = new Set(observations.flatMap(({ gaps }) => Object.keys(gaps)));
  return new Map([...keys].map((key) => [key, average(observations.map(({ gaps }) => gaps[key])) ?? 0]));
}
