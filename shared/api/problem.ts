import { STATUS_CODES } from 'node:http';
import { z } from 'zod';
import {
  ConflictError,
  ForbiddenError,
  InputError,
  LostError,
  NotFoundError,
  StorageError,
  TooLargeError,
  UnauthorizedError,
  UnavailableError,
  UserError,
} from '../support/errors.js';

export const PROBLEM_TYPE = 'application/problem+json';

/** An RFC 9457 problem document. A route may add members of its own. */
export const problemSchema = z.looseObject({
  type: z.string(),
  title: z.string(),
  status: z.int(),
  detail: z.string(),
});

/** A refusal that only makes sense over HTTP. */
export class HttpError extends UserError {
  constructor(
    readonly status: number,
    message: string,
    readonly headers: Readonly<Record<string, string>> = {},
  ) {
    super(message);
  }
}

const STATUSES = [
  [InputError, 400],
  [UnauthorizedError, 401],
  [ForbiddenError, 403],
  [NotFoundError, 404],
  [ConflictError, 409],
  [TooLargeError, 413],
  [UnavailableError, 503],
] as const;

function problem(status: number, detail: string, headers: Readonly<Record<string, string>> = {}): Response {
  const document = { type: 'about:blank', title: STATUS_CODES[status], status, detail };
  return new Response(JSON.stringify(document), {
    status,
    headers: { ...headers, 'content-type': PROBLEM_TYPE },
  });
}

/** Only an error meant for the caller shows its message. Any other might hold a path, or someone else's data. */
export function problemFor(error: unknown): Response {
  if (error instanceof HttpError) return problem(error.status, error.message, error.headers);
  if (error instanceof LostError)
    return problem(
      507,
      "Evidence, or the key that signs it, is missing from the server's storage. Its log says which.",
    );
  if (error instanceof StorageError)
    return problem(507, "The server's storage is full or unavailable. Nothing was lost.");
  for (const [kind, status] of STATUSES) if (error instanceof kind) return problem(status, error.message);
  return problem(500, 'The server failed. Its log has the details, under the id in the X-Request-Id header.');
}
