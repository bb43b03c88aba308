import type { z } from 'zod';
import { InputError } from './errors.js';

const MAX_ISSUES_SHOWN = 5;

/** Names each field that a schema refused, with the cause. */
function describeIssues({ issues }: z.ZodError): string {
  return issues
    .slice(0, MAX_ISSUES_SHOWN)
    .map(({ path, message }) => (path.length === 0 ? message : `${path.map(String).join('.')}: ${message}`))
    .join('; ');
}

/** Validates what came from outside. `subject` says where it came from. */
export function parseInput<T>(schema: z.ZodType<T>, value: unknown, subject: string): T {
  const parsed = schema.safeParse(value);
  if (!parsed.success) throw new InputError(`${subject}: ${describeIssues(parsed.error)}`);
  return parsed.data;
}
