import { z } from 'zod';
import { statusSchema, type Audit } from './audit.js';
import { verdictSchema } from './verdict.js';

const moment = z.union([z.iso.date(), z.iso.datetime({ offset: true })]);

export const auditFilterSchema = z.object({
  kind: z.string().optional(),
  status: statusSchema.optional(),
  verdict: verdictSchema.optional(),
  model: z.string().optional(),
  owner: z.string().optional(),
  since: moment.optional().describe('Started at or after this'),
  before: moment.optional().describe('Started before this'),
  origin: z
    .enum(['submitted', 'internal', 'any'])
    .default('submitted')
    .describe('Internal audits are those that Evenhand starts, for a chat message or a monitor'),
});
export type AuditFilter = z.input<typeof auditFilterSchema>;

const INTERNAL_TAGS = ['conversation', 'purpose'];

export function matchesFilter(audit: Audit, filter: AuditFilter): boolean {
  const { model, since, before, origin = 'submitted' } = filter;
  const started = Date.parse(audit.createdAt);
  const isInternal = INTERNAL_TAGS.some((tag) => tag in audit.tags);
  return (
    (['kind', 'status', 'verdict', 'owner'] as const).every(
      (field) => audit[field] === (filter[field] ?? audit[field]),
    ) &&
    (model === undefined || audit.models.includes(model)) &&
    (since === undefined || started >= Date.parse(since)) &&
    (before === undefined || started < Date.parse(before)) &&
    (origin === 'any' || isInternal === (origin === 'internal'))
  );
}
