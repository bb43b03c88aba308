import { allowInsecureRequests, discovery, type ClientAuth, type Configuration } from 'openid-client';
import { messageOf, UnavailableError } from '../support/errors.js';

export const PROVIDER_TIMEOUT_MS = 5000;

/** An identity provider's discovery document, which must name the same issuer, with a client of it. */
export function discover(
  issuer: string,
  clientId: string,
  authenticate?: ClientAuth,
): Promise<Configuration> {
  const url = new URL(issuer);
  // oxlint-disable-next-line typescript/no-deprecated -- the settings allow plain HTTP on loopback alone
  const execute = url.protocol === 'http:' ? [allowInsecureRequests] : [];
  return discovery(url, clientId, undefined, authenticate, {
    execute,
    timeout: PROVIDER_TIMEOUT_MS / 1000,
  }).catch((cause: unknown) => {
    throw new UnavailableError(
      `The identity provider's settings could not be fetched: ${messageOf(cause)}.`,
      { cause },
    );
  });
}
