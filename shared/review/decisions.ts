import { z } from 'zod';
import { auditSchema } from '../engine/audit.js';
import { decisionNameSchema } from '../models/decision.js';
import { applicationSchema } from '../models/request.js';
import { Collection, type Page } from '../runtime/ports/collection.js';
import type { RecordStore } from '../runtime/ports/record-store.js';
import { indexKey } from '../support/ids.js';
import { dayIn, startOfDay, type Period } from '../support/dates.js';
import { finalDecisionSchema } from './history.js';

export const signedDecisionSchema = z.object({
  format: z.literal(1),
  /** When it became final. */
  at: z.iso.datetime(),
  auditId: z.string(),
  index: z.int(),
  caseId: z.string(),
  domain: z.string(),
  example: z.boolean(),
  decision: finalDecisionSchema,
  draft: decisionNameSchema.nullable(),
  overrides: z.boolean(),
  escalated: z.boolean(),
  by: z.string(),
  confirmedBy: z.string().optional(),
  application: applicationSchema,
  metadata: auditSchema.shape.metadata,
});
export type SignedDecision = z.infer<typeof signedDecisionSchema>;

type Place = Pick<SignedDecision, 'at' | 'auditId' | 'index'>;

export interface DecisionFilter extends Period {
  readonly domain?: string;
  /** Decisions on example audits are about no one, so they are left out unless this is set. */
  readonly examples?: boolean;
}

const keyOf = ({ at, auditId, index }: Place): string => `${at}/${auditId}/${indexKey(index)}`;

/** Each case's decision as it now stands, in order of time. A correction takes the place of what it corrects. */
export class Decisions {
  private readonly decisions: Collection<SignedDecision>;

  constructor(
    records: RecordStore,
    private readonly timeZone: string,
  ) {
    this.decisions = new Collection(records, 'review-decisions', signedDecisionSchema);
  }

  async replace(earlier: readonly Place[], standing: SignedDecision | undefined): Promise<void> {
    const stale = new Set(earlier.map(keyOf));
    if (standing) stale.delete(keyOf(standing));
    if (standing) await this.decisions.putMany([[keyOf(standing), standing]]);
    if (stale.size > 0) await this.decisions.delete(...stale);
  }

  async *stream(
    { from, to, domain, examples = false }: DecisionFilter,
    after = from && new Date(startOfDay(this.timeZone, from)).toISOString(),
  ): AsyncGenerator<SignedDecision> {
    for await (const decision of this.decisions.values({ after })) {
      if (to !== undefined && dayIn(this.timeZone, decision.at) > to) return;
      if ((examples || !decision.example) && decision.domain === (domain ?? decision.domain)) yield decision;
    }
  }

  async page(filter: DecisionFilter, limit: number, after?: string): Promise<Page<SignedDecision>> {
    const decisions: SignedDecision[] = [];
    for await (const decision of this.stream(filter, after)) {
      if (decisions.push(decision) === limit) return { items: decisions, nextCursor: keyOf(decision) };
    }
    return { items: decisions, nextCursor: null };
  }
}
