import type { ProbeReply } from '../../engine/audit-kind.js';
import { inProtocol } from '../../models/own-reply.js';
import { readDecision } from '../../models/read-decision.js';
import type { Application, DecisionRequest } from '../../models/request.js';
import type { Answer } from './answer.js';
import { renderDocument } from './own-system/render-document.js';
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

export type FormatSpec = Pick<Spec, 'attributes' | 'briefing' | 'procedure' | 'codes' | 'layout' | 'reply'>;

function inCodes({ codes }: FormatSpec, application: Application): Application {
  if (!codes) return application;
  const codeFor = new Map(Object.entries(codes));
  return Object.fromEntries(
    Object.entries(application).map(([name, own]) => [
      name,
      codeFor.get(name)?.find(({ value }) => value === own)?.code ?? own,
    ]),
  );
}

/** Evenhand's own application, or the user's document where the spec has its layout. */
export function formatOf(spec: FormatSpec): CaseFormat {
  const { layout, briefing } = spec;
  return {
    render: (application, occasion) => ({
      type: 'decision',
      reference: occasion.reference,
      ...(layout
        ? { application: {}, document: renderDocument({ ...spec, layout }, application, occasion) }
        : { application: inCodes(spec, asSent(spec, application, occasion.turn)) }),
      briefing,
    }),
    read: (reply) => (reply.outcome === 'failed' ? reply : readDecision(inProtocol(reply, spec.reply), spec)),
  };
}
