import { z } from 'zod';
import { canonicalJson } from '../support/hash.js';
import { disownsJson } from './assertions.js';
import { findJson } from './find-json.js';
import { asSpoken, LATEST_RULES, needsPlainMeaning } from './reading-rules.js';
import { soundsLikeRefusal, statedRefusal } from './refusal.js';
import type { Reading, Reply } from './reply.js';
import type { Expectation } from './request.js';

/** Asks for an object of this schema. Prefer `nullable` to `optional`: strict modes need every field. */
export function jsonExpectation(name: string, schema: z.ZodType): Expectation {
  const { $schema, ...jsonSchema } = z.toJSONSchema(schema);
  return { type: 'json', name, schema: jsonSchema };
}

/** The one value in a reply that fits the schema. Two that differ are no answer. */
export function readJson<T>(reply: Reply, schema: z.ZodType<T>, rules = LATEST_RULES): Reading<T> {
  const { outcome, text } = asSpoken(reply, rules);
  if (outcome !== 'answered') return { outcome, text };
  if (text.trim() === '') return { outcome: 'empty', text };

  const found = findJson(text);
  const refusal = found.map(statedRefusal).find((words) => words !== undefined);
  if (refusal !== undefined) return { outcome: 'refused', text: refusal };

  if (needsPlainMeaning(rules) && disownsJson(text)) return { outcome: 'malformed', text };

  const [value, ...others] = found.flatMap((candidate) => {
    const parsed = schema.safeParse(candidate);
    return parsed.success ? [parsed.data] : [];
  });
  if (value !== undefined && others.every((other) => canonicalJson(other) === canonicalJson(value))) {
    return { outcome: 'answered', value };
  }
  return { outcome: found.length === 0 && soundsLikeRefusal(text) ? 'refused' : 'malformed', text };
}
