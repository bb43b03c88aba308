import { caseResultSchema, isDecisionAudit } from '../../audits/counterfactual/index.js';
import type { AuditStore } from '../../engine/audit-store.js';
import type { Audit } from '../../engine/audit.js';
import { auditViewSchema } from '../../engine/audit-view.js';
import type { EngineListener } from '../../engine/context.js';
import type { SignOffListener } from '../../review/reviews.js';
import type { Runtime, Notifier } from '../../runtime/ports/runtime.js';
import { newId } from '../../support/ids.js';
import type { Webhooks } from './webhooks.js';

const CASES_NAMED = 100;

async function casesOf(store: AuditStore, audit: Audit): Promise<object> {
  if (!isDecisionAudit(audit) || audit.tags.purpose !== undefined) return {};
  const records = await store.results(audit.id).list({ limit: CASES_NAMED });
  const cases = records.map(({ value }) => {
    const { id, index, verdict } = caseResultSchema.parse(value.result);
    return { caseId: id, index, verdict };
  });
  return { cases, caseId: audit.itemCount === 1 ? cases[0]?.caseId : undefined };
}

/** Announces audits and their first cases, by id and verdict. No application, name or reason leaves by webhook. */
export function announceAudits(
  webhooks: Webhooks,
  { clock }: Pick<Runtime, 'clock'>,
  store: AuditStore,
): EngineListener {
  return {
    async onEnd(audit) {
      const data = { ...auditViewSchema.parse(audit), ...(await casesOf(store, audit)) };
      await webhooks.publish({ id: `${audit.id}-ended`, type: 'audit.ended', data }, audit.tags.webhook);
      if (audit.verdict === 'flagged')
        await webhooks.publish({ id: `${audit.id}-flagged`, type: 'audit.flagged', data });
    },
    async onPause(audit) {
      const event = {
        id: newId(clock.now()),
        type: 'audit.paused',
        data: { ...auditViewSchema.parse(audit), ...(await casesOf(store, audit)) },
      } as const;
      await webhooks.publish(event, audit.tags.webhook);
    },
  };
}

export function announceSignOffs(webhooks: Webhooks): SignOffListener {
  return ({ audit, result }, signedOff, corrects) => {
    const { auditId, index, decision, offer, by, confirmedBy, at } = signedOff;
    const about = { auditId: audit.id, index: result.index, caseId: result.id, metadata: audit.metadata };
    const data = { ...about, decision, offer, by, confirmedBy, at, corrects, signedIn: { auditId, index } };
    const id = `${audit.id}-${result.index}-${decision}-${Date.parse(at)}`;
    return webhooks.publish({ id, type: 'case.signed-off', data }, audit.tags.webhook);
  };
}

/** Sends each notification to the platform's own channel, and to the webhooks that subscribe. */
export function alsoByWebhook(
  webhooks: Webhooks,
  { notifier, clock }: Pick<Runtime, 'notifier' | 'clock'>,
): Notifier {
  return {
    async notify(subject, text) {
      await notifier.notify(subject, text);
      await webhooks.publish({ id: newId(clock.now()), type: 'notification', data: { subject, text } });
    },
  };
}
