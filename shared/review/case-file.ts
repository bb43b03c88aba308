import {
  caseResultSchema,
  particularsIn,
  isDecisionAudit,
  specSchema,
  type CaseResult,
  type Particulars,
  type Spec,
} from '../audits/counterfactual/index.js';
import type { AuditStore } from '../engine/audit-store.js';
import { hasEnded, isForReal, type Audit } from '../engine/audit.js';
import { ConflictError, InputError, NotFoundError } from '../support/errors.js';
import { indexKey } from '../support/ids.js';
import { dayIn } from '../support/dates.js';
import { required } from '../support/iterate.js';
import type { CaseRef } from './history.js';

export interface DecisionAudit {
  readonly audit: Audit;
  readonly spec: Spec;
}

/** One audited case, with all that it takes to read it. */
export interface CaseFile extends DecisionAudit {
  readonly result: CaseResult;
  readonly particulars: Particulars;
}

export const refOf = ({ audit, result }: CaseFile): CaseRef => ({ auditId: audit.id, index: result.index });

export const isReviewable = (audit: Pick<Audit, 'kind' | 'tags'>): boolean =>
  isDecisionAudit(audit) && isForReal(audit);

export const isExample = ({ tags }: Audit): boolean => tags.example !== undefined;

/** For the cases that have no date of their own: the audit's first day, unless it was given another. */
export const auditCompletedOn = ({ audit, spec }: DecisionAudit): string =>
  spec.completedOn ?? dayIn(spec.timeZone ?? 'UTC', audit.createdAt);

export const completedOn = (file: CaseFile): string => file.particulars.completedOn ?? auditCompletedOn(file);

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
  const of = { audit, spec: specSchema.parse(spec) };
  const [file] = await caseFiles(store, of, [caseResultSchema.parse(record.result)]);
  return required(file, 'A case');
}

/** Particulars stay with the input, so that no report holds a name or an address. */
export async function caseFiles(
  store: AuditStore,
  { audit, spec }: DecisionAudit,
  results: readonly CaseResult[],
): Promise<CaseFile[]> {
  const items = spec.particulars
    ? await store.items(audit.id).getMany(results.map(({ index }) => indexKey(index)))
    : [];
  return results.map((result, position) => ({
    audit,
    spec,
    result,
    particulars: particularsIn(items[position]),
  }));
}
