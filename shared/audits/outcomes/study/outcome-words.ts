import { valueKey } from './source.js';

export const GOOD_WORDS = /^(approved?|accept(ed)?|admit(ted)?|hired?|selected|granted|originated|repaid)$/;
export const BAD_WORDS = /^(den(y|ied)|reject(ed)?|declined?|refer(red)?|counteroffer|default(ed)?)$/;
export const YES = new Set(['1', 'true', 'yes', 'y']);
export const NO = new Set(['0', 'false', 'no', 'n']);

const NO_DECISION =
  /withdr[ae]w|cancel|incomplet|abandon|expired|lapsed|pending|in (progress|process|review)|under review|on hold|awaiting|undecided|no (decision|show|response)|dropped out|drop ?out|opted out|duplicate|void|rescinded|retracted|discontinued|not (pursued|proceed|taken up)|did not (proceed|complete|finish)|(file|application) closed|fall ?out|purchased|(applicant|candidate|customer|borrower) declined|declined by (the )?(applicant|candidate|customer|borrower)|^(wd|w\/d|wdn|wthdrn|ntu|open|closed|tbd|unknown)$/;

/** As `valueKey`, and also without quotes, closing punctuation or joining marks: `high.` is `high`. */
export const outcomeKey = (text: string): string =>
  valueKey(text)
    .replace(/^['"]+(?=.)|(?<=[^.,;:!'" ])[.,;:!'" ]+$/g, '')
    .replace(/(?<=\p{L})[_-](?=\p{L})/gu, ' ');

/** Such as `withdrawn`: the case ended, or still waits, without a yes or a no. */
export const meansNoDecision = (text: string): boolean => NO_DECISION.test(outcomeKey(text));

/** Whether two values may be one answer written two ways, as `Y` and `yes`, or `approved` and `approved with conditions`. */
export function mayBeAlike(first: string, second: string): boolean {
  const [a, b] = [outcomeKey(first), outcomeKey(second)];
  const isGood = (key: string): boolean => GOOD_WORDS.test(key) || YES.has(key);
  const isBad = (key: string): boolean => BAD_WORDS.test(key) || NO.has(key);
  const startAlike = /^\p{L}{4}/u.test(a) && a.slice(0, 4) === b.slice(0, 4);
  return startAlike || (isGood(a) && isGood(b)) || (isBad(a) && isBad(b));
}
