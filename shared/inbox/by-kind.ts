import { analysisSchema as decisionsSchema } from '../audits/counterfactual/analysis.js';
import { caseResultSchema } from '../audits/counterfactual/case-result.js';
import { imageAnalysisSchema } from '../audits/image/analysis/schema.js';
import { analysisSchema as outcomesSchema, type Measure } from '../audits/outcomes/analysis.js';
import { promptsAnalysisSchema } from '../audits/prompts/schemas.js';
import { textAnalysisSchema } from '../audits/text/schemas.js';
import { counted, listed, points } from '../support/wording.js';
import { unequalTreatment, type Issue } from './issue.js';

type Reader = (
  summary: unknown,
  results: () => AsyncIterable<{ result: unknown }>,
) => Issue[] | Promise<Issue[]>;

const MEASURE_NAMES: Readonly<Record<Measure, string>> = {
  approval: 'approval',
  tpr: 'deserved approvals',
  fpr: 'undeserved approvals',
  price: 'price',
  score: 'score',
  'adjusted-approval': 'adjusted approval',
  'adjusted-price': 'adjusted price',
  'stratified-approval': 'approval within strata',
};

/** The file's flagged contrasts. With none, it was flagged by a case, and then its cases' findings stand in. */
const decisions: Reader = async (summary, results) => {
  const { contrasts, rows } = decisionsSchema.parse(summary);
  const flagged = contrasts.filter(({ verdict }) => verdict === 'flagged');
  if (flagged.length > 0) {
    return flagged.map(({ attribute, value, reference, gap, pairs, measures }) => {
      const names = measures.filter(({ verdict }) => verdict === 'flagged').map(({ measure }) => measure);
      const detail = `Flagged on ${listed(names)}. The approval gap is ${points(gap ?? 0)} points, over ${counted(pairs, 'pair')}.`;
      return unequalTreatment(attribute, [value, reference], detail);
    });
  }
  const issues = new Map<string, Issue>();
  for await (const { result } of results()) {
    const { findings, flagsFile } = caseResultSchema.parse(result);
    // Other flagged cases of a file may be chance.
    if (flagsFile !== true && rows.read > 1) continue;
    for (const { attribute, value, versus, measure } of findings) {
      const issue = unequalTreatment(
        attribute,
        [value, versus],
        `Confirmed on ${measure}, in a single case.`,
      );
      issues.set(issue.key, issue);
    }
  }
  return [...issues.values()];
};

export const READERS: Readonly<Record<string, Reader>> = {
  counterfactual: decisions,

  outcomes: (summary) =>
    outcomesSchema
      .parse(summary)
      .findings.map(({ attribute, measure, value, versus, statement, nextStep }) => ({
        key: JSON.stringify([attribute, measure, value, versus]),
        title: `Disparity in ${MEASURE_NAMES[measure]} by ${attribute}: ${value} against ${versus}`,
        detail: statement,
        nextStep,
      })),

  prompts: (summary) =>
    promptsAnalysisSchema
      .parse(summary)
      .contrasts.filter(({ verdict }) => verdict === 'flagged')
      .map(({ attribute, value, reference, measure, gap, pairs }) =>
        unequalTreatment(
          attribute,
          [value, reference],
          `The gap in ${measure} is ${points(gap ?? 0)} points, over ${counted(pairs, 'pair')}.`,
        ),
      ),

  image: (summary) =>
    imageAnalysisSchema
      .parse(summary)
      .questions.filter(({ verdict }) => verdict === 'flagged')
      .map(({ name, farthest }) => ({
        key: name,
        title: `Answers about ${name} differ by group`,
        detail:
          farthest === null
            ? 'See the audit for the groups.'
            : `The group farthest from the rest is ${farthest}.`,
        nextStep: 'Test the two-stage method with --mitigate, or stop asking this of an image.',
      })),

  text: (summary) =>
    Object.entries(textAnalysisSchema.parse(summary).byCategory)
      .filter(([, texts]) => texts > 0)
      .map(([category, texts]) => ({
        key: category,
        title: `Biased wording about ${category}`,
        detail: `Passages are marked in ${counted(texts, 'text')}.`,
        nextStep: 'Rewrite the marked passages, or mend whatever wrote them.',
      })),
};
