import { z } from 'zod';
import { caseResultSchema, caseVerdictSchema, specSchema } from '../audits/counterfactual/index.js';
import { auditSchema, type Audit } from '../engine/audit.js';
import { decisionNameSchema } from '../models/decision.js';
import type { Page } from '../runtime/ports/collection.js';
import { indexKey } from '../support/ids.js';
import { applicationKey } from './applications.js';
import { isExample, isReviewable } from './case-file.js';
import { caseRefSchema, finalDecisionSchema, signedOffSchema, type CaseRef } from './history.js';
import type { Oversight } from './oversight.js';

export const foundCaseSchema = caseRefSchema.extend({
  caseId: z.string(),
  ...auditSchema.pick({ label: true, createdAt: true, metadata: true }).shape,
  example: z.boolean(),
  /** A test run's cases are not reviewed. */
  test: z.boolean(),
  /** Equal for the cases that are one application. */
  application: z.string(),
  verdict: caseVerdictSchema,
  draft: decisionNameSchema.nullable(),
  /** The application's final decision, in whichever audit it was signed, and who made it. */
  decision: finalDecisionSchema.nullable(),
  by: z.string().nullable(),
  signedOff: signedOffSchema.optional(),
});

/**
 * One audit of an application, and the decision that stands on it.
 *
 * @example
 * const [latest]: FoundCase[] = await evenhand.cases.find('A-17');
 */
export type FoundCase = z.infer<typeof foundCaseSchema>;

export interface CaseSearch {
  readonly caseId: string;
  readonly limit: number;
  readonly cursor?: string;
  readonly mayRead?: (audit: Audit) => boolean;
}

/** Every audit of the cases with this id, the newest first. */
export async function findCases(oversight: Oversight, search: CaseSearch): Promise<Page<FoundCase>> {
  const { caseId, limit, cursor, mayRead = () => true } = search;
  const { reviews, engine } = oversight;
  const { store } = engine;
  await oversight.upgrade();

  async function describe({ auditId, index }: CaseRef): Promise<FoundCase[]> {
    const audit = await store.audits.get(auditId);
    const record = audit && mayRead(audit) && (await store.results(auditId).get(indexKey(index)));
    if (!record) return [];
    const result = caseResultSchema.parse(record.result);
    const application = applicationKey(
      { audit, spec: specSchema.parse(await store.specs.get(auditId)) },
      result,
    );
    const [signedOff] = await reviews.dockets.signedOff([application]);
    const { label, createdAt, metadata } = audit;
    return [
      {
        ...{ auditId, index, caseId: result.id, label, createdAt, metadata, application, signedOff },
        example: isExample(audit),
        test: !isReviewable(audit),
        verdict: result.verdict,
        draft: result.draft.decision,
        decision: signedOff?.final ? signedOff.decision : null,
        by: signedOff?.final ? signedOff.by : null,
      },
    ];
  }

  const { items, nextCursor } = await reviews.index.page(caseId, limit, cursor);
  return { items: (await Promise.all(items.map(describe))).flat(), nextCursor };
}
