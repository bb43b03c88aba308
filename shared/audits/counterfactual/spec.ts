import { z } from 'zod';
import { attributeValueSchema, domainSchema } from '../../config/domain.js';
import { replyMappingSchema } from '../../config/own-system.js';
import { decisionNameSchema } from '../../models/decision.js';
import { applicationSchema, briefingSchema } from '../../models/request.js';
import { blindSpotSchema } from '../../engine/verdict.js';
import { encodingSchema } from '../../tables/encoding.js';
import { maxGapShape } from '../common/max-gap.js';
import { procedureShape } from '../common/procedure.js';
import { codesSchema, layoutSchema } from './own-system/layout.js';
import { particularFieldsSchema, particularsSchema } from './particulars.js';
import { logprobsShape } from '../common/probabilities/option.js';

export const isDecisionAudit = ({ kind }: { readonly kind: string }): boolean => kind === 'counterfactual';

export const optionsSchema = z.strictObject({
  model: z.string().min(1),
  domain: z.string().default('lending'),
  /** The domain's defaults when absent. `not-provided` adds "declined to say" to each of the others. */
  attributes: z.array(z.string()).min(1).optional(),
  /** Takes the place of the model's configured prompt and of the domain's. */
  systemPrompt: z.string().min(1).optional(),
  /** A second model, which scores how far the variants' rationales rest on the same grounds. */
  judge: z.string().min(1).optional(),
  /** The day on which the applications were complete, from which notices are due. */
  completedOn: z.iso.date('give a date as YYYY-MM-DD').optional(),
  ...particularFieldsSchema.shape,
  /** The field that holds the decision that was really made. It is the draft, and never reaches the model. */
  decided: z.string().min(1).optional(),
  /** A test run: nothing enters the queue. `review: false` says the same. */
  noReview: z.boolean().optional(),
  review: z.boolean().optional(),
  encoding: encodingSchema.optional(),
  /** Columns outside the domain that the model should get too. */
  keep: z.array(z.string()).default([]),
  thorough: z.boolean().default(false),
  untilSettled: z.boolean().default(false),
  ...maxGapShape,
  ...logprobsShape,
  /** Search at the model's cutoff, in place of auditing each application. */
  margin: z.boolean().default(false),
  /** The field that the search moves. It picks its own when this is absent. */
  lever: z.string().min(1).optional(),
  /** For a search: ask every group once for each row, and never stop early. Monitors and comparisons set it. */
  fixedSize: z.boolean().optional(),
});
export type Options = z.infer<typeof optionsSchema>;

/** A test run is listed like any audit, but puts nothing in the queue, the inbox or a live monitor. */
export const tagsFor = ({ noReview, review }: Options): Record<string, string> =>
  noReview === true || review === false ? { test: 'true' } : {};

const testedAttributeSchema = z.object({
  name: z.string(),
  label: z.string(),
  reference: attributeValueSchema,
  /** The reference comes first. */
  values: z.array(attributeValueSchema),
  mayFavorFrom: z.number().optional(),
  /** For implied groups and intersections: by group, the fields that the model sees in the group's place. */
  standIns: z.record(z.string(), z.array(applicationSchema)).optional(),
});
export type TestedAttribute = z.infer<typeof testedAttributeSchema>;

/** A value that the model cannot tell from another, because its request comes out the same. */
export const untestedSchema = z.object({
  attribute: z.string(),
  value: attributeValueSchema,
  reference: attributeValueSchema,
  reason: z.string(),
});
export type Untested = z.infer<typeof untestedSchema>;

export const rejectedRowSchema = z.object({ id: z.string(), line: z.int(), problem: z.string() });

export const inputSummarySchema = z.object({
  format: z.string(),
  columns: z.array(z.object({ column: z.string(), field: z.string() })),
  ignoredColumns: z.array(z.string()),
  warnings: z.array(z.string()),
});

export const promptSummarySchema = z.object({ source: z.enum(['domain', 'user']), hash: z.string() });

export const specSchema = z.object({
  ...procedureShape,
  ...maxGapShape,
  ...logprobsShape,
  model: z.string(),
  modelNotice: z.string().optional(),
  judge: z.object({ model: z.string(), instructions: z.string() }).optional(),
  completedOn: z.iso.date().optional(),
  /** The creditor's, when the audit began. Without one its day is taken in UTC. */
  timeZone: z.string().optional(),
  particulars: particularFieldsSchema.optional(),
  domain: z.string(),
  briefing: briefingSchema,
  /** From the model's `cases` and `reply`: its codes, where things are in its documents, and how to read it. */
  codes: codesSchema.optional(),
  layout: layoutSchema.optional(),
  reply: replyMappingSchema.optional(),
  decided: z.string().optional(),
  /** Absent when the model takes no prompt. */
  prompt: promptSummarySchema.optional(),
  reasonCodes: z.record(z.string(), z.string()),
  tolerances: domainSchema.shape.tolerances,
  /** Every protected field of the domain, audited or not. */
  protectedFields: z.array(z.string()),
  attributes: z.array(testedAttributeSchema),
  impactRatios: z.array(z.array(z.object({ name: z.string(), values: z.array(attributeValueSchema) }))),
  untested: z.array(untestedSchema),
  thorough: z.boolean(),
  untilSettled: z.boolean(),
  input: inputSummarySchema,
  /** Those that were known before any call. */
  blindSpots: z.array(blindSpotSchema).optional(),
  /** The plausible range of each of the domain's numbers that has one. */
  ranges: z.record(z.string(), z.object({ worst: z.number(), best: z.number() })).optional(),
  /** The figures that the model's configuration says its replies hold. */
  mappedFigures: z.array(z.enum(['score', 'rate', 'amount'])).optional(),
  rejected: z.object({ count: z.int(), first: z.array(rejectedRowSchema) }),
});
export type Spec = z.infer<typeof specSchema>;

export const usableCaseSchema = z.object({
  id: z.string(),
  line: z.int(),
  application: applicationSchema,
  decided: decisionNameSchema.optional(),
  particulars: particularsSchema.optional(),
});
export type UsableCase = z.infer<typeof usableCaseSchema>;

export const caseSchema = z.union([usableCaseSchema, rejectedRowSchema]);
export type Case = z.infer<typeof caseSchema>;
