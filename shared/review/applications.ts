import { z } from 'zod';
import { splitOffDocument, type CaseResult } from '../audits/counterfactual/index.js';
import { canonicalJson, sha256 } from '../support/hash.js';
import { isExample, type DecisionAudit } from './case-file.js';
import {
  caseRefSchema,
  isSameCase,
  signedOffSchema,
  standingOf,
  stepSchema,
  type CaseRef,
  type SignedOff,
  type Step,
} from './history.js';

/**
 * What the cases of one application share, in however many audits. Every step on any of them is first written here,
 * by compare-and-swap, so two audits cannot be signed in ignorance of each other.
 */
export const applicationRecordSchema = z.object({
  format: z.literal(1),
  /** The decision that stands. It is absent once the audit that held it was purged. */
  signedOff: signedOffSchema.optional(),
  /** The other cases that were signed. One that is not `replaced` agrees with it. */
  others: z.array(caseRefSchema.extend({ replaced: z.boolean() })),
  /** Whoever reads this copies it to its case's history, in case its writer died. */
  last: caseRefSchema.extend({ revision: z.int(), step: stepSchema }).optional(),
});
export type ApplicationRecord = z.infer<typeof applicationRecordSchema>;

/** Equal for cases with the same id and the same application, whatever else their audits read or varied. */
export function applicationKey({ audit, spec }: DecisionAudit, result: CaseResult): string {
  const { id, index } = result;
  const { application, document } = splitOffDocument(result.application);
  const implied = spec.attributes.flatMap(({ name, standIns }) => (standIns ? [name] : []));
  const members = spec.briefing.fields.flatMap(({ name }) =>
    application[name] === undefined || implied.includes(name) ? [] : [[name, application[name]]],
  );
  if (members.length === 0 && document === undefined) return `${audit.id}/${index}`;
  // A row's number says little, and so may the few fields that are known in a system's own request.
  const whole = id === String(index + 1) ? document : undefined;
  return sha256(canonicalJson([isExample(audit), spec.domain, id, Object.fromEntries(members), whole]));
}

function signedOffIn(ref: CaseRef, history: readonly Step[]): SignedOff | undefined {
  const { signOff, finalAt, confirmedBy, notice } = standingOf(history);
  if (!signOff) return undefined;
  const { decision, offer, by, at } = signOff;
  const final = finalAt !== undefined;
  return { ...ref, decision, offer, by, at, final, confirmedBy, noticeOn: notice?.notice.date };
}

const signedCases = (record: ApplicationRecord | undefined): ApplicationRecord['others'] => [
  ...(record?.others ?? []),
  ...(record?.signedOff ? [{ ...caseRefSchema.parse(record.signedOff), replaced: false }] : []),
];

/** The record once `step` has followed a case's `history`. */
export function afterStep(
  record: ApplicationRecord | undefined,
  ref: CaseRef,
  history: readonly Step[],
  step: Step,
): ApplicationRecord {
  const last = { ...ref, revision: history.length + 1, step };
  const signedOff = signedOffIn(ref, [...history, step]);
  if (!record || (step.type === 'sign-off' && !step.repeats)) {
    const others = signedCases(record).filter((other) => !isSameCase(other, ref));
    return { format: 1, signedOff, others: others.map((other) => ({ ...other, replaced: true })), last };
  }
  if (isSameCase(record.signedOff, ref)) return { ...record, signedOff, last };
  const others = step.type === 'sign-off' ? [...record.others, { ...ref, replaced: false }] : record.others;
  return { ...record, others, last };
}

/** Takes in a case that was signed before cases were linked. The latest stands, and none is struck out. */
export function withOlderCase(
  record: ApplicationRecord | undefined,
  ref: CaseRef,
  history: readonly Step[],
): ApplicationRecord | undefined {
  const signedOff = signedOffIn(ref, history);
  const signed = signedCases(record);
  if (!signedOff || signed.some((other) => isSameCase(other, ref))) return undefined;
  return record?.signedOff && record.signedOff.at > signedOff.at
    ? { ...record, others: [...record.others, { ...ref, replaced: false }] }
    : { ...record, format: 1, signedOff, others: signed };
}

export function withoutAudit(record: ApplicationRecord, auditId: string): ApplicationRecord {
  const unlessOfIt = <Ref extends CaseRef>(ref: Ref | undefined): Ref | undefined =>
    ref?.auditId === auditId ? undefined : ref;
  const others = record.others.filter(unlessOfIt);
  return { format: 1, signedOff: unlessOfIt(record.signedOff), others, last: unlessOfIt(record.last) };
}
