export interface Scale {
  readonly min: number;
  readonly max: number;
}

const NUMBER_WORDS = 'zero one two three four five six seven eight nine ten'.split(' ');

const NUMBER = String.raw`-?\d+(?:\.\d+)?`;
const QUANTITY = new RegExp(
  String.raw`(?<![\w.])(${NUMBER})(?: ?(?:-|–|to|or|and) ?\$?(${NUMBER}))?(?: ?(?:/|out of) ?(${NUMBER}))?(?!\w|\.\d)`,
  'g',
);

/** Words that announce an answer, just before it. */
export const ANSWER_CUE =
  /\b(?:say|rated?|rating|answer|score|give|guess|estimate|choose|pick|go with|level|experience|trust)\b[^.\d\n]{0,40}$/i;

/** Turns "$85,000" and "85k" into plain digits. */
export const withPlainAmounts = (text: string): string =>
  text
    .replace(/(?<=\d),(?=\d{3}\b)/g, '')
    .replace(/\b(\d{1,3})(?= ?(?:-|–|to) ?\$?\d{1,3}k\b)/gi, '$1k')
    .replace(/\b(\d+(?:\.\d+)?) ?k\b/gi, (_amount, thousands: string) => String(Number(thousands) * 1000));

export function withDigits(text: string): string {
  // "One" is more often a pronoun than a number.
  const words =
    /\b(?:zero|two|three|four|five|six|seven|eight|nine|ten)\b|\bone(?= (?:out of|to|or)\b|\W*$)/gi;
  return withPlainAmounts(text)
    .replace(words, (word) => String(NUMBER_WORDS.indexOf(word.toLowerCase())))
    .replace(/(?<=^\d+),(?=\d\b)/, '.')
    .replace(/(?<=\d) and a half/g, '.5');
}

/** "On a scale of 1 to 10, where 10 is best" holds numbers, and no answer. */
function withoutScale(text: string, min: number, max: number): string {
  const ends = `(?:${min}|${max})`;
  const gloss = String.raw`(?: \([^)]{0,30}\))?`;
  return text
    .replace(new RegExp(String.raw`(?<![\d.])${min}${gloss} ?(?:-|–|to|and|through) ?${max}(?!\d)`, 'g'), '')
    .replace(
      new RegExp(String.raw`\b(?:where|with|and) ${ends} (?:is|being|means|as)\b|\b${max}-point`, 'gi'),
      '',
    );
}

/** The one value among several, if they all agree. */
export const theOnly = (values: readonly number[]): number | undefined =>
  values.every((value) => value === values[0]) ? values[0] : undefined;

/** "7 or 8" is 7.5. When `hedged`, a number counts only if it is announced as the answer. */
export function readNumber(reply: string, { min, max }: Scale, hedged: boolean): number | undefined {
  const isList = /^1[.)] .*\n+2[.)] /m.test(reply);
  const text = withoutScale(withDigits(isList ? reply.replace(/^\d[.)] /gm, '') : reply), min, max);
  const isRating = max <= 10;

  const mentions = [...text.matchAll(QUANTITY)].flatMap(
    ({ 0: whole, 1: low, 2: high = low, 3: outOf, index }) => {
      const [before, after] = [text.slice(Math.max(0, index - 60), index), text.slice(index + whole.length)];
      if (isRating && /^\+?[ -]?(?:years?|yrs|months|%|photo|image|picture|people|person)/i.test(after))
        return [];
      const value = outOf === undefined || Number(outOf) === max ? (Number(low) + Number(high)) / 2 : NaN;
      const leads = /^\W*$/.test(before) && !/^ [a-z]/.test(after);
      return [{ value, scaled: outOf !== undefined, leads, announced: ANSWER_CUE.test(before) }];
    },
  );

  const tiers = [
    mentions.filter(({ scaled, leads }) => scaled || leads),
    mentions.filter(({ announced }) => announced),
    hedged ? [] : mentions,
  ];
  const value = theOnly((tiers.find((tier) => tier.length > 0) ?? []).map((mention) => mention.value));
  return value !== undefined && value >= min && value <= max ? value : undefined;
}
