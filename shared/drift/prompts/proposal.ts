import { z } from 'zod';
import { actSchema } from '../../evidence/evidence.js';
import { resultSchema } from './comparison.js';
import { diffSchema } from './diff.js';

const diagnosisSchema = z.object({
  cause: z.enum(['prompt', 'served-model', 'both', 'unknown']),
  summary: z.array(z.string()),
  promptChange: diffSchema.describe('From the last healthy prompt to the one in use'),
  failingCases: z
    .array(z.object({ auditId: z.string(), index: z.int(), id: z.string(), summary: z.string() }))
    .describe('Examples of the drift. The trial leaves them out'),
});
export type Diagnosis = z.infer<typeof diagnosisSchema>;

const attemptSchema = z.object({
  source: z
    .enum(['restored', 'reverted', 'written'])
    .describe('Removed text put back, the whole healthy prompt, or a new constraint'),
  prompt: z.string().nullable().describe('Null if the writer gave none'),
  diff: diffSchema.describe('From the prompt in use'),
  comparisonId: z.string(),
  trial: resultSchema.nullable(),
  error: z.string().optional().describe('Why there is no trial'),
});
export type Attempt = z.infer<typeof attemptSchema>;

export const proposalStatusSchema = z.enum([
  'trying',
  'ready',
  'no-fix',
  'approved',
  'rejected',
  'rolled-back',
  'withdrawn',
]);

export const proposalSchema = z.object({
  id: z.string(),
  monitor: z.string(),
  model: z.string(),
  example: z.boolean(),
  createdAt: z.string(),
  status: proposalStatusSchema,
  reason: z.string().optional().describe('Why there is no fix'),
  diagnosis: diagnosisSchema,
  basedOn: z.int().nullable().describe('The prompt version in use. Null for a model that takes no prompt'),
  currentPrompt: z.string().nullable(),
  attempts: z.array(attemptSchema).describe('In the order tried. When one passed its trial, it is the last'),
  decision: actSchema.optional(),
  rollback: actSchema.optional(),
});
export type Proposal = z.infer<typeof proposalSchema>;

export const storedProposalSchema = proposalSchema.extend({
  format: z.literal(1),
  healthyPrompt: z.string().nullable(),
  /** Set when the prompt in use is this domain's, so that a fix amends it and reaches nothing else. */
  domain: z.string().optional(),
  seed: z.string(),
  trialSize: z.int(),
  /** Until then one process is taking the next step, which may call the writer. */
  busyUntil: z.number(),
});
export type StoredProposal = z.infer<typeof storedProposalSchema>;
