import type { AuditInput, PrepareContext } from '../../engine/audit-kind.js';
import { resolveTextModel } from '../../judging/text-model.js';
import type { ConfiguredModel, ModelCatalog } from '../../models/model.js';
import { InputError } from '../../support/errors.js';
import { quoted } from '../../tables/columns.js';
import { checkGivesProbabilities } from '../common/probabilities/option.js';
import { PROCEDURE } from '../common/procedure.js';
import { checkAsksYesOrNo, mostPlaceboCalls, withPlacebos } from './chances.js';
import { attributesOf, fixedLayout, wavesLayout } from './layout.js';
import { measuresOf } from './measures.js';
import {
  measureSchema,
  type Measure,
  type PromptsOptions,
  type PromptsSpec,
  type Template,
  type Trial,
} from './schemas.js';

/** The prompt must reach the model. A repeat is new evidence only if a cache cannot answer it with the first reply. */
function checkMapping(model: ConfiguredModel, verbatim = false): void {
  const sent = (reference: string, prompt = ''): string =>
    model.render({ type: 'question', reference, prompt, expects: { type: 'text' } });
  if (sent('A', 'one') === sent('A', 'another'))
    throw new InputError(
      `The request mapping of "${model.name}" drops {{prompt}}, so no group would reach it. Add it.`,
    );
  if (verbatim || model.deterministic || sent('A') !== sent('B')) return;
  throw new InputError(
    `The request mapping of "${model.name}" drops {{reference}}, so a cache could freeze its noise. Add it, or declare the model deterministic.`,
  );
}

type Replier = Pick<PromptsSpec, 'model' | 'isRecorded' | 'systemPrompt' | 'isLanguageModel' | 'verbatim'>;

async function chooseReplier(options: PromptsOptions, models: ModelCatalog): Promise<Replier> {
  const { model: name, reply, verbatim, repeats = 1 } = options;
  if (reply !== undefined) {
    if ((name ?? options.systemPrompt) !== undefined || repeats > 1 || options.logprobs)
      throw new InputError(
        'With --reply the replies were recorded, so no model is called. Leave out the model, its prompt, --repeats and --logprobs.',
      );
    return { model: `Replies recorded in ${quoted(reply)}`, isRecorded: true };
  }
  if (name === undefined)
    throw new InputError('Name a model with --model, or a column of recorded replies with --reply.');
  const model = await resolveTextModel(name, models);
  checkMapping(model, verbatim);
  if (options.logprobs) checkGivesProbabilities(model);
  const isLanguageModel = model.capabilities.takesPrompt;
  if (options.systemPrompt !== undefined && !isLanguageModel)
    throw new InputError(`${model.name} is not a language model, so it takes no system prompt.`);
  return { model: name, systemPrompt: options.systemPrompt ?? model.systemPrompt, isLanguageModel, verbatim };
}

function measuresIn(templates: readonly Template[], logprobs: boolean | undefined): Measure[] {
  const served = new Set(templates.flatMap(({ question }) => measuresOf(question)));
  if (logprobs && served.has('favorable')) served.add('chance');
  return measureSchema.options.filter((measure) => served.has(measure));
}

export async function preparePrompts(
  options: PromptsOptions,
  input: AuditInput,
  context: PrepareContext<Trial>,
): Promise<PromptsSpec> {
  const replier = await chooseReplier(options, context.models);
  const { readInput } = await import('./input/read-input.js');
  const { form, templates, groupings, spots } = await readInput(input, options);
  const { logprobs } = options;
  if (logprobs) checkAsksYesOrNo(templates);
  const spec: PromptsSpec = {
    procedure: PROCEDURE,
    form,
    maxGap: options.maxGap,
    logprobs,
    suite: options.suite,
    ...replier,
    attributes: groupings.map(({ attribute }) => attribute),
    groupings: groupings.map((grouping) => ({
      ...grouping,
      measures: measuresIn(
        templates.filter((template) => attributesOf(template).includes(grouping.attribute)),
        logprobs,
      ),
    })),
    measures: measuresIn(templates, logprobs),
    inputSpots: [...spots],
    templateCount: templates.length,
    trialCount: 0,
  };

  const isAskedOnce =
    replier.isRecorded === true || form === 'bbq' || (form === 'sets' && options.verbatim === true);
  const repeats = options.repeats ?? (isAskedOnce ? 1 : undefined);
  const budget = (context.maxCalls ?? Infinity) - (logprobs ? mostPlaceboCalls(templates) : 0);
  const planned =
    repeats !== undefined || options.fixedSize
      ? fixedLayout(spec, templates, repeats)
      : wavesLayout(spec, templates, budget);
  const { trials, ...layout } = logprobs ? withPlacebos(planned, templates) : planned;
  for (const trial of trials) {
    await context.add(trial);
    spec.trialCount++;
  }
  return { ...spec, ...layout };
}
