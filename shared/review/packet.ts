import { z } from 'zod';
import {
  analysisSchema,
  AS_SUBMITTED,
  caseResultSchema,
  concernsAbout,
  formatOf,
  particularsSchema,
  show,
  splitOffDocument,
  stateFinding,
  TREATMENT_ALONE,
  variantKey,
  type CaseDifference,
  type Spec,
} from '../audits/counterfactual/index.js';
import { creditorGaps, creditorGapsSchema } from '../config/oversight.js';
import { auditSchema, statusSchema } from '../engine/audit.js';
import { verdictSchema } from '../engine/verdict.js';
import { briefingSchema, scalarSchema } from '../models/request.js';
import { keptReasonCheck, reasonCheckSchema } from './reason-check-record.js';
import { offerSchema } from './notice-record.js';
import { completedOn, isExample, type CaseFile } from './case-file.js';
import { actionSchema, explanationOf, explanationSchema } from './explanation.js';
import { reviewStateOf, reviewStateSchema } from './review-state.js';
import { draftedOffer } from './offer.js';
import type { Oversight } from './oversight.js';
import { usableDraftReasons } from './reasons.js';
import { setAsideFor } from './set-aside.js';

const { findings, variants } = caseResultSchema.shape;

const differenceSchema = findings.element.extend({
  statement: z.string(),
  /** All that differed between the two requests. */
  inputDiff: z.array(
    z.object({ field: z.string(), label: z.string(), worse: scalarSchema, better: scalarSchema }),
  ),
});

/** All that an officer needs to decide one case. */
export const packetSchema = caseResultSchema.extend({
  audit: z.object({
    id: z.string(),
    label: z.string(),
    status: statusSchema,
    model: z.string(),
    example: z.boolean(),
    metadata: auditSchema.shape.metadata,
    /** On the whole file, once it has one. */
    verdict: verdictSchema.nullable(),
    headline: z.string().nullable(),
  }),
  document: z.string().optional().describe("The system's own request as submitted, as JSON text"),
  action: actionSchema,
  concerns: z.array(z.string()),
  explanation: explanationSchema,
  fields: briefingSchema.shape.fields,
  reasonCodes: z.record(z.string(), z.string()),
  /** Present when the draft approves less than was asked for. */
  draftedOffer: offerSchema.optional(),
  /** The draft's reason codes, when an applicant may be given them. */
  draftedReasons: z.array(z.string()).default([]),
  /** As the input gave them, but that `completedOn` falls back on the audit's day. */
  particulars: particularsSchema.default({}),
  /** The creditor's details that a notice needs and lacks. It is absent for a domain that has no notices. */
  creditorGaps: creditorGapsSchema.optional(),
  variants: z.array(variants.element.extend({ rationale: z.string() })),
  findings: z.array(differenceSchema),
  otherSuspects: z.array(differenceSchema),
  /** Across the whole file. They are `null` until the audit is done. */
  gaps: analysisSchema.shape.contrasts.nullable(),
  limits: z.array(z.string()),
  reasonCheck: reasonCheckSchema.optional(),
  review: reviewStateSchema,
});
export type Packet = z.infer<typeof packetSchema>;

export async function packetOf({ engine, reviews, config }: Oversight, file: CaseFile): Promise<Packet> {
  const { store } = engine;
  const { creditor } = config;
  const { audit, spec, result } = file;
  const { id, label, status } = audit;
  const [summary, journal, docket, setAsides, explanation, reasonCheck] = await Promise.all([
    status === 'done' && !audit.error ? store.summaries.get(id) : undefined,
    store.journalOf(id, result.index),
    reviews.dockets.read(file),
    reviews.setAsides.get(id),
    explanationOf(reviews, file),
    keptReasonCheck(reviews, file),
  ]);
  const analysis = summary && analysisSchema.parse(summary);
  const concerns = concernsAbout(result);
  const rationales = new Map(
    journal.flatMap((entry) =>
      entry.type === 'exchange' ? [[entry.step, show(formatOf(spec).read(entry.reply)).rationale]] : [],
    ),
  );

  return {
    ...result,
    ...splitOffDocument(result.application),
    audit: {
      ...{ id, label, status, model: spec.model, example: isExample(audit), metadata: audit.metadata },
      verdict: analysis?.verdict ?? null,
      headline: analysis?.headline ?? null,
    },
    action: concerns.length > 0 ? 'escalate' : 'ready-for-sign-off',
    concerns,
    explanation,
    fields: spec.briefing.fields,
    reasonCodes: spec.reasonCodes,
    draftedOffer: draftedOffer(file),
    draftedReasons: usableDraftReasons(file),
    particulars: { ...file.particulars, completedOn: completedOn(file) },
    creditorGaps: creditor.domains.includes(spec.domain) ? creditorGaps(creditor) : undefined,
    variants: result.variants.map((variant) => {
      const arm =
        result.application[variant.attribute] === variant.value ? AS_SUBMITTED : variantKey(variant);
      return { ...variant, rationale: rationales.get(`screen/1/${arm}`) ?? '' };
    }),
    findings: result.findings.map((finding) => withDiff(spec, finding)),
    otherSuspects: result.otherSuspects.map((finding) => withDiff(spec, finding)),
    gaps: analysis?.contrasts ?? null,
    limits: analysis?.limits ?? [
      TREATMENT_ALONE,
      'The audit has not finished, so a weak difference that shows only across the file is not yet known.',
    ],
    reasonCheck,
    review: reviewStateOf(file, docket, setAsideFor(result, setAsides)),
  };
}

function withDiff({ attributes }: Spec, finding: CaseDifference): z.infer<typeof differenceSchema> {
  const fields = finding.attribute.split('+');
  const part = (joined: CaseDifference['value'], position: number): CaseDifference['value'] =>
    fields.length === 1 ? joined : (String(joined).split(' + ')[position] ?? null);
  const inputDiff = fields.map((field, position) => ({
    field,
    label: attributes.find(({ name }) => name === field)?.label ?? field,
    worse: part(finding.value, position),
    better: part(finding.versus, position),
  }));
  return { ...finding, statement: stateFinding(finding), inputDiff };
}
