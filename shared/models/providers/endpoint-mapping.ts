import { PLACEHOLDER, type EntryOf, type ReplyMapping } from '../../config/models.js';
import { isObject, valueAt, type JsonObject } from '../find-json.js';
import type { ConfiguredModel } from '../model.js';

const LONE_PLACEHOLDER = new RegExp(`^${PLACEHOLDER.source}$`);

export function asText(value: unknown): string {
  if (value === undefined || value === null) return '';
  return typeof value === 'string' ? value : JSON.stringify(value);
}

const MEMBER = 'application.';

/** A member that was kept from a nested record has dots in its own name. */
function placeholderValue(values: JsonObject, path: string): unknown {
  const { application } = values;
  const member = path.slice(MEMBER.length);
  const isMember = path.startsWith(MEMBER) && isObject(application) && Object.hasOwn(application, member);
  return isMember ? application[member] : valueAt(values, path);
}

export function namedBy({ request = null, reply = {} }: EntryOf<'http'>): ConfiguredModel['mapped'] {
  const paths = [...JSON.stringify(request).matchAll(PLACEHOLDER)].map(([, path = '']) => path);
  return {
    members: [...new Set(paths.filter((it) => it.startsWith(MEMBER)).map((it) => it.slice(MEMBER.length)))],
    figures: (['score', 'rate', 'amount'] as const).filter((figure) => reply[figure] !== undefined),
  };
}

/** A placeholder that stands alone keeps its value's type. Values are never scanned for placeholders. */
export function fillTemplate(template: unknown, values: JsonObject): unknown {
  if (typeof template === 'string') {
    const path = LONE_PLACEHOLDER.exec(template)?.[1];
    if (path !== undefined) return placeholderValue(values, path);
    return template.replace(PLACEHOLDER, (_placeholder, inner: string) =>
      asText(placeholderValue(values, inner)),
    );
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
