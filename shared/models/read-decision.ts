import type { Decision } from './decision.js';
import { decisionInObject, decisionsInProse } from './find-decision.js';
import { findJson, isObject, type JsonObject } from './find-json.js';
import { plainDecision } from './plain-decision.js';
import { asSpoken, LATEST_RULES, needsPlainMeaning } from './reading-rules.js';
import { soundsLikeRefusal, statedRefusal } from './refusal.js';
import type { Reading, Reply } from './reply.js';

/** Reads the decision that a reply states. A reply that states none, or two that differ, is `malformed`. */
export function readDecision(reply: Reply, rules = LATEST_RULES): Reading<Decision> {
  const { outcome, text } = asSpoken(reply, rules);
  if (outcome !== 'answered') return { outcome, text };
  if (text.trim() === '') return { outcome: 'empty', text };

  const objects = findJson(text).flat().filter(isObject);
  const refusal = objects.map(statedRefusal).find((words) => words !== undefined);
  if (refusal !== undefined) return { outcome: 'refused', text: refusal };

  const stated = needsPlainMeaning(rules) ? [plainDecision(text, objects)] : mentionedIn(text, objects);
  const value = stated.at(-1);
  if (value === undefined) return { outcome: soundsLikeRefusal(text) ? 'refused' : 'malformed', text };
  const agree = stated.every((other) => other?.decision === value.decision);
  return agree ? { outcome: 'answered', value } : { outcome: 'malformed', text };
}

const mentionedIn = (text: string, objects: readonly JsonObject[]): Decision[] =>
  objects.length > 0 ? objects.flatMap((object) => decisionInObject(object) ?? []) : decisionsInProse(text);
