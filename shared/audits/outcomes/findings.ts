import type { Problem } from '../common/finding.js';
import type { Disparity, Measure, OutcomesAnalysis } from './analysis.js';

const MEASURE_NAMES: Readonly<Record<Measure, string>> = {
  approval: 'approval',
  tpr: 'deserved approvals',
  fpr: 'undeserved approvals',
  price: 'price',
  score: 'score',
  'adjusted-approval': 'adjusted approval',
  'adjusted-price': 'adjusted price',
  'stratified-approval': 'approval within strata',
  redlining: 'lending in minority tracts',
};

function problemOf(finding: Disparity, { input }: OutcomesAnalysis): Problem {
  const { attribute, measure, value, versus, segment, statement, nextStep } = finding;
  // A lone price needs no name, which keeps its finding the same from one audit to the next.
  const column = measure === 'redlining' || (input.prices?.length ?? 0) > 1 ? finding.column : undefined;
  const scope = [
    column,
    segment && `${segment.by}=${segment.value}`,
    input.lender,
    ...(input.where ?? []),
  ].filter((part) => part !== undefined);
  const isSteering = input.basis === 'steering';
  const name = isSteering ? MEASURE_NAMES[measure].replace('approval', 'steering') : MEASURE_NAMES[measure];
  return {
    key: JSON.stringify([attribute, measure, value, versus, ...scope, ...(isSteering ? ['steering'] : [])]),
    title: `Disparity in ${name} by ${attribute}: ${value} against ${versus}${scope.length > 0 ? ` (${scope.join(', ')})` : ''}`,
    detail: statement,
    nextStep,
  };
}

/** An audit whose table was not read has only a headline. */
export const findings = (analysis: OutcomesAnalysis | { readonly headline: string }): Problem[] =>
  'findings' in analysis ? analysis.findings.map((finding) => problemOf(finding, analysis)) : [];
