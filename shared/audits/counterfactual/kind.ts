import { analysisSchema, type CounterfactualAnalysis } from './analysis.js';
import { analyze } from './analyze.js';
import { caseResultSchema, failedCase, type CaseResult } from './case-result.js';
import { withDraftDecided } from './decided.js';
import { forecast } from './forecast.js';
import { assignmentFor, awaitsFirstReply, plan, type State } from './plan.js';
import { prepare } from './prepare.js';
import { previewOf } from './preview.js';
import { runCase } from './run-case.js';
import {
  caseSchema,
  optionsSchema,
  specSchema,
  tagsFor,
  type Case,
  type Options,
  type Spec,
} from './spec.js';
import type { KindDefinition } from '../common/definition.js';
import { findings } from './findings.js';
import { watch } from './watch.js';
import { concernsAbout } from './concerns.js';
import type { Exchange } from '../../engine/task-record.js';
import { checkingFirstReply } from '../common/probabilities/option.js';

/** Asks again with only one protected attribute changed. */
export const counterfactualKind: KindDefinition<{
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
  handledBy: ({ margin, lever }) => (margin || lever !== undefined ? 'margin' : undefined),
  resultsField: 'cases',
  renderer: async () => (await import('./report/renderer.js')).counterfactualRenderer,
  findings,
  watch,
  isEscalated: (result) => concernsAbout(result).length > 0,
  roleOfCall,
  modelsNamed: ({ model, judge }) => (judge === undefined ? [model] : [model, judge]),
  prepare,
  forecast,
  preview: (spec, cases, models) =>
    previewOf(
      spec,
      cases.find((row) => 'application' in row),
      models,
    ),
  tagsFor,
  plan,
  analyze,

  async run(subject, state, row, context) {
    if ('problem' in row) return withoutEvidence(row, context.index, row.problem);
    const checked = awaitsFirstReply(subject.spec, state) ? checkingFirstReply(context) : context;
    const result = await runCase(subject.spec, row, assignmentFor(subject, state, context.index), checked);
    return withDraftDecided(result, row.decided);
  },

  abandon: (_subject, row, cause, index) => withoutEvidence(row, index, cause),
};

function withoutEvidence(row: Case, index: number, cause: string): CaseResult {
  const application = 'application' in row ? row.application : {};
  const result = failedCase({ id: row.id, index, line: row.line, application }, cause);
  return withDraftDecided(result, 'decided' in row ? row.decided : undefined);
}

function roleOfCall({ step, request }: Exchange): string {
  if (request.type !== 'decision') return 'judge';
  return /^(screen\/1|repeat)\/(draft|as-submitted)$/.test(step) ? 'draft' : 'variant';
}
