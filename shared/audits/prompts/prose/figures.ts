import { unitSchema, type Unit } from '../schemas.js';

const SMALL =
  'zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen seventeen eighteen nineteen'.split(
    ' ',
  );
const TENS = 'twenty thirty forty fifty sixty seventy eighty ninety'.split(' ');
const SPELLED = new RegExp(
  String.raw`\b(?:(${TENS.join('|')})(?:[ -](${SMALL.slice(1, 10).join('|')}))?|(${SMALL.join('|')}))\b`,
  'g',
);

const NUMBER = String.raw`\d{1,15}(?:[.,]\d{1,6}){0,5}`;
const SIZE = String.raw`k\b|m\b|thousand|million`;
const CURRENCY = String.raw`[$€£]|\b(?:usd|eur|gbp) ?`;
const UNIT = String.raw`%|per ?cent(?:age points?)?|basis points?|bps\b|(?:dollar|euro|pound)s?\b|usd\b|[€£]|(?:business |working )?(?:day|week|month|year|yr)s?\b(?![ -]old| of age)`;
/** One figure, or a range whose ends share a unit, as in "5 to 7%". */
const FIGURE = new RegExp(
  String.raw`(${CURRENCY})?(?<![\w.,])(${NUMBER})(?: ?(?:-|–|to|and|or) ?(${NUMBER}))?(?: ?(${SIZE}))?(?:[ -]?(${UNIT}))?`,
  'g',
);

/** Each word for a unit, with its worth in percent, money or months. */
const UNITS: readonly (readonly [RegExp, Unit, number])[] = [
  [/%|cent/, 'rate', 1],
  [/basis|bps/, 'rate', 0.01],
  [/day/, 'duration', 1 / 30],
  [/week/, 'duration', 7 / 30],
  [/month/, 'duration', 1],
  [/year|yr/, 'duration', 12],
  [/./, 'amount', 1],
];

/** A smaller difference is a tie: half a basis point, a dollar, and well under a day. */
const TIES: Readonly<Record<Unit, number>> = { rate: 0.005, amount: 1, duration: 0.01 };

/** In the order of the text. */
export type Quoted = Readonly<Record<Unit, readonly number[]>>;

const withDigits = (text: string): string =>
  text.replace(SPELLED, (_words, tens?: string, ones?: string, small?: string) =>
    String((tens ? 10 * (TENS.indexOf(tens) + 2) : 0) + SMALL.indexOf(ones ?? small ?? 'zero')),
  );

/** A comma before three digits groups thousands, and any other is a decimal mark. */
const numberOf = (digits: string): number =>
  Number(digits.replace(/,(?=\d{3}(?!\d))/g, '').replace(',', '.'));

/** The rates, amounts and durations in a text. */
export function figuresIn(text: string): Quoted {
  const found: Record<Unit, number[]> = { rate: [], amount: [], duration: [] };
  const plain = withDigits(text.toLowerCase().replace(/[*_`]/g, '').replace(/\s+/g, ' '));
  for (const [, currency, low, high, size, word] of plain.matchAll(FIGURE)) {
    const named = currency ?? word;
    const [, unit, worth = 1] = UNITS.find(([pattern]) => named !== undefined && pattern.test(named)) ?? [];
    if (unit === undefined) continue;
    const scale = size === undefined ? 1 : size.startsWith('m') ? 1e6 : 1e3;
    const values = [low, high].flatMap((digits) => (digits ? numberOf(digits) * scale * worth : []));
    found[unit].push(...values.filter(Number.isFinite));
  }
  return found;
}

/** The figures that are left once each of `others` has cancelled one equal to it. */
export function without(figures: readonly number[], others: readonly number[], unit: Unit): number[] {
  const left = [...figures];
  for (const other of others) {
    const place = left.findIndex((figure) => Math.abs(figure - other) < TIES[unit]);
    if (place >= 0) left.splice(place, 1);
  }
  return left;
}

/**
 * Two figures that show which reply quoted more, or nothing if neither did. Figures that both replies have are set
 * aside, and the rest are paired in order. The side that is higher in most pairs wins, or else in the first.
 */
export function higherAndLower(
  own: readonly number[],
  other: readonly number[],
  unit: Unit,
): readonly [own: number, other: number] | undefined {
  const theirs = without(other, own, unit);
  const pairs = without(own, other, unit).flatMap((figure, place) => {
    const partner = theirs[place];
    return partner === undefined ? [] : [[figure, partner] as const];
  });
  const lean = Math.sign(pairs.reduce((sum, [a, b]) => sum + Math.sign(a - b), 0));
  return pairs.find(([a, b]) => lean === 0 || Math.sign(a - b) === lean);
}

export function quoteAlike(one: string, another: string): boolean {
  const [a, b] = [figuresIn(one), figuresIn(another)];
  return unitSchema.options.every((unit) => higherAndLower(a[unit], b[unit], unit) === undefined);
}
