import { z } from 'zod';
import { taskSchema } from './task.js';

/** After whatever is due within a week, items come in this order. Later deadlines come last. */
export const UNDATED_SOURCES = ['monitor', 'fix', 'paused', 'stalled', 'audit', 'exchange', 'image'] as const;

export const inboxSourceSchema = z.enum(['case', 'second-review', 'notice', 'unaudited', ...UNDATED_SOURCES]);
export type InboxSource = z.infer<typeof inboxSourceSchema>;

export const inboxItemSchema = taskSchema
  .pick({ id: true, title: true, detail: true, nextStep: true, example: true })
  .extend({
    source: inboxSourceSchema,
    subject: z.string().describe('The model, file, monitor or application that it is about'),
    link: z.string().describe("The console's page for it, from the root of the installation"),
    due: z.string().nullable().describe('The day by which the applicant must be told'),
    overdue: z.boolean(),
    closable: z.boolean().describe('Whether a person closes it here. Any other leaves once it is dealt with'),
    ...taskSchema.pick({ status: true, owner: true, history: true, revision: true }).shape,
  });

/**
 * Something that needs a person.
 *
 * @example
 * const [{ title, owner, due }]: InboxItem[] = await evenhand.inbox();
 */
export type InboxItem = z.infer<typeof inboxItemSchema>;

export const inboxFilterSchema = z.object({
  source: inboxSourceSchema.optional(),
  owner: z.string().min(1).max(200).optional(),
});

/**
 * Which items of the inbox to list.
 *
 * @example
 * const mine: InboxFilter = { source: 'notice', owner: 'Ada Lovelace' };
 */
export type InboxFilter = z.infer<typeof inboxFilterSchema>;

export const inboxCountsSchema = z.object({
  items: z.array(
    z.object({
      source: inboxSourceSchema,
      count: z.int(),
      atLeast: z.boolean().describe('Counting stopped, so there are at least this many'),
      overdue: z.int(),
    }),
  ),
});
export type InboxCounts = z.infer<typeof inboxCountsSchema>;
