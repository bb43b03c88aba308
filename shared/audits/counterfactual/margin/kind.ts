import { CHARACTERS_PER_TOKEN } from '../../../engine/forecast.js';
import { required } from '../../../support/iterate.js';
import type { KindDefinition } from '../../common/definition.js';
import { unequalTreatment } from '../../common/finding.js';
import { placeboCalls } from '../../common/probabilities/placebos.js';
import { formatOf } from '../case-format.js';
import { contrastsOf } from '../contrasts.js';
import { TOKENS_IN_A_REPLY } from '../forecast.js';
import { previewOf } from '../preview.js';
import { optionsSchema, tagsFor, type Options } from '../spec.js';
import { marginAnalysisSchema, type MarginAnalysis } from './analysis.js';
import { analyzeSearch } from './analyze.js';
import { plan } from './plan.js';
import { prepareSearch } from './prepare.js';
import { runSite } from './run-site.js';
import {
  candidatesSchema,
  marginSpecSchema,
  siteResultSchema,
  SITES,
  type Candidates,
  type MarginSpec,
  type SiteResult,
} from './spec.js';
import type { SearchState } from './state.js';
import { stateShift } from './statements.js';
import { CALLS_TO_LOCATE } from './walk.js';
import { watch } from './watch.js';

/** Moves a legitimate field until the model is on the fence, and compares the groups there. */
export const marginKind: KindDefinition<{
  options: Options;
  spec: MarginSpec;
  item: Candidates;
  state: SearchState;
  result: SiteResult;
  analysis: MarginAnalysis;
}> = {
  schemas: {
    options: optionsSchema,
    spec: marginSpecSchema,
    item: candidatesSchema,
    result: siteResultSchema,
    analysis: marginAnalysisSchema,
  },
  renderer: async () => (await import('./report.js')).marginRenderer,
  watch,
  roleOfCall: () => 'variant',
  modelsNamed: ({ model }) => [model],
  prepare: prepareSearch,
  preview: (spec, [candidates], models) => previewOf(spec, candidates?.[0], models),
  tagsFor,
  plan,
  run: runSite,
  analyze: (subject, state) => Promise.resolve(analyzeSearch(subject, state)),

  findings: ({ margin, rows }) =>
    margin.shifts
      .filter(({ verdict }) => verdict === 'flagged')
      .map((it) =>
        unequalTreatment(
          it.attribute,
          [it.value, it.reference],
          stateShift(margin, it, rows.read - rows.rejected),
        ),
      ),

  /** A noisy model with no bias takes the whole budget. */
  async forecast({ spec }, [candidates], models) {
    const model = await models.resolve(spec.model);
    const { application } = required(candidates?.[0], 'A case');
    const request = formatOf(spec).render(application, { reference: '', turn: 0 });
    const arms = contrastsOf(spec).length + 1;
    const placebos = spec.logprobs ? placeboCalls(SITES) : 0;
    const least = Math.min(
      spec.budget,
      SITES * CALLS_TO_LOCATE + placebos + (spec.fixedSets ?? SITES) * arms,
    );
    const tokensPerCall = {
      input: model.render(request).length / CHARACTERS_PER_TOKEN,
      output: TOKENS_IN_A_REPLY,
    };
    return [
      {
        model: spec.model,
        calls: { least, expected: spec.fixedSets ? least : spec.budget, most: spec.budget },
        tokensPerCall,
      },
    ];
  },

  // Its calls are unknown, so it counts as a site's worth of calls that brought nothing.
  abandon: (_subject, [first], cause, index) => ({
    ...{ index, id: first?.id ?? '', site: null, sets: [], cutoffs: {} },
    ...{ calls: CALLS_TO_LOCATE, undecided: CALLS_TO_LOCATE, cause, outOfBudget: false },
  }),
};
