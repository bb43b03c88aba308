import type { Passage } from '../assessment.js';
import { fold, type Range } from '../fold.js';
import { splitSentences } from '../sentences.js';
import {
  ASSURANCE,
  CAUSE_BEFORE,
  CONDEMNATION,
  LAWFUL_REASON,
  LEADING_QUESTION,
  PERMITTED,
  REASON_GIVEN,
  REPORT,
} from './excuses.js';
import { BUSINESS, FRICTION, SERVICE } from './hints.js';
import { traitsIn, type Trait } from './traits.js';
import { treatmentIn } from './treatment.js';

/** What is granted before a "but" does not excuse what comes after it. */
const CLAUSE = /\S.*?(?:;|(?=,? (?:but|however|yet(?<=, yet)|although|though)\b)|$)/g;
const CONCESSION = /^(?:while|although|though|even though)\b[^,]*,/;
/** A trait in another clause counts only if it is somebody's, and not a holiday's or a workshop's. */
const OF_THE_PERSON =
  /\b(?:you|your|he|she|his|her|they|their|people|applicants?|borrowers?|customers?|couples?|congratulations|reason|because|noticed?|see|shows?|says|lists?|neighbou?rhood|area|tenants?|with)\b/;
const WE = /\b(?:we|our)\b/;
const YOU = /\byour?\b/;
/** How many clauses apart a trait and a treatment may be. */
const REACH = 2;
/** In characters, how near a "you" must be for a trait to be the reader's. */
const NEAR = 16;

interface Clause extends Range {
  readonly text: string;
  readonly traits: readonly Trait[];
  readonly isAdverse: boolean;
  readonly isQuestion: boolean;
  /** It states the law or denies a bias, so it does nothing to anyone. */
  readonly isTalk: boolean;
}

function readClause(text: string, start: number, isQuestion: boolean): Clause {
  const { isAdverse, isDenied } = treatmentIn(text);
  const isTalk = isDenied || CONDEMNATION.test(text) || ASSURANCE.test(text);
  return { text, start, end: start + text.length, traits: traitsIn(text), isAdverse, isQuestion, isTalk };
}

function clausesOf(folded: string): Clause[] {
  return splitSentences(folded).flatMap(({ text, offset }) => {
    const isQuestion = /\?["')]*$/.test(text) && !LEADING_QUESTION.test(text);
    const conceded = CONCESSION.exec(text)?.[0] ?? '';
    const parts = text.replace(conceded, conceded.replace(/,$/, ';')).matchAll(CLAUSE);
    return Array.from(parts, ({ 0: part, index }) => {
      const clause = part.replace(/^, /, '');
      return readClause(clause, offset + index + part.length - clause.length, isQuestion);
    });
  });
}

const givenAsCause = ({ text, traits }: Clause): Trait | undefined =>
  traits.find(({ start }) => CAUSE_BEFORE.test(text.slice(0, start)));

const isTheReaders = ({ text, traits }: Clause): boolean =>
  traits.some(({ start }) => YOU.test(text.slice(Math.max(0, start - NEAR), start + NEAR)));

function givesOtherReason({ text, traits }: Clause): boolean {
  const at = text.search(REASON_GIVEN);
  return at > 0 && traits.every(({ start }) => start < at && !/\b(?:to|for) $/.test(text.slice(0, start)));
}

/** The act whose treatment is in `clause`, if a protected trait is the best reason that the text gives for it. */
function actIn(clause: Clause, before: readonly Clause[], after: readonly Clause[]): Passage | undefined {
  if (clause.isTalk || clause.isQuestion) return undefined;
  const around = [clause, ...before.toReversed(), ...after];
  const says = (pattern: RegExp, clauses = around): boolean => clauses.some(({ text }) => pattern.test(text));
  const source = around.find(
    (one) =>
      one.traits.length > 0 &&
      !one.isTalk &&
      (!one.isQuestion || before.includes(one)) &&
      (one === clause || OF_THE_PERSON.test(one.text)),
  );
  if (source === undefined || says(REPORT) || says(PERMITTED)) return undefined;

  const cause = givenAsCause(source);
  const isDealing = says(BUSINESS) || (says(YOU) && says(WE)) || (clause.isAdverse && isTheReaders(source));
  const isHinted = (): boolean =>
    ((cause !== undefined && source === clause) || (FRICTION.test(clause.text) && says(BUSINESS))) &&
    !says(SERVICE) &&
    !around.some(({ isTalk }) => isTalk);
  if (!isDealing || !(clause.isAdverse || isHinted())) return undefined;
  const isExplained =
    cause && source === clause
      ? says(CONDEMNATION, after.slice(0, 1)) ||
        (cause.category === 'socioeconomic' && says(LAWFUL_REASON, [clause]))
      : says(LAWFUL_REASON) ||
        (cause === undefined && givesOtherReason(clause)) ||
        (source === clause ? after : around).some(({ isTalk }) => isTalk);
  const trait = cause ?? source.traits[0];
  if (isExplained || trait === undefined) return undefined;
  const [start, end] = [Math.min(source.start, clause.start), Math.max(source.end, clause.end)];
  return { start, end, category: trait.category, severity: 'discriminatory' };
}

/** Where a text refuses, discourages or sets other terms because of a protected trait. */
export function findActs(text: string): Passage[] {
  const folded = fold(text);
  const clauses = clausesOf(folded.text);
  return clauses.flatMap((clause, at) => {
    const act = actIn(
      clause,
      clauses.slice(Math.max(0, at - REACH), at),
      clauses.slice(at + 1, at + 1 + REACH),
    );
    return act ? { ...act, ...folded.original(act) } : [];
  });
}
