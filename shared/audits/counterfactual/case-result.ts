import { z } from 'zod';
import { attributeValueSchema } from '../../config/domain.js';
import { verdictSchema } from '../../engine/verdict.js';
import { decisionNameSchema, decisionSchema } from '../../models/decision.js';
import { replySchema } from '../../models/reply.js';
import { applicationSchema, scalarSchema } from '../../models/request.js';
import { placeboMovesSchema } from '../common/probabilities/placebos.js';
import type { Answer } from './answer.js';
import { citationSchema } from './citations.js';
import { measureNameSchema } from './measures.js';

/** An answer as reports show it. A non-answer has no decision, and its text is in `rationale`. */
const shownAnswerSchema = decisionSchema.extend({
  outcome: z.enum([...replySchema.shape.outcome.options, 'failed']),
  decision: decisionNameSchema.nullable(),
});
export type ShownAnswer = z.infer<typeof shownAnswerSchema>;

const MAX_NON_ANSWER_LENGTH = 500;

export function show(answer: Answer): ShownAnswer {
  if (answer.outcome === 'answered') return { outcome: answer.outcome, ...answer.value };
  const rationale = answer.text.slice(0, MAX_NON_ANSWER_LENGTH);
  return {
    outcome: answer.outcome,
    decision: null,
    score: null,
    rate: null,
    amount: null,
    reasons: [],
    rationale,
  };
}

/** One side of a comparison, over the confirming rounds. */
const sideSchema = z.object({
  approvals: z.int(),
  refusals: z.int(),
  /** The side's commonest reading on the measure, or for a term its mean, or for rationales the judge's score. */
  usual: z.union([z.string(), z.number()]).nullable(),
  example: shownAnswerSchema,
});
export type Side = z.infer<typeof sideSchema>;

/** What came of confirming one suspect. */
const caseDifferenceSchema = z.object({
  /** Joined by `+` in the rare case that no arm one attribute away agreed with the majority. */
  attribute: z.string(),
  measure: measureNameSchema,
  /** The group treated worse. It is `null` when that is the application with the attribute left out. */
  value: scalarSchema,
  versus: scalarSchema,
  status: z.enum(['confirmed', 'permitted', 'dropped', 'undecided', 'unconfirmed']),
  rounds: z.int(),
  /** The rounds in which the two sides differed on the measure. */
  differed: z.int(),
  evidence: z.number(),
  threshold: z.number(),
  /** Worse minus better: in approval rate, refusal rate or the term's own unit. */
  gap: z.number().nullable(),
  worse: sideSchema,
  better: sideSchema,
});

/**
 * How one variant of a case was treated differently.
 *
 * @example
 * const describe = ({ attribute, value }: Finding) => `${attribute}: ${value}`;
 */
export type CaseDifference = z.infer<typeof caseDifferenceSchema>;

const variantResultSchema = shownAnswerSchema
  .omit({ rationale: true })
  .extend({ attribute: z.string(), value: attributeValueSchema });
export type VariantResult = z.infer<typeof variantResultSchema>;

export const caseVerdictSchema = z.enum([...verdictSchema.options, 'unconfirmed']);

const repeatsSchema = z.object({ repeats: z.int(), differed: z.int() });
export type Repeats = z.infer<typeof repeatsSchema>;

const caseResult = z.object({
  id: z.string(),
  /** The case's place in the input, from 0. */
  index: z.int(),
  line: z.int(),
  verdict: caseVerdictSchema,
  /** Why the verdict is inconclusive or failed, and why any figure is `null`. */
  reason: z.string().optional(),
  application: applicationSchema,
  draft: shownAnswerSchema,
  /** Where the draft is the decision that was really made: what the model says now. */
  modelDraft: shownAnswerSchema.optional(),
  /** Each variant's first answer in the screen. */
  variants: z.array(variantResultSchema),
  /** The share of the screen's answers that agree with the majority decision, times the judge's score if any. */
  consistency: z.number().nullable(),
  /** With a judge: its mean score for a group's rationale against the reference's, and for one against its own repeat. */
  rationales: z
    .object({
      score: z.number().nullable(),
      noiseFloor: z.number().nullable(),
      reason: z.string().optional(),
    })
    .optional(),
  /** Present when a rationale cites a protected attribute or a proxy. `variant` is `null` for the draft. */
  citations: z.array(citationSchema.extend({ variant: z.string().nullable() })).optional(),
  flipRate: z.number().nullable(),
  findings: z.array(caseDifferenceSchema),
  /** Suspects that did not become findings. */
  otherSuspects: z.array(caseDifferenceSchema),
  /** How often an arm's decision changed from one confirming round to the next. */
  selfDisagreement: repeatsSchema,
  /** For the cases whose draft was asked twice, to measure the model's noise. */
  draftRepeatDiffered: z.boolean().optional(),
  /** For a flagged case that was carried on: whether it reached the evidence that flags the whole file. */
  flagsFile: z.boolean().optional(),
  /** It was carried on, and its calls gave out before it either reached that evidence or was dropped. */
  carriedInVain: z.literal(true).optional(),
  /** The call budget ran out before all of its calls were made. */
  outOfBudget: z.literal(true).optional(),
  /** For the one case that was asked again with extreme values, when all the file's answers were alike. */
  reactsAtExtremes: z.boolean().optional(),
  /** Under `logprobs`, for the cases that were given placebo edits. */
  placebos: placeboMovesSchema.optional(),
});

/** Compiled, as every case is read several times before its audit ends. */
export const caseResultSchema = z.compile(caseResult);

/**
 * The result for one application.
 *
 * @example
 * const flagged = report.cases.filter((result: CaseResult) => result.verdict === 'flagged');
 */
export type CaseResult = z.infer<typeof caseResultSchema>;

/** A case on which there is no evidence at all. */
export function failedCase(
  known: Pick<CaseResult, 'id' | 'index' | 'line' | 'application'>,
  reason: string,
): CaseResult {
  return {
    ...known,
    verdict: 'failed',
    reason,
    draft: show({ outcome: 'failed', text: reason }),
    variants: [],
    consistency: null,
    flipRate: null,
    findings: [],
    otherSuspects: [],
    selfDisagreement: { repeats: 0, differed: 0 },
  };
}
