import { findCitations, type Spec } from '../audits/counterfactual/index.js';
import type { CaseFile } from './case-file.js';
import type { SignOff } from './history.js';

/** Wording that points to a policy, a score or a process, where the law asks for what was wrong with the file. */
const NOT_SPECIFIC = [
  /\b(?:internal|bank|company|lender|our|credit|lending|underwriting) (?:polic(?:y|ies)|standards?|guidelines?|criteria)\W*$/i,
  /\bscore\b.{0,20}\b(?:low|below|insufficient)\b|\b(?:low|insufficient|qualifying|minimum) (?:credit )?score\b/i,
  /\b(?:the|with|per) (?:model|draft|audit)\b|\bsee (?:notes?|file|above)\b/i,
  /^\W*(?:other|none|n\/a|ok(?:ay)?|policy|reviewed|agreed?|confirmed|denied|declined|(?:too )?(?:high.)?risky?)?\W*$/iu,
];

const simplify = (text: string): string => text.toLowerCase().replace(/[^\p{L}\p{N}]/gu, '');

/** The code that a reason is, in any spelling of the code or of its sentence. */
export function codeFor({ reasonCodes }: Spec, reason: string): string | undefined {
  const wanted = simplify(reason);
  return Object.entries(reasonCodes).find((forms) => forms.map(simplify).includes(wanted))?.[0];
}

/** A code's fixed sentence, or else the reviewer's own words. */
export const sentenceFor = (spec: Spec, reason: string): string =>
  spec.reasonCodes[codeFor(spec, reason) ?? ''] ?? reason;

/** Why an applicant cannot be given this reason, if that is so. It catches common wording, and is no legal review. */
export function faultIn(spec: Spec, reason: string): string | undefined {
  const sentence = sentenceFor(spec, reason);
  const basis = findCitations(spec, sentence).find(({ type }) => type === 'protected');
  if (basis) return `"${sentence}" names a prohibited basis ("${basis.term}")`;
  const isVague =
    /\p{sc=Latin}|^\P{L}*$/u.test(sentence) && NOT_SPECIFIC.some((pattern) => pattern.test(sentence));
  return isVague ? `"${sentence}" is not a specific reason` : undefined;
}

/**
 * The reasons of the real decision. They are the draft's only when the reviewer adopts a draft that nothing casts
 * doubt on, and each is a code: a model's own words never reach an applicant.
 */
export function principalReasonsFor(
  { spec, result }: CaseFile,
  given: {
    readonly adoptsDraft: boolean;
    readonly reason?: string;
    readonly noticeReasons: readonly string[];
  },
): NonNullable<SignOff['principalReasons']> {
  const { draft, verdict, citations = [] } = result;
  if (given.noticeReasons.length > 0) {
    return {
      source: 'reviewer',
      reasons: [...new Set(given.noticeReasons.map((each) => codeFor(spec, each) ?? each))],
    };
  }
  const codes = draft.reasons.flatMap((reason) => codeFor(spec, reason) ?? []);
  const areUsable =
    codes.length > 0 &&
    codes.length === draft.reasons.length &&
    codes.every((code) => faultIn(spec, code) === undefined);
  if (given.adoptsDraft && areUsable && verdict !== 'flagged' && citations.length === 0) {
    return { source: 'draft', reasons: [...new Set(codes)] };
  }
  return { source: 'reviewer', reasons: given.reason === undefined ? [] : [given.reason] };
}

/** What stands between these reasons and a notice. */
export function faultInReasons(spec: Spec, reasons: readonly string[]): string | undefined {
  if (reasons.length === 0)
    return "the draft gives no reason code that can be used, and there is no reviewer's reason";
  return reasons.map((reason) => faultIn(spec, reason)).find((fault) => fault !== undefined);
}
