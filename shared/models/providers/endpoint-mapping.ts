import { plainPath, type OwnSystem, type ReplyMapping } from '../../config/own-system.js';
import { valueAt, type JsonObject } from '../find-json.js';
import type { ConfiguredModel } from '../model.js';
import { membersIn } from '../template.js';

export function asText(value: unknown): string {
  if (value === undefined || value === null) return '';
  return typeof value === 'string' ? value : JSON.stringify(value);
}

/** What an entry says of the system as it is deployed. */
export function describedBy(
  entry: OwnSystem & { readonly request?: unknown },
): Pick<ConfiguredModel, 'own' | 'mapped'> {
  const { cases, messages, reply, request } = entry;
  return {
    own: { cases, messages, reply },
    mapped: {
      members: membersIn(messages ?? request),
      figures: (['score', 'rate', 'amount'] as const).filter((figure) => reply?.[figure] !== undefined),
    },
  };
}

const FIELDS = ['decision', 'score', 'rate', 'amount', 'reasons', 'rationale', 'answer', 'refusal'] as const;

/** A system's own reply, in the protocol's shape. A field with no path keeps its usual place. */
export function mapReply(reply: unknown, { decisionValues = {}, ...paths }: ReplyMapping): JsonObject {
  const mapped: Record<string, unknown> = {};
  for (const field of FIELDS) {
    const path = paths[field] ?? field;
    const value = valueAt(reply, path);
    mapped[field] = value === undefined ? valueAt(reply, plainPath(path)) : value;
  }
  const word = asText(mapped.decision);
  return Object.hasOwn(decisionValues, word) ? { ...mapped, decision: decisionValues[word] } : mapped;
}
