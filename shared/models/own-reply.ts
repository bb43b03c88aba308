import type { ReplyMapping } from '../config/own-system.js';
import { findJson, isObject, type JsonObject } from './find-json.js';
import { asText, mapReply } from './providers/endpoint-mapping.js';
import { withoutReasoning } from './reasoning.js';
import { soundsLikeRefusal } from './refusal.js';
import type { Reply } from './reply.js';

export const isLowerBetter = ({ approveAtMost, lowerScoreIsBetter }: ReplyMapping = {}): boolean =>
  approveAtMost !== undefined || lowerScoreIsBetter === true;

const hasCutoff = ({ approveAtMost, approveAtLeast }: ReplyMapping): boolean =>
  (approveAtMost ?? approveAtLeast) !== undefined;

function scoreIn(value: unknown): number | undefined {
  const score = typeof value === 'string' && value.trim() !== '' ? Number(value) : value;
  return typeof score === 'number' && Number.isFinite(score) ? score : undefined;
}

function fieldsIn(answer: unknown, mapping: ReplyMapping): JsonObject {
  const { approveAtMost = Infinity, approveAtLeast = -Infinity, decisionValues } = mapping;
  // A function may return its score, or its word, with nothing around it.
  const fields =
    typeof answer === 'object'
      ? mapReply(answer, mapping)
      : mapReply({ [hasCutoff(mapping) ? 'score' : 'decision']: answer }, { decisionValues });
  const score = scoreIn(fields.score);
  const passes = score !== undefined && score <= approveAtMost && score >= approveAtLeast;
  return {
    ...fields,
    ...(hasCutoff(mapping) && { decision: score === undefined ? undefined : passes ? 'approve' : 'deny' }),
    // Every comparison takes a higher score to be the better one.
    ...(isLowerBetter(mapping) && { score: score === undefined ? undefined : 0 - score }),
  };
}

/** A system's own reply to a decision, reworded as Evenhand's protocol would have it. */
export function inProtocol(reply: Reply, mapping: ReplyMapping | undefined): Reply {
  if (mapping === undefined || reply.outcome !== 'answered') return reply;
  const { tool, decisionValues = {} } = mapping;
  const whole = reply.unmapped ?? withoutReasoning(reply.text);
  const calls = reply.toolCalls ?? [];
  const sources =
    tool === undefined ? [whole] : calls.filter(({ name }) => name === tool).map((it) => it.arguments);
  const answers = sources.flatMap((it) =>
    Object.hasOwn(decisionValues, it.trim()) ? [it.trim()] : findJson(it),
  );
  const fields = answers.map((answer) => fieldsIn(answer, mapping));

  const stated = fields.filter(({ decision, refusal }) => (decision ?? refusal) !== undefined);
  if (stated.length > 0) return { ...reply, text: stated.map(asText).join('\n') };
  // An endpoint's `answer`, or plain prose, may still state a decision in words.
  const isProse =
    reply.unmapped === undefined ? !answers.some(isObject) : fields.some((it) => it.answer !== undefined);
  if (isProse && tool === undefined && !hasCutoff(mapping)) return reply;
  const text = [whole, ...calls.map((it) => `${it.name}(${it.arguments})`)].filter(Boolean).join('\n');
  return {
    ...reply,
    outcome: answers.length === 0 && soundsLikeRefusal(whole) ? 'refused' : 'malformed',
    text,
  };
}
