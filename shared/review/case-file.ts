import {
  caseResultSchema,
  isDecisionAudit,
  specSchema,
  type CaseResult,
  type Spec,
} from '../audits/counterfactual/index.js';
import type { AuditStore } from '../engine/audit-store.js';
import { hasEnded, isForReal, type Audit } from '../engine/audit.js';
import { ConflictError, InputError, NotFoundError } from '../support/errors.js';
import { indexKey } from '../support/ids.js';
import { dayOf } from '../support/dates.js';

export interface DecisionAudit {
  readonly audit: Audit;
  readonly spec: Spec;
}

/** One audited case, with all that it takes to read it. */
export interface CaseFile extends DecisionAudit {
  readonly result: CaseResult;
}

export const isReviewable = (audit: Audit): boolean => isDecisionAudit(audit) && isForReal(audit);

export const isExample = ({ tags }: Audit): boolean => tags.example !== undefined;

/** Cases carry no dates, so they count as complete on the audit's first day unless it was given another. */
export const completedOn = ({ audit, spec }: DecisionAudit): string =>
  spec.completedOn ?? dayOf(audit.createdAt);

export async function reviewableAudit(store: AuditStore, id: string): Promise<Audit> {
  const audit = await store.get(id);
  if (!isReviewable(audit))
    throw new InputError(`Audit ${id} drafts no decisions on applications, so it has no cases to review.`);
  return audit;
}

/** `undefined` for an audit that has no cases to review, or none yet. */
export async function withSpec(store: AuditStore, audit: Audit): Promise<DecisionAudit | undefined> {
  const spec = isReviewable(audit) ? await store.specs.get(audit.id) : undefined;
  return spec === undefined ? undefined : { audit, spec: specSchema.parse(spec) };
}

export async function openCase(store: AuditStore, auditId: string, index: number): Promise<CaseFile> {
  const audit = await reviewableAudit(store, auditId);
  if (index >= audit.itemCount) throw new NotFoundError(`Audit ${auditId} has no case at index ${index}.`);
  const [spec, record] = await Promise.all([
    store.specs.get(auditId),
    store.results(auditId).get(indexKey(index)),
  ]);
  if (!record) {
    throw new ConflictError(
      hasEnded(audit)
        ? `Audit ${auditId} ended before it reached that case.`
        : 'That case has not been audited yet.',
    );
  }
  return { audit, spec: specSchema.parse(spec), result: caseResultSchema.parse(record.result) };
}
