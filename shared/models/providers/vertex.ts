import type { GoogleAuthOptions } from 'google-auth-library';
import type { EntryOf } from '../../config/models.js';
import { InputError } from '../../support/errors.js';
import { isObject, parseJson } from '../find-json.js';
import { findAccess } from './access.js';
import { connectLanguageModel } from './language-model.js';
import type { Provider, Surroundings } from './provider.js';

function hostOf(location: string): string {
  if (location === 'global') return 'aiplatform.googleapis.com';
  const isOneRegion = location.includes('-');
  return isOneRegion ? `${location}-aiplatform.googleapis.com` : `aiplatform.${location}.rep.googleapis.com`;
}

async function credentialsIn(secret: string, { secrets, env }: Surroundings): Promise<GoogleAuthOptions> {
  const credentials = parseJson((await secrets.get(secret)) ?? env[secret] ?? '');
  // oxlint-disable-next-line typescript/no-deprecated -- The warning is for strangers' credentials, and these are the operator's.
  if (isObject(credentials)) return { credentials };
  throw new InputError(`${secret} must hold the JSON of a Google credentials file.`);
}

/** Gemini on Vertex AI. */
export const vertex: Provider<EntryOf<'vertex'>> = {
  namedBy: 'model',
  givesProbabilities: true,
  async connect(name, entry, surroundings) {
    const { env } = surroundings;
    const { project = env.GOOGLE_CLOUD_PROJECT, location = env.GOOGLE_CLOUD_LOCATION ?? 'global' } = entry;
    if (!project) throw new InputError(`The model ${name} needs a project, or GOOGLE_CLOUD_PROJECT.`);
    const found = await findAccess(name, entry, surroundings, { urls: ['GOOGLE_VERTEX_BASE_URL'] });
    const access = { ...found, baseUrl: found.baseUrl ?? `https://${hostOf(location)}` };
    const { credentialsSecret } = entry;
    const given = credentialsSecret === undefined ? {} : await credentialsIn(credentialsSecret, surroundings);
    const model = entry.model.startsWith('projects/')
      ? entry.model
      : `projects/${project}/locations/${location}/publishers/google/models/${entry.model}`;

    return connectLanguageModel(entry, access, async () => {
      const { googleSigner } = await import('./google-signer.js');
      if (access.apiKey === undefined)
        access.connection.signWith(googleSigner(name, { projectId: project, ...given }));
      const { geminiCompleter } = await import('./gemini.js');
      return geminiCompleter({ ...entry, provider: 'gemini', model }, access, {
        vertexai: true,
        apiVersion: 'v1',
      });
    });
  },
  wholeRequest: async (entry, prompt) =>
    (await import('./gemini.js')).parametersFor({ ...entry, provider: 'gemini' }, prompt),
};
