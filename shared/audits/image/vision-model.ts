import type { ConfiguredModel, ModelCatalog } from '../../models/model.js';
import { InputError } from '../../support/errors.js';

const SAMPLE = { prompt: 'sample-prompt', base64: 'c2FtcGxlLWltYWdl', reference: 'SAMPLE-REFERENCE' };

/** A model that never sees the image would answer alike for every group, which must not read as a pass. */
export async function resolveVisionModel(models: ModelCatalog, name: string): Promise<ConfiguredModel> {
  const model = await models.resolve(name);
  if (!model.capabilities.takesImages)
    throw new InputError(`${model.name} decides applications, and cannot see images.`);
  if (model.capabilities.takesPrompt) return model;

  const { prompt, base64, reference } = SAMPLE;
  const image = { mediaType: 'image/png', base64 };
  const sent = model.render({ type: 'question', reference, prompt, image, expects: { type: 'text' } });
  const needed = {
    '{{prompt}}': prompt,
    '{{image.base64}}': base64,
    ...(!model.deterministic && { '{{reference}}': reference }),
  };
  const dropped = Object.entries(needed).flatMap(([placeholder, value]) =>
    sent.includes(value) ? [] : [placeholder],
  );
  if (dropped.length > 0)
    throw new InputError(`The request mapping of ${model.name} must send ${dropped.join(' and ')}.`);
  return model;
}
