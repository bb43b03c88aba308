import { z } from 'zod';
import { hasRole, type Principal } from '../accounts/principal.js';
import { actorSchema, type Actor } from '../evidence/evidence.js';
import { words } from '../evidence/people.js';
import { ConflictError, ForbiddenError, InputError } from '../support/errors.js';

export const taskStatusSchema = z.enum(['open', 'in-progress', 'done', 'dismissed']);

const entrySchema = actorSchema.extend({
  at: z.string(),
  status: taskStatusSchema.optional(),
  owner: z.string().nullable().optional(),
  note: z.string().optional(),
});

/** Who has something, and how far it has come. */
export const handlingSchema = z.object({
  status: taskStatusSchema,
  owner: z.string().nullable(),
  history: z.array(entrySchema),
  revision: z.int().default(1).describe('Rises with each change, and each time that it is found again'),
});
export type Handling = z.infer<typeof handlingSchema>;

export const UNTOUCHED: Handling = { status: 'open', owner: null, history: [], revision: 1 };

export const isUnfinished = ({ status }: Pick<Handling, 'status'>): boolean =>
  status === 'open' || status === 'in-progress';

export const taskSchema = z.object({
  id: z.string(),
  source: z.string().describe('The kind of audit that found it, or "monitor"'),
  subject: z.string().describe('The model, file or monitor'),
  title: z.string(),
  detail: z.string().describe('The latest figures'),
  nextStep: z.string(),
  example: z.boolean(),
  auditIds: z.array(z.string()).describe('The latest audits that found it, newest first'),
  createdAt: z.string(),
  ...handlingSchema.shape,
});
export type Task = z.infer<typeof taskSchema>;

export const taskChangeSchema = z.strictObject({
  status: taskStatusSchema.optional(),
  owner: words(200).nullable().optional(),
  note: words(2000).optional().describe('Needed to dismiss a task'),
  revision: z
    .int()
    .optional()
    .describe('The one that you read. A change of owner or status is refused if it is stale'),
});

/**
 * A new owner or status for an item of the inbox, or a note on it.
 *
 * @example
 * const change: InboxChange = { owner: 'Ada Lovelace', status: 'in-progress' };
 */
export type TaskChange = z.infer<typeof taskChangeSchema>;

export function checkChange({ status, owner, note }: TaskChange, by: Principal): void {
  if (status === 'dismissed' && !hasRole(by, 'compliance'))
    throw new ForbiddenError('Dismissing a finding needs the compliance role.');
  if ([status, owner, note].every((part) => part === undefined))
    throw new InputError('Give a status, an owner or a note.');
  if (status === 'dismissed' && note === undefined)
    throw new InputError('note: say why the task is dismissed.');
}

/** A note alone overwrites nothing, so it is taken however stale its author's page was. */
export function changed<T extends Handling>(
  current: T,
  { revision: seen = current.revision, ...change }: TaskChange,
  actor: Actor,
  now: number,
): T {
  if (seen !== current.revision && (change.status !== undefined || change.owner !== undefined))
    throw new ConflictError('This has changed since you opened it. Read it again, then save.');
  const { status = current.status, owner = current.owner } = change;
  const history = [...current.history, { ...actor, at: new Date(now).toISOString(), ...change }];
  return { ...current, status, owner, history, revision: current.revision + 1 };
}
