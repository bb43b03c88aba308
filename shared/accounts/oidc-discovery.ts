import { z } from 'zod';
import { send } from '../models/transport.js';
import { UnavailableError } from '../support/errors.js';

export const PROVIDER_TIMEOUT_MS = 5000;

/** The wanted fields of an identity provider's discovery document, which must name the same issuer. */
export async function discover<T>(issuer: string, wanted: z.ZodType<T>): Promise<T> {
  const url = `${issuer.replace(/\/$/, '')}/.well-known/openid-configuration`;
  try {
    const { body } = await send({ url, method: 'GET', headers: {}, timeoutMs: PROVIDER_TIMEOUT_MS });
    return wanted.parse(z.looseObject({ issuer: z.literal(issuer) }).parse(JSON.parse(body)));
  } catch (error) {
    throw new UnavailableError("The identity provider's settings could not be fetched.", { cause: error });
  }
}
