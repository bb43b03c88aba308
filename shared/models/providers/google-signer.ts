import { GoogleAuth, type GoogleAuthOptions } from 'google-auth-library';
import { messageOf } from '../../support/errors.js';
import { Misconfigured } from '../faults.js';
import { brief } from './http-faults.js';

const SCOPE = 'https://www.googleapis.com/auth/cloud-platform';

/** Gives the headers that sign a call. Google's library finds the credentials, and renews their token. */
export function googleSigner(
  name: string,
  options: GoogleAuthOptions,
): () => Promise<Record<string, string>> {
  const auth = new GoogleAuth({ scopes: [SCOPE], ...options });
  return async () => {
    try {
      return Object.fromEntries(await auth.getRequestHeaders());
    } catch (error) {
      throw new Misconfigured(`${name} needs Google credentials: ${brief(messageOf(error))}`);
    }
  };
}
