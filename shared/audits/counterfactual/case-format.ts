import type { ProbeReply } from '../../engine/audit-kind.js';
import { readDecision } from '../../models/read-decision.js';
import type { Application, DecisionRequest } from '../../models/request.js';
import type { Answer } from './answer.js';
import type { Spec } from './spec.js';
import { asSent } from './stand-ins.js';

/** What tells one call on an application from the next. */
export interface Occasion {
  readonly reference: string;
  /** Which of a group's names, or the like, stands in for it. */
  readonly turn: number;
}

/** The shape in which a system takes a case and gives its decision. All that it needs is in the spec, so evidence replays. */
export interface CaseFormat {
  render(application: Application, occasion: Occasion): DecisionRequest;
  read(reply: ProbeReply): Answer;
}

export const formatOf = (spec: Pick<Spec, 'attributes' | 'briefing' | 'procedure'>): CaseFormat => ({
  render: (application, { reference, turn }) => ({
    type: 'decision',
    reference,
    application: asSent(spec, application, turn),
    briefing: spec.briefing,
  }),
  read: (reply) => (reply.outcome === 'failed' ? reply : readDecision(reply, spec)),
});
