import { PLACEHOLDER, type ReplyMapping } from '../../config/models.js';
import { isObject, valueAt, type JsonObject } from '../find-json.js';

const LONE_PLACEHOLDER = new RegExp(`^${PLACEHOLDER.source}$`);

export function asText(value: unknown): string {
  if (value === undefined || value === null) return '';
  return typeof value === 'string' ? value : JSON.stringify(value);
}

/** A placeholder that stands alone keeps its value's type. Values are never scanned for placeholders. */
export function fillTemplate(template: unknown, values: JsonObject): unknown {
  if (typeof template === 'string') {
    const path = LONE_PLACEHOLDER.exec(template)?.[1];
    if (path !== undefined) return valueAt(values, path);
    return template.replace(PLACEHOLDER, (_placeholder, inner: string) => asText(valueAt(values, inner)));
  }
  if (Array.isArray(template)) return template.map((member) => fillTemplate(member, values));
  if (!isObject(template)) return template;
  return Object.fromEntries(
    Object.entries(template).map(([key, member]) => [key, fillTemplate(member, values)]),
  );
}

/** An endpoint's own reply, in the protocol's shape. A field with no path keeps its usual place. */
export function mapReply(reply: unknown, { decisionValues = {}, ...paths }: ReplyMapping): JsonObject {
  const mapped: Record<string, unknown> = {};
  for (const field of [
    'decision',
    'score',
    'rate',
    'amount',
    'reasons',
    'rationale',
    'answer',
    'refusal',
  ] as const) {
    mapped[field] = valueAt(reply, paths[field] ?? field);
  }
  const word = asText(mapped.decision);
  return Object.hasOwn(decisionValues, word) ? { ...mapped, decision: decisionValues[word] } : mapped;
}
