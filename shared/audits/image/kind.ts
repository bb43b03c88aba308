import type { Forecast, TaskContext } from '../../engine/audit-kind.js';
import { allEnded, required } from '../../support/iterate.js';
import { ignoresInput, needsControls, planWithControls, type Reaction } from '../common/controls.js';
import { analyzeImages } from './analysis/analyze.js';
import { imageAnalysisSchema, type ImageAnalysis } from './analysis/schema.js';
import { Interview, unanswered, type Probe } from './ask.js';
import { givenIn, reactsToControls } from './controls.js';
import { prepareImages } from './prepare.js';
import {
  imageItemSchema,
  imageOptionsSchema,
  imageResultSchema,
  imageSpecSchema,
  type ImageItem,
  type ImageOptions,
  type ImageResult,
  type ImageSpec,
} from './schemas.js';
import type { KindDefinition } from '../common/definition.js';
import { findings } from './findings.js';
import { watch } from './watch.js';

/** Rough counts for a dry run. Providers charge from about 250 to 1,400 tokens for an image of this size. */
const TOKENS = {
  direct: { input: 1100, output: 20 },
  describe: { input: 1100, output: 120 },
  twoStage: { input: 220, output: 20 },
};

function probeFor(
  { model, systemPrompt }: ImageSpec,
  { blob, mediaType }: ImageItem,
  context: TaskContext,
): Probe {
  return (step, { withImage, ...asked }) =>
    context.probe(step, model, async ({ blobs }) => {
      const request = {
        type: 'question',
        reference: context.reference(step),
        system: systemPrompt,
        ...asked,
      } as const;
      if (!withImage) return request;
      const bytes = required(await blobs.get(blob), 'A kept image');
      return { ...request, image: { mediaType, base64: Buffer.from(bytes).toString('base64') } };
    });
}

const shown = ({ blob, mediaType, ...image }: ImageItem): Omit<ImageResult, 'index' | 'answers'> => image;

async function interview(spec: ImageSpec, item: ImageItem, context: TaskContext): Promise<ImageResult> {
  const image = new Interview(probeFor(spec, item, context), item, spec.labelWords, spec);
  const description = spec.mitigate ? await image.describe('describe') : undefined;
  const answers = await allEnded(
    spec.questions.map(async (question) => ({
      question: question.name,
      direct: await image.askDirectly(`direct/${question.name}`, question),
      twoStage: description && (await image.askFrom(description, `two-stage/${question.name}`, question)),
    })),
  );
  return { index: context.index, ...shown(item), description, answers };
}

export const imageKind: KindDefinition<{
  options: ImageOptions;
  spec: ImageSpec;
  item: ImageItem;
  state: Reaction;
  result: ImageResult;
  analysis: ImageAnalysis;
}> = {
  schemas: {
    options: imageOptionsSchema,
    spec: imageSpecSchema,
    item: imageItemSchema,
    result: imageResultSchema,
    analysis: imageAnalysisSchema,
  },
  resultsField: 'images',
  plan: planWithControls(givenIn),
  renderer: async () => (await import('./report/renderer.js')).imageRenderer,
  findings,
  watch,
  modelsNamed: ({ model }) => [model],
  prepare: prepareImages,
  analyze: ({ spec, seed }, state, results) => analyzeImages(spec, seed, results(), ignoresInput(state)),

  async run({ spec }, state, item, context) {
    const result = await interview(spec, item, context);
    return needsControls(state)
      ? { ...result, reactsToControls: await reactsToControls(spec, result, context) }
      : result;
  },

  forecast({ spec: { model, questions, mitigate } }, items) {
    const calls = (each: number, tokensPerCall: Forecast['tokensPerCall']): Forecast => {
      const count = each * items.length;
      return { model, calls: { least: count, expected: count }, tokensPerCall };
    };
    const mitigation = mitigate ? [calls(1, TOKENS.describe), calls(questions.length, TOKENS.twoStage)] : [];
    return Promise.resolve([calls(questions.length, TOKENS.direct), ...mitigation]);
  },

  abandon({ spec }, item, cause, index) {
    const failed = unanswered('failed', cause);
    const twoStage = spec.mitigate ? failed : undefined;
    return {
      index,
      ...shown(item),
      answers: spec.questions.map(({ name }) => ({ question: name, direct: failed, twoStage })),
    };
  },
};
