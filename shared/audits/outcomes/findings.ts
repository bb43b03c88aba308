import type { Problem } from '../common/finding.js';
import type { Measure, OutcomesAnalysis } from './analysis.js';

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

/** An audit whose table was not read has only a headline. */
export const findings = (analysis: OutcomesAnalysis | { readonly headline: string }): Problem[] =>
  ('findings' in analysis ? analysis.findings : []).map(
    ({ attribute, measure, value, versus, statement, nextStep }) => ({
      key: JSON.stringify([attribute, measure, value, versus]),
      title: `Disparity in ${MEASURE_NAMES[measure]} by ${attribute}: ${value} against ${versus}`,
      detail: statement,
      nextStep,
    }),
  );
