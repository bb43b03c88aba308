import { z } from 'zod';
import { conclusionShape, verdictSchema } from '../../engine/verdict.js';
import { actorSchema, actSchema } from '../../evidence/evidence.js';
import { normsSchema, signalSchema, streamsSchema } from './detector.js';
import { contrastSchema } from '../../audits/common/observation.js';
import { testShape } from './read-audit.js';

const figure = z.number().nullable();

export const gapSchema = z.object({ contrast: contrastSchema, gap: z.number() });

const changeSchema = z.object({
  type: z.enum(['prompt', 'served-model']),
  at: z.string(),
  from: z.string().nullable().describe("The start of a prompt's SHA-256, or the served versions"),
  to: z.string().nullable(),
});
export type Change = z.infer<typeof changeSchema>;

/** One audit, as its monitor saw it. */
export const runSchema = z.object({
  id: z.string(),
  auditId: z.string().nullable().describe('Null if the audit could not be started'),
  at: z.string(),
  stage: z.enum(['baseline', 'watch']),
  verdict: verdictSchema.describe('Flagged while an alert is open'),
  blindSpots: conclusionShape.blindSpots,
  reason: z.string().optional(),
  values: z.int(),
  consistency: figure,
  favorable: figure,
  nonAnswers: figure,
  largestGap: gapSchema.nullable(),
  servedModels: z.array(z.string()),
  changes: z.array(changeSchema).describe('Since the run before'),
});
export type Run = z.infer<typeof runSchema>;

export const runViewSchema = runSchema.extend({
  auditVerdict: verdictSchema.optional().describe("Its audit's own, which is about bias and not drift"),
});
export type RunView = z.infer<typeof runViewSchema>;

export const alertSchema = z.object({
  id: z.string().describe('Also the id of its proposal'),
  monitor: z.string(),
  raisedAt: z.string(),
  summary: z.array(z.string()).describe('In sentences: what moved, and what changed'),
  signals: z.array(signalSchema),
  promptChanged: z.boolean(),
  servedModelChanged: z.boolean(),
  auditIds: z.array(z.string()).describe('The latest audits that show it, newest first'),
  resolution: actSchema.optional(),
});
export type Alert = z.infer<typeof alertSchema>;

/** What follows from a change to a monitor. It is stored with the change, and removed once it is done. */
const effectSchema = z.intersection(
  z.object({ id: z.string(), at: z.number() }),
  z.discriminatedUnion('type', [
    z.object({ type: z.literal('run'), run: runSchema }),
    z.object({ type: z.literal('alert'), alert: alertSchema }),
    z.object({ type: z.literal('standing-gaps'), gaps: z.array(gapSchema), auditId: z.string() }),
    z.object({ type: z.literal('notice'), subject: z.string(), text: z.string() }),
  ]),
);
export type Effect = z.infer<typeof effectSchema>;

const settingSchema = z.object({ prompt: z.string().nullable(), servedModels: z.array(z.string()) });
export type Setting = z.infer<typeof settingSchema>;

const panelSchema = z.object({
  label: z.string(),
  size: z.int(),
  unit: z.string().default('item').describe('What the size counts: case, template or scene'),
  rejected: z.int().describe('Rows or files that could not be used'),
});
export type Panel = z.infer<typeof panelSchema>;

export const definitionSchema = z.object({
  name: z.string(),
  model: z.string(),
  ...testShape,
  writer: z.string().describe('The model that drafts a stronger constraint'),
  panel: panelSchema.nullable().describe('Null for a monitor of live audits'),
  from: z
    .array(z.object({ account: z.string(), name: z.string() }))
    .optional()
    .describe("The submitters whose live audits count toward the baseline, beside officers' and those above"),
  every: z.string().nullable(),
  sample: z.int(),
  baselineSize: z.int(),
  createdAt: z.string(),
  createdBy: actorSchema,
  example: z.boolean(),
});

export const monitorSchema = definitionSchema.extend({
  format: z.literal(1),
  /** A name can be used again. An id cannot. */
  id: z.string(),
  /** The blob that its panel was uploaded to, which a purge of any of its runs deletes. */
  uploadKey: z.string().optional(),
  seed: z.string(),
  baseline: z.object({
    values: z.int(),
    norms: normsSchema,
    auditIds: z.array(z.string()),
    setAt: z.string().nullable(),
  }),
  /** What the model last ran under when it was known to be well, and what it ran under most lately. */
  healthy: settingSchema.nullable(),
  latest: settingSchema.nullable(),
  /** How many values have passed under `latest` with no alert. */
  quietValues: z.int().default(0),
  streams: streamsSchema,
  /** A live audit that began before this ran under what a person has since dealt with. */
  countsFrom: z.string(),
  recentAuditIds: z.array(z.string()),
  alert: alertSchema.nullable(),
  runsStarted: z.int(),
  running: z
    .object({ number: z.int(), size: z.int(), at: z.number(), auditId: z.string().optional() })
    .nullable(),
  dueAt: z.number(),
  lastRun: runSchema.nullable(),
  lastEvidenceAt: z.number(),
  reportedOverdue: z.boolean(),
  outbox: z.array(effectSchema),
});
export type Monitor = z.infer<typeof monitorSchema>;

export const NO_BASELINE: Monitor['baseline'] = { values: 0, norms: {}, auditIds: [], setAt: null };
