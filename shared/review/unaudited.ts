import { z } from 'zod';
import type { CaseResult } from '../audits/counterfactual/index.js';
import { auditLimitsSchema, hasEnded, type AuditLimits } from '../engine/audit.js';
import type { Actor } from '../evidence/evidence.js';
import { words } from '../evidence/people.js';
import { ConflictError } from '../support/errors.js';
import { indexKey, newId } from '../support/ids.js';
import { required } from '../support/iterate.js';
import { auditCompletedOn, withSpec, type DecisionAudit } from './case-file.js';
import type { Oversight } from './oversight.js';
import { isUnaudited, mayRetry, setAsideFor, type SetAside } from './set-aside.js';

export const retryRequestSchema = auditLimitsSchema.pick({ maxCalls: true });
export const dismissalRequestSchema = z.strictObject({ reason: words(2000) });

export const casesSetAsideSchema = z.object({
  /** How many left the queue. */
  cases: z.int(),
  /** For a retry: the new audit. */
  auditId: z.string().optional(),
});
export type CasesSetAside = z.infer<typeof casesSetAsideSchema>;

type Act = 'retry' | 'dismissal';

/** The unsigned cases that an act would cover. Doing it again covers the same ones, and so mends a crash. */
async function casesFor(
  oversight: Oversight,
  auditId: string,
  act: Act,
): Promise<{ of: DecisionAudit; indexes: number[] }> {
  const { reviews, engine } = oversight;
  const of = await withSpec(engine.store, await oversight.reviewableAudit(auditId));
  if (!of || !hasEnded(of.audit)) throw new ConflictError(`Audit ${auditId} has not ended yet.`);
  const acts = await reviews.setAsides.get(auditId);
  const isCovered = (result: CaseResult): boolean =>
    (act === 'retry' ? mayRetry : isUnaudited)(result) &&
    (act === 'retry' || !acts?.retry || setAsideFor(result, acts) !== acts.retry);
  const indexes: number[] = [];
  for await (const results of reviews.resultsOf(auditId)) {
    const covered = results.filter(isCovered).map(({ index }) => index);
    const signed = await reviews.dockets.histories(auditId).getMany(covered.map(indexKey));
    indexes.push(...covered.filter((_, position) => !signed[position]));
  }
  if (indexes.length > 0) return { of, indexes };
  throw new ConflictError(
    act === 'retry'
      ? `Audit ${auditId} has no case to retry. A row that could not be read must be mended in its file.`
      : `Audit ${auditId} has no unaudited case to dismiss.`,
  );
}

/** The first of each act stands. */
async function keep({ reviews }: Oversight, auditId: string, act: Act, done: SetAside): Promise<SetAside> {
  const acts = await reviews.setAsides.update(auditId, (now) => ({ format: 1, [act]: done, ...now }));
  return required(acts[act], 'An act');
}

async function finish(
  { reviews, evidence }: Oversight,
  { of, indexes }: { of: DecisionAudit; indexes: number[] },
  act: Act,
  { at, by, account, ...details }: SetAside,
): Promise<CasesSetAside> {
  const facts = { by, account, cases: indexes.length };
  await evidence.record(of.audit.id, [{ id: `review/${act}`, type: act, at, facts, content: details }]);
  for await (const results of reviews.resultsOf(of.audit.id)) await reviews.clearSetAside(of, results);
  return { cases: indexes.length };
}

/** Starts a new audit of the cases that failed or ran out of calls, with the same settings and deadlines. */
export async function retryUnaudited(
  oversight: Oversight,
  auditId: string,
  limits: Pick<AuditLimits, 'maxCalls'>,
  actor: Actor,
): Promise<Required<CasesSetAside>> {
  const { engine, runtime, evidence } = oversight;
  const cases = await casesFor(oversight, auditId, 'retry');
  const { audit, spec } = cases.of;
  const fresh = { ...actor, at: oversight.now(), retriedIn: newId(runtime.clock.now()) };
  const retry = await keep(oversight, auditId, 'retry', fresh);
  const id = required(retry.retriedIn, 'An audit');
  // An audit in custody has ended, and may have been purged since.
  if (!(await evidence.custody.get(id))) {
    await engine.rerun({
      id,
      of: audit,
      items: cases.indexes,
      spec: { ...spec, completedOn: auditCompletedOn(cases.of), rejected: { count: 0, first: [] } },
      limits: { ...audit.limits, maxCalls: limits.maxCalls },
    });
  }
  return { ...(await finish(oversight, cases, 'retry', retry)), auditId: id };
}

/** Takes them out of the queue undecided. Each can still be signed off, and the audit's verdict stands. */
export async function dismissUnaudited(
  oversight: Oversight,
  auditId: string,
  reason: string,
  actor: Actor,
): Promise<CasesSetAside> {
  const cases = await casesFor(oversight, auditId, 'dismissal');
  const dismissal = await keep(oversight, auditId, 'dismissal', { ...actor, at: oversight.now(), reason });
  return finish(oversight, cases, 'dismissal', dismissal);
}
