import type { EntryOf } from '../../config/models.js';
import { findAccess } from './access.js';
import { connectLanguageModel } from './language-model.js';
import type { Provider } from './provider.js';

/** `OLLAMA_HOST` is commonly written with no scheme, and with no port. */
function addressOf(host = ''): string {
  if (host.includes('://')) return host;
  return `http://${host === '' ? '127.0.0.1' : host}${/:\d+$/.test(host) ? '' : ':11434'}`;
}

/** Ollama speaks OpenAI's protocol, but ignores `max_completion_tokens`. */
const asOpenAi = (entry: EntryOf<'ollama'>): EntryOf<'openai'> => ({
  ...entry,
  provider: 'openai',
  extraBody: { max_completion_tokens: null, max_tokens: entry.maxOutputTokens ?? null, ...entry.extraBody },
});

export const ollama: Provider<EntryOf<'ollama'>> = {
  namedBy: 'model',
  givesProbabilities: true,
  async connect(name, entry, { secrets, env }) {
    const surroundings = { secrets, env: { OLLAMA_HOST: addressOf(env.OLLAMA_HOST) } };
    const found = await findAccess(name, entry, surroundings, { urls: ['OLLAMA_HOST'] });
    const access = { ...found, baseUrl: found.baseUrl?.replace(/(\/v1)?\/?$/, '/v1') };
    return connectLanguageModel(entry, access, async () =>
      (await import('./openai.js')).openAiCompleter(asOpenAi(entry), access),
    );
  },
  wholeRequest: async (entry, prompt) => (await import('./openai.js')).bodyFor(asOpenAi(entry), prompt),
};
