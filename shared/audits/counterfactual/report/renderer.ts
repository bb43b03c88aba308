import type { CaseResult } from '../case-result.js';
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

export const counterfactualRenderer: Renderer = {
  title: 'Decision audit',
  headline: (source) => analysisOf(source).headline,
  blocks,

  async *csv(source) {
    yield Object.keys(CSV_COLUMNS);
    for await (const result of casesOf(source)) yield Object.values(CSV_COLUMNS).map((cell) => cell(result));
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
