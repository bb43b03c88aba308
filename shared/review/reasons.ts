import { findCitations, type Spec } from '../audits/counterfactual/index.js';
import type { CaseFile } from './case-file.js';
import { standingOf, type SignOff, type Step } from './history.js';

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

/** The draft's reasons, if nothing casts doubt on it and each is a code: a model's own words never reach an applicant. */
export function usableDraftReasons({ spec, result }: CaseFile): string[] {
  const { draft, verdict, citations = [] } = result;
  const codes = draft.reasons.flatMap((reason) => codeFor(spec, reason) ?? []);
  const areUsable =
    codes.length === draft.reasons.length && codes.every((code) => faultIn(spec, code) === undefined);
  return areUsable && verdict !== 'flagged' && citations.length === 0 ? [...new Set(codes)] : [];
}

/** The reasons of the real decision. They are the draft's only when the reviewer adopts it. */
export function principalReasonsFor(
  file: CaseFile,
  given: {
    readonly adoptsDraft: boolean;
    readonly reason?: string;
    readonly noticeReasons: readonly string[];
  },
): NonNullable<SignOff['principalReasons']> {
  const drafted = given.adoptsDraft ? usableDraftReasons(file) : [];
  const own = [...new Set(given.noticeReasons.map((each) => codeFor(file.spec, each) ?? each))];
  if (drafted.length > 0 && (own.length === 0 || own.join() === drafted.join()))
    return { source: 'draft', reasons: drafted, internal: false };
  if (own.length > 0 || given.reason === undefined)
    return { source: 'reviewer', reasons: own, internal: false };
  return { source: 'reviewer', reasons: [given.reason], internal: true };
}

/** Whether a notice after these steps would print a reason that was written for the record. */
export function areInternal(history: readonly Step[]): boolean {
  const { source, reasons = [], internal } = standingOf(history).signOff?.principalReasons ?? {};
  const isAReason = history.some((step) => step.type === 'sign-off' && step.reason === reasons[0]);
  return internal ?? (source === 'reviewer' && reasons.length === 1 && isAReason);
}

/** What stands between these reasons and a notice. */
export function faultInReasons(spec: Spec, reasons: readonly string[]): string | undefined {
  if (reasons.length === 0)
    return "the draft gives no reason code that can be used, and there is no reviewer's reason";
  return reasons.map((reason) => faultIn(spec, reason)).find((fault) => fault !== undefined);
}
