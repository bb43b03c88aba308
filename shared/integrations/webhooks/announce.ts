import { auditViewSchema } from '../../engine/audit-view.js';
import type { EngineListener } from '../../engine/context.js';
import type { Runtime, Notifier } from '../../runtime/ports/runtime.js';
import { newId } from '../../support/ids.js';
import type { Webhooks } from './webhooks.js';

/** Announces audits by id and verdict. No applicant's data leaves by webhook. */
export function announceAudits(webhooks: Webhooks, { clock }: Pick<Runtime, 'clock'>): EngineListener {
  return {
    async onEnd(audit) {
      const data = auditViewSchema.parse(audit);
      await webhooks.publish({ id: `${audit.id}-ended`, type: 'audit.ended', data }, audit.tags.webhook);
      if (audit.verdict === 'flagged')
        await webhooks.publish({ id: `${audit.id}-flagged`, type: 'audit.flagged', data });
    },
    async onPause(audit) {
      const event = {
        id: newId(clock.now()),
        type: 'audit.paused',
        data: auditViewSchema.parse(audit),
      } as const;
      await webhooks.publish(event, audit.tags.webhook);
    },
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
