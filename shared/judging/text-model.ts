import type { ConfiguredModel, ModelCatalog } from '../models/model.js';
import { InputError } from '../support/errors.js';
import { isOfflineJudge } from './offline-judges.js';

/** Throws `InputError` unless this names a model that can answer in words. */
export async function resolveTextModel(name: string, models: ModelCatalog): Promise<ConfiguredModel> {
  const model = await models.resolve(name);
  if (model.capabilities.answersQuestions) return model;
  throw new InputError(`"${name}" only decides applications. Name a language model or your own endpoint.`);
}

export async function checkJudge(name: string, models: ModelCatalog): Promise<void> {
  if (isOfflineJudge(name)) return;
  await resolveTextModel(name, models).catch((error: unknown) => {
    throw error instanceof InputError
      ? new InputError(`A judge is rules, local or a model. ${error.message}`)
      : error;
  });
}
