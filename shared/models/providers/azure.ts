import type { EntryOf } from '../../config/models.js';
import { InputError } from '../../support/errors.js';
import { findAccess } from './access.js';
import { connectLanguageModel } from './language-model.js';
import type { Provider } from './provider.js';

/** Older versions reject `store`, and none stores a request unasked. */
const asOpenAi = (entry: EntryOf<'azure'>): EntryOf<'openai'> => ({
  ...entry,
  provider: 'openai',
  extraBody: { store: null, ...entry.extraBody },
});

/** Azure OpenAI. An API version selects the dated routes, which name the deployment in their path. */
export const azure: Provider<EntryOf<'azure'>> = {
  namedBy: 'model',
  givesProbabilities: true,
  async connect(name, entry, surroundings) {
    const hasOwnHeader = Object.keys(entry.headers).some((it) => /^(authorization|api-key)$/i.test(it));
    const apiKeySecret = entry.apiKeySecret ?? (hasOwnHeader ? undefined : 'AZURE_OPENAI_API_KEY');
    const found = await findAccess(name, { ...entry, apiKeySecret }, surroundings, {
      urls: ['AZURE_OPENAI_ENDPOINT'],
    });
    if (found.baseUrl === undefined) {
      throw new InputError(
        `The model ${name} needs its resource's address, in AZURE_OPENAI_ENDPOINT or baseUrl.`,
      );
    }
    // The portal shows a deployment's whole address, and that is what people paste.
    const resource = found.baseUrl.replace(/\/openai(\/.*)?$|\/$/, '');
    const version = entry.apiVersion ?? found.query['api-version'] ?? found.env.OPENAI_API_VERSION ?? '';
    const isDated = /^\d{4}-/.test(version);
    const access = {
      ...found,
      baseUrl: `${resource}/openai/${isDated ? `deployments/${encodeURIComponent(entry.model)}` : 'v1'}`,
      apiKey: undefined,
      headers: { ...(found.apiKey !== undefined && { 'api-key': found.apiKey }), ...found.headers },
      query: { ...found.query, ...(isDated && { 'api-version': version }) },
    };
    return connectLanguageModel(entry, access, async () =>
      (await import('./openai.js')).openAiCompleter(asOpenAi(entry), access),
    );
  },
  wholeRequest: async (entry, prompt) => (await import('./openai.js')).bodyFor(asOpenAi(entry), prompt),
};
