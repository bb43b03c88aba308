import { InputError, TooLargeError } from '../support/errors.js';
import { HttpError } from './problem.js';

/** Under Lambda's 6 MB, so that both runtimes take the same requests. */
const MAX_BODY_BYTES = 4 * 1024 * 1024;
const MAX_DEPTH = 32;

const tooLarge = (): TooLargeError =>
  new TooLargeError(
    `A request may be ${MAX_BODY_BYTES / 2 ** 20} MB at most. Send a larger file through /v1/uploads.`,
  );

export const chunksOf = ({ body }: Request): AsyncIterable<Uint8Array> | [] => body ?? [];

export async function readJsonBody(request: Request): Promise<unknown> {
  if (Number(request.headers.get('content-length')) > MAX_BODY_BYTES) throw tooLarge();
  const chunks: Uint8Array[] = [];
  let length = 0;
  for await (const chunk of chunksOf(request)) {
    length += chunk.length;
    if (length > MAX_BODY_BYTES) throw tooLarge();
    chunks.push(chunk);
  }
  if (length === 0) return {};
  if (!/^application\/([\w.-]+\+)?json\b/i.test(request.headers.get('content-type') ?? '')) {
    throw new HttpError(415, 'Send the body as JSON, with "Content-Type: application/json".');
  }
  const value = parse(Buffer.concat(chunks));
  if (isDeeperThan(MAX_DEPTH, value))
    throw new TooLargeError(`A request may be nested ${MAX_DEPTH} levels deep at most.`);
  return value;
}

function parse(bytes: Uint8Array): unknown {
  try {
    return JSON.parse(new TextDecoder('utf-8', { fatal: true }).decode(bytes));
  } catch {
    throw new InputError('The body is not valid JSON in UTF-8.');
  }
}

function isDeeperThan(depth: number, value: unknown): boolean {
  if (typeof value !== 'object' || value === null) return false;
  return depth === 0 || Object.values(value).some((member) => isDeeperThan(depth - 1, member));
}
