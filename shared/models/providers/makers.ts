import type { EntryOf, LanguageEntry } from '../../config/models.js';
import type { Prompt } from '../prompt.js';
import { findAccess, type Access, type Conventions } from './access.js';
import type { Completer } from './completer.js';
import { connectLanguageModel } from './language-model.js';
import type { Provider } from './provider.js';

interface Sdk<Entry> {
  readonly completer: (entry: Entry, access: Access) => Completer;
  readonly wholeRequest: (entry: Entry, prompt: Prompt) => unknown;
}

/** A maker's own API, reached through its SDK just as it is. */
const maker = <Entry extends LanguageEntry>(
  { givesProbabilities, ...conventions }: Conventions & Pick<Provider<Entry>, 'givesProbabilities'>,
  load: () => Promise<Sdk<Entry>>,
): Provider<Entry> => ({
  namedBy: 'model',
  givesProbabilities,
  async connect(name, entry, surroundings) {
    const access = await findAccess(name, entry, surroundings, conventions);
    return connectLanguageModel(entry, access, async () => (await load()).completer(entry, access));
  },
  wholeRequest: async (entry, prompt) => (await load()).wholeRequest(entry, prompt),
});

export const openai = maker(
  { urls: ['OPENAI_BASE_URL'], keys: ['OPENAI_API_KEY'], givesProbabilities: true },
  async () => {
    const { openAiCompleter, bodyFor } = await import('./openai.js');
    return { completer: openAiCompleter, wholeRequest: bodyFor };
  },
);

export const gemini = maker<EntryOf<'gemini'>>(
  {
    urls: ['GOOGLE_GEMINI_BASE_URL', 'GEMINI_BASE_URL'],
    keys: ['GEMINI_API_KEY', 'GOOGLE_API_KEY'],
    givesProbabilities: true,
  },
  async () => {
    const { geminiCompleter, parametersFor } = await import('./gemini.js');
    return { completer: geminiCompleter, wholeRequest: parametersFor };
  },
);

export const bedrock = maker({ urls: ['AWS_ENDPOINT_URL_BEDROCK_RUNTIME', 'AWS_ENDPOINT_URL'] }, async () => {
  const { bedrockCompleter, inputFor } = await import('./bedrock.js');
  return { completer: bedrockCompleter, wholeRequest: inputFor };
});
