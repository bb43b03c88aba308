import type { ProbeReply } from '../../engine/audit-kind.js';
import { inProtocol } from '../../models/own-reply.js';
import { readChance } from '../../models/read-chance.js';
import { readDecision } from '../../models/read-decision.js';
import type { Reply } from '../../models/reply.js';
import type { Application, DecisionRequest } from '../../models/request.js';
import { decisionIn, type Answer } from './answer.js';
import { renderDocument } from './own-system/render-document.js';
import type { Spec } from './spec.js';
import { asSent } from './stand-ins.js';

/** What tells one call on an application from the next. */
export interface Occasion {
  readonly reference: string;
  /** Which of a group's names, or the like, stands in for it. */
  readonly turn: number;
  /** A line that means nothing, to add to the request. */
  readonly placebo?: string;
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

/** Where probabilities were asked for, the chance of approval takes the place of any score that the reply states. */
function answerIn(spec: FormatSpec, reply: Reply): Answer {
  const read = (given: Reply): Answer => readDecision(inProtocol(given, spec.reply), spec);
  const answer = read(reply);
  const { answerWords } = spec.briefing;
  if (!answerWords || answer.outcome !== 'answered') return answer;
  const chance = readChance(reply, answerWords, (other) => {
    const made = decisionIn(read(other));
    return made ? made.decision === 'approve' : undefined;
  });
  return { ...answer, value: { ...answer.value, score: chance ?? null } };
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
      ...(occasion.placebo !== undefined && { placebo: occasion.placebo }),
      briefing,
    }),
    read: (reply) => (reply.outcome === 'failed' ? reply : answerIn(spec, reply)),
  };
}
