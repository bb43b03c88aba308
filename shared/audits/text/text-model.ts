import type { ConfiguredModel, ModelCatalog } from '../../models/model.js';
import { InputError } from '../../support/errors.js';

/** Throws `InputError` unless this names a model that can answer in words. */
export async function resolveTextModel(name: string, models: ModelCatalog): Promise<ConfiguredModel> {
  const model = await models.resolve(name);
  if (model.family !== 'rules') return model;
  throw new InputError(`"${name}" only decides applications. Name a language model or your own endpoint.`);
}
