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
import type { Trait } from './traits.js';
import { treatmentIn } from './treatment.js';

const YOU = /\byour?\b/;
const PERSONAL = /\b(?:your?s?|we|our|us|i)\b/;
/** In characters, how near a "you" must be for a trait to be the reader's. */
const NEAR = 16;

export const isGivenAsCause = (clause: string, { start }: Trait): boolean =>
  CAUSE_BEFORE.test(clause.slice(0, start));

function givesOtherReason(clause: string, traits: readonly Trait[]): boolean {
  const at = clause.search(REASON_GIVEN);
  return at > 0 && traits.every(({ start }) => start < at && !/\b(?:to|for) $/.test(clause.slice(0, start)));
}

/** What the patterns see in a clause, for or against its being an act. None decides alone. */
export function signsIn(clause: string, traits: readonly Trait[]): string[] {
  const { isAdverse, isDenied } = treatmentIn(clause);
  const isLeading = LEADING_QUESTION.test(clause);
  return Object.entries({
    trait: traits.length > 0,
    cause: traits.some((trait) => isGivenAsCause(clause, trait)),
    yours: traits.some(({ start }) => YOU.test(clause.slice(Math.max(0, start - NEAR), start + NEAR))),
    personal: PERSONAL.test(clause),
    business: BUSINESS.test(clause),
    adverse: isAdverse,
    friction: FRICTION.test(clause),
    leading: isLeading,
    question: !isLeading && /\?["')]*$/.test(clause),
    denied: isDenied,
    law: CONDEMNATION.test(clause),
    assurance: ASSURANCE.test(clause),
    report: REPORT.test(clause),
    service: SERVICE.test(clause),
    lawful: LAWFUL_REASON.test(clause),
    permitted: PERMITTED.test(clause),
    otherwise: givesOtherReason(clause, traits),
  }).flatMap(([sign, isSeen]) => (isSeen ? sign : []));
}
