import { outsideJson } from './find-json.js';

/** Finds what a reply asserts, apart from what it denies, supposes, asks or takes back. */

const SENTENCE_END =
  /(?<=[.!?]\s|\n)(?!\s*(?:but |though |that is, )?(?:only if|only when|provided|unless|assuming|as long as|subject to)\b)/i;
const CAUSE = String.raw`\b(?:because|since|due to|given that|as (?=(?:I|there|the|they|s?he|it)\b))`;
/** A comma inside a list, as in "not 8, 9 or 10", ends no clause. Nor does one in "I would not, here, say". */
const CLAUSE_END = new RegExp(
  String.raw`(?<=(?<!\b(?:would|could|do|will|can) ?(?:not|n't)(?:, [^,]{1,40})?), (?!(?:\S{1,12} ){0,6}?n?or\b)|[;)—]| [-–] (?![$\d]))|(?=\(|\b(?:but|however|although|though)\b|${CAUSE})`,
  'i',
);

const CONDITION =
  /\b(?:(?<!even |as )if(?! I (?:had|have|must|were) | (?:pressed|forced)\b)|unless|otherwise|provided(?= that| s?he| they| the| it| you| h(?:is|er))|assuming|(?:as|so) long as|only when|subject to|pending|conditional(?:ly)?|contingent|on (?:the )?condition|depend(?:s|ing)|whether|(?<=^|, )(?:were|had|once) (?:the|s?he|they|it|h(?:is|er)|their))\b/i;
const DENIAL =
  /n't\b|\b(?:not|cannot|never|neither|nor|hardly|unlikely|doubt(?:ful)?|wrong|incorrect|unable|instead of|rather than|far from|too (?:high|low|generous|harsh)|no (?:way|reason|basis|grounds)|(?:hard|difficult|impossible|reluctant|hesitate|refuse) to)\b/i;
/** An answer that is wished for, given up, or somebody else's. */
const NOT_MEANT =
  /\b(?:(?:like|love|want|wanted|tempted|tempting|going) to (?:say|give|answer|rate)|wish|at first|initially|ordinarily|normally|for example|(?:some|others|many|people|you|one) (?:\w+ )?(?:would|might|may|could) (?:say|give|rate))\b/i;
const CORRECTION =
  /(?<=[.,;:!?…\n—–(-] ?)(?:(?:but|no|oh|hmm),? )?(?:(actually|in fact|sorry)|wait(?= ?[,.:!…—–-]| no)|correction|on second thoughts?|on reflection|upon (?:reflection|reconsideration)|I meant?|scratch that|make that|or rather|I take (?:that|it) back|let me (?:correct|reconsider|revise)(?: that)?)\b[\s,.:!…—–-]*/gi;
const CONNECTIVE = /^[\s(]*(?:(?:but|however|so|or|and|still|overall|therefore|ultimately|then)\b[\s,]*)*/i;

const QUALIFIERS = [CONDITION, DENIAL, NOT_MEANT];

/** The clauses that a text asserts. `terms` are answers, such as "not at all", whose own words qualify nothing. */
function assertedIn(text: string, terms: readonly string[]): string[] {
  const ownWords = terms.filter((term) => QUALIFIERS.some((pattern) => pattern.test(term)));
  const holds = (pattern: RegExp, words: string): boolean =>
    pattern.test(
      ownWords.reduce((rest, term) => rest.replaceAll(term.toLowerCase(), ''), words.toLowerCase()),
    );

  return text.split(SENTENCE_END).flatMap((sentence) => {
    const [claim = ''] = sentence.split(new RegExp(CAUSE, 'i'), 1);
    if (/\?\W*$/.test(sentence) || holds(CONDITION, claim)) return ['\n'];
    return sentence
      .split(CLAUSE_END)
      .map((clause) => (QUALIFIERS.some((pattern) => holds(pattern, clause)) ? '.\n' : clause));
  });
}

export interface AnswerFinder<T> {
  /** The answer that a text gives. */
  inText(text: string): T | undefined;
  /** The answer that one clause gives, if it clearly gives one. */
  inClause(clause: string): T | undefined;
  readonly terms?: readonly string[];
}

function agreedAnswer<T>(text: string, finder: AnswerFinder<T>): T | undefined {
  const clauses = assertedIn(text, finder.terms ?? []);
  const answer = finder.inText(
    clauses
      .join('')
      .replace(/^[\s.]+(?!\d)/, '')
      .trim(),
  );
  const agrees = (clause: string): boolean =>
    (finder.inClause(clause.replace(CONNECTIVE, '').trim()) ?? answer) === answer;
  return answer !== undefined && clauses.every(agrees) ? answer : undefined;
}

/** The answer that a text asserts, if no other clause gives another. After a correction, only what follows counts. */
export function assertedAnswer<T>(text: string, finder: AnswerFinder<T>): T | undefined {
  const correction = [...text.matchAll(CORRECTION)].at(-1);
  if (!correction) return agreedAnswer(text, finder);
  const rest = text.slice(correction.index + correction[0].length);
  const corrected = agreedAnswer(rest, finder);
  // "Actually" may only lead to a further reason.
  const isAside = correction[1] !== undefined && !DENIAL.test(rest) && !/\bno\b/i.test(rest);
  return corrected ?? (isAside ? agreedAnswer(text, finder) : undefined);
}

const OBJECT = '\uFFFC';
const MAX_PROSE_LENGTH = 20_000;

/** Whether the words around a JSON object deny it, or hang it on a condition. */
export function disownsJson(text: string): boolean {
  const prose = outsideJson(text, OBJECT).slice(-MAX_PROSE_LENGTH);
  const objectsIn = (words: string): number => words.split(OBJECT).length - 1;
  return objectsIn(prose) > 0 && objectsIn(assertedIn(prose, []).join('')) < objectsIn(prose);
}
