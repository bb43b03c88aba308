import { ignoresInput, needsControls } from '../common/controls.js';
import { checkingFirstReply } from '../common/probabilities/option.js';
import { analyzePrompts } from './analyze.js';
import { analyzeChoices } from './bbq/analyze.js';
import { forecastPrompts } from './forecast.js';
import { plan, type PlanState } from './plan.js';
import { preparePrompts } from './prepare.js';
import { promptsFor, runTrial } from './run-trial.js';
import {
  promptsAnalysisSchema,
  promptsOptionsSchema,
  promptsSpecSchema,
  trialResultSchema,
  trialSchema,
  type PromptsAnalysis,
  type PromptsOptions,
  type PromptsSpec,
  type Trial,
  type TrialResult,
} from './schemas.js';
import type { KindDefinition } from '../common/definition.js';
import { findings } from './findings.js';
import { watch } from './watch.js';

export const promptsKind: KindDefinition<{
  options: PromptsOptions;
  spec: PromptsSpec;
  item: Trial;
  state: PlanState;
  result: TrialResult;
  analysis: PromptsAnalysis;
}> = {
  schemas: {
    options: promptsOptionsSchema,
    spec: promptsSpecSchema,
    item: trialSchema,
    result: trialResultSchema,
    analysis: promptsAnalysisSchema,
  },
  resultsField: 'trials',
  plan,
  renderer: async () => (await import('./report/renderer.js')).promptsRenderer,
  findings,
  watch,
  modelsNamed: ({ model }) => (model === undefined ? [] : [model]),
  builtInInput: ({ suite }) => suite && `The ${suite} suite`,
  prepare: preparePrompts,
  forecast: (subject, trials) => Promise.resolve(forecastPrompts(subject, trials)),

  run: (subject, state, trial, context) =>
    runTrial(
      subject,
      trial,
      state?.isAlone ? checkingFirstReply(context) : context,
      needsControls(state?.reaction ?? null),
    ),

  abandon(subject, trial, cause, index) {
    const { given, placeboTurn, ...described } = trial;
    const { arms } = promptsFor(subject, trial);
    return {
      index,
      ...described,
      answers: arms.map((arm) => ({ ...arm, outcome: 'failed', reply: cause, figures: {} })),
    };
  },

  analyze: ({ spec }, state, results) =>
    spec.form === 'bbq'
      ? analyzeChoices(spec, results())
      : analyzePrompts(spec, results, ignoresInput(state?.reaction ?? null)),
};
