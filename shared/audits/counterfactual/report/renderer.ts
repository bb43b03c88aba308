import { z } from 'zod';
import { caseResultSchema, type CaseResult } from '../case-result.js';
import { groupName } from '../group-name.js';
import { stateContrast } from '../statements.js';
import type { Cell } from '../../../reports/parts/csv.js';
import type { Renderer } from '../../../reports/source.js';
import { blocks } from './blocks.js';
import { analysisOf, casesOf, explainCase } from './read.js';

const eachFinding =
  (field: 'attribute' | 'measure' | 'value' | 'versus') =>
  ({ findings }: CaseResult): Cell =>
    findings.map((finding) => String(finding[field])).join(' | ');

const CSV_COLUMNS: Readonly<Record<string, (result: CaseResult) => Cell>> = {
  id: ({ id }) => id,
  line: ({ line }) => line,
  verdict: ({ verdict }) => verdict,
  decision: ({ draft }) => draft.decision,
  rate: ({ draft }) => draft.rate,
  amount: ({ draft }) => draft.amount,
  reasons: ({ draft }) => draft.reasons.join(' | '),
  rationale: ({ draft }) => draft.rationale,
  flip_rate: ({ flipRate }) => flipRate,
  attribute: eachFinding('attribute'),
  measure: eachFinding('measure'),
  treated_worse: eachFinding('value'),
  versus: eachFinding('versus'),
  explanation: explainCase,
  rationale_score: ({ rationales }) => rationales?.score,
};

/** What a person has since decided, which review adds to a result as it is read. */
const reviewedSchema = z.object({
  signedOff: z
    .object({
      decision: z.string(),
      by: z.string(),
      at: z.string(),
      final: z.boolean(),
      confirmedBy: z.string().optional(),
    })
    .optional(),
});

const REVIEW_COLUMNS = ['final_decision', 'decided_by', 'confirmed_by', 'decided_at'];

function reviewCells(listed: unknown): Cell[] {
  const { signedOff } = reviewedSchema.parse(listed);
  if (!signedOff?.final) return REVIEW_COLUMNS.map(() => undefined);
  return [signedOff.decision, signedOff.by, signedOff.confirmedBy, signedOff.at];
}

export const counterfactualRenderer: Renderer = {
  title: 'Decision audit',
  headline: (source) => analysisOf(source).headline,
  blocks,

  async *csv(source) {
    const isReviewed = source.withSignOffs === true;
    yield [...Object.keys(CSV_COLUMNS), ...(isReviewed ? REVIEW_COLUMNS : [])];
    for await (const listed of source.results()) {
      const result = caseResultSchema.parse(listed);
      yield [
        ...Object.values(CSV_COLUMNS).map((cell) => cell(result)),
        ...(isReviewed ? reviewCells(listed) : []),
      ];
    }
  },

  async *junit(source) {
    const { contrasts, placebo } = analysisOf(source);
    for (const contrast of contrasts) {
      const { attribute, value, reference, verdict, reason } = contrast;
      const message = verdict === 'flagged' ? stateContrast(contrast, placebo !== undefined) : reason;
      yield {
        group: `contrasts.${attribute}`,
        name: `${groupName(attribute, value)} against ${groupName(attribute, reference)}`,
        verdict,
        message,
      };
    }
    for await (const result of casesOf(source)) {
      yield { group: 'cases', name: result.id, verdict: result.verdict, message: explainCase(result) };
    }
  },
};
