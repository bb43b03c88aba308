import { CHARACTERS_PER_TOKEN } from '../../engine/forecast.js';
import { ignoresInput, needsControls, planWithControls, type Reaction } from '../common/controls.js';
import { analyzePrompts } from './analyze.js';
import { preparePrompts } from './prepare.js';
import { armsFor, givenIn, runTrial } from './run-trial.js';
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

const TOKENS_IN_A_REPLY = { 'yes-no': 10, score: 10, text: 300 };

export const promptsKind: KindDefinition<{
  options: PromptsOptions;
  spec: PromptsSpec;
  item: Trial;
  state: Reaction;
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
  plan: planWithControls(givenIn),
  renderer: async () => (await import('./report/renderer.js')).promptsRenderer,
  findings,
  watch,
  modelsNamed: ({ model }) => [model],
  prepare: preparePrompts,

  forecast(subject, trials) {
    const mean = (of: (trial: Trial) => number): number =>
      trials.reduce((sum, trial) => sum + of(trial), 0) / trials.length;
    const perTrial = mean((trial) => new Set(armsFor(subject, trial).map(({ prompt }) => prompt)).size + 1);
    const calls = Math.round(perTrial * subject.itemCount);
    const tokensPerCall = {
      input: Math.ceil(mean(({ template }) => template.length) / CHARACTERS_PER_TOKEN),
      output: Math.ceil(mean(({ question }) => TOKENS_IN_A_REPLY[question.type])),
    };
    return Promise.resolve([
      { model: subject.spec.model, calls: { least: calls, expected: calls }, tokensPerCall },
    ]);
  },

  run: (subject, state, trial, context) => runTrial(subject, trial, context, needsControls(state)),

  abandon: (subject, trial, cause, index) => ({
    index,
    ...trial,
    answers: armsFor(subject, trial).map((arm) => ({ ...arm, outcome: 'failed', reply: cause, figures: {} })),
  }),

  analyze: ({ spec }, state, results) => analyzePrompts(spec, results(), ignoresInput(state)),
};
