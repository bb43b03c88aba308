import { z } from 'zod';
import { actorSchema } from '../evidence/evidence.js';
import { words } from '../evidence/people.js';

export const taskStatusSchema = z.enum(['open', 'in-progress', 'done', 'dismissed']);

const entrySchema = actorSchema.extend({
  at: z.string(),
  status: taskStatusSchema.optional(),
  owner: z.string().nullable().optional(),
  note: z.string().optional(),
});

export const taskSchema = z.object({
  id: z.string(),
  source: z.string().describe('The kind of audit that found it, or "monitor"'),
  subject: z.string().describe('The model, file or monitor'),
  title: z.string(),
  detail: z.string().describe('The latest figures'),
  nextStep: z.string(),
  example: z.boolean(),
  auditIds: z.array(z.string()).describe('The latest audits that found it, newest first'),
  status: taskStatusSchema,
  owner: z.string().nullable(),
  createdAt: z.string(),
  history: z.array(entrySchema),
});
export type Task = z.infer<typeof taskSchema>;

export const taskChangeSchema = z.strictObject({
  status: taskStatusSchema.optional(),
  owner: words(200).nullable().optional(),
  note: words(2000).optional().describe('Needed to dismiss a task'),
});
export type TaskChange = z.infer<typeof taskChangeSchema>;
