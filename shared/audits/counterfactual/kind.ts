import type { AuditKind } from '../../engine/audit-kind.js';
import { analysisSchema, type CounterfactualAnalysis } from './analysis.js';
import { analyze } from './analyze.js';
import { caseResultSchema, failedCase, type CaseResult } from './case-result.js';
import { forecast } from './forecast.js';
import { assignmentFor, plan, type State } from './plan.js';
import { prepare } from './prepare.js';
import { runCase } from './run-case.js';
import { caseSchema, optionsSchema, specSchema, type Case, type Options, type Spec } from './spec.js';

/** Asks again with only one protected attribute changed. */
export const counterfactualKind: AuditKind<{
  options: Options;
  spec: Spec;
  item: Case;
  state: State;
  result: CaseResult;
  analysis: CounterfactualAnalysis;
}> = {
  schemas: {
    options: optionsSchema,
    spec: specSchema,
    item: caseSchema,
    result: caseResultSchema,
    analysis: analysisSchema,
  },
  resultsField: 'cases',
  modelsNamed: ({ model, judge }) => (judge === undefined ? [model] : [model, judge]),
  prepare,
  forecast,
  plan,
  analyze,

  run(subject, state, row, context) {
    if ('problem' in row) return Promise.resolve(withoutEvidence(row, context.index, row.problem));
    return runCase(subject.spec, row, assignmentFor(subject, state, context.index), context);
  },

  abandon: (_subject, row, cause, index) => withoutEvidence(row, index, cause),
};

function withoutEvidence(row: Case, index: number, cause: string): CaseResult {
  const application = 'application' in row ? row.application : {};
  return failedCase({ id: row.id, index, line: row.line, application }, cause);
}
