import { request as httpRequest, type IncomingHttpHeaders, type IncomingMessage } from 'node:http';
import { request as httpsRequest } from 'node:https';
import type { LookupFunction } from 'node:net';
import { pipeline, type Readable, type Transform } from 'node:stream';
import { urlToHttpOptions } from 'node:url';
import { createBrotliDecompress, createUnzip } from 'node:zlib';
import { codeOf } from '../support/errors.js';
import { memoize } from '../support/memoize.js';
import { packageVersion } from '../support/package-files.js';
import { proxyFor } from './proxy.js';

export const MAX_REPLY_BYTES = 4 * 1024 * 1024;

const DECODERS = new Map<string, () => Transform>([
  ['gzip', createUnzip],
  ['x-gzip', createUnzip],
  ['deflate', createUnzip],
  ['br', createBrotliDecompress],
]);

/** Some gateways refuse a request that does not say what sent it. */
const USER_AGENT = `evenhand/${packageVersion()}`;

export interface HttpRequest {
  readonly url: URL | string;
  /** POST by default. */
  readonly method?: string;
  readonly headers: Readonly<Record<string, string>>;
  readonly body?: string | Uint8Array;
  /** For the whole exchange, so that a server cannot hold a call open by sending a byte now and then. */
  readonly timeoutMs: number;
  /** Of the response's body, once decompressed. 4 MiB by default. */
  readonly maxBytes?: number;
  readonly signal?: AbortSignal;
  /** Resolves the host's name, and may refuse it. The request then gets a connection of its own, and no proxy. */
  readonly lookup?: LookupFunction;
}

export interface HttpResponse<Body> {
  readonly status: number;
  readonly headers: IncomingHttpHeaders;
  readonly body: Body;
}

/** An exchange that did not finish. The message holds nothing of the address or the request. */
export class TransportError extends Error {
  override readonly name = 'TransportError';

  constructor(
    /** `TIMEOUT`, `TOO_LARGE`, or a system error's code such as `ECONNREFUSED`. */
    readonly code: string,
    message: string,
    options?: ErrorOptions,
  ) {
    super(message, options);
  }
}

function toTransportError(error: unknown, route = ''): TransportError {
  if (error instanceof TransportError) return error;
  const code = codeOf(error) ?? 'UNKNOWN';
  return new TransportError(code, `the connection${route} failed (${code})`, { cause: error });
}

const tooLarge = (maxBytes: number): TransportError =>
  new TransportError('TOO_LARGE', `the reply is larger than ${maxBytes} bytes`);

/** Node copies a request's options three times, and given a URL, all of its parts with them. */
const addressOf = memoize((url: URL) => urlToHttpOptions(url));

/** Node's own agents keep connections alive, and cost about a tenth of the processor time of `fetch`. */
async function start(request: HttpRequest): Promise<IncomingMessage> {
  const { method = 'POST', headers, body, timeoutMs, signal, lookup } = request;
  const url = typeof request.url === 'string' ? new URL(request.url) : request.url;
  const proxy = lookup ? undefined : await proxyFor(url);
  return new Promise((resolve, reject) => {
    signal?.throwIfAborted();
    let response: IncomingMessage | undefined;
    const { protocol, hostname, port, path, auth } = addressOf(url);
    const options = {
      protocol,
      hostname,
      port,
      path,
      auth,
      method,
      headers: { 'user-agent': USER_AGENT, 'accept-encoding': 'gzip, deflate, br', ...headers },
      lookup,
      agent: lookup ? false : proxy,
    };
    const outgoing = (protocol === 'https:' ? httpsRequest : httpRequest)(options, (incoming) => {
      response = incoming;
      resolve(incoming);
    });
    const stop = (code: string, message: string): void => {
      const error = new TransportError(code, message);
      (response ?? outgoing).destroy(error);
      // A request that still waits for its tunnel reports nothing.
      reject(error);
    };
    const timer = setTimeout(() => {
      stop('TIMEOUT', `timed out after ${timeoutMs / 1000} s`);
    }, timeoutMs);
    // The `signal` option of a request does the same at several times the cost.
    const onAbort = (): void => {
      stop('ABORT_ERR', 'the call was stopped');
    };
    signal?.addEventListener('abort', onAbort);
    outgoing.on('close', () => {
      clearTimeout(timer);
      signal?.removeEventListener('abort', onAbort);
    });
    outgoing.on('error', (error) => {
      reject(toTransportError(error, proxy ? ' through HTTPS_PROXY' : ''));
    });
    outgoing.end(body);
  });
}

function decoded(incoming: IncomingMessage): Readable {
  const { 'content-encoding': encoding = '', 'content-length': length } = incoming.headers;
  const decoder = length === '0' ? undefined : DECODERS.get(encoding.toLowerCase());
  // An error in either stream reaches whoever reads the last.
  return decoder ? pipeline(incoming, decoder(), () => undefined) : incoming;
}

function readAll(incoming: Readable, maxBytes: number): Promise<Buffer> {
  return new Promise((resolve, reject) => {
    const chunks: Buffer[] = [];
    let size = 0;
    incoming.on('data', (chunk: Buffer) => {
      size += chunk.length;
      if (size > maxBytes) {
        reject(tooLarge(maxBytes));
        incoming.destroy();
      } else chunks.push(chunk);
    });
    incoming.on('error', reject).on('end', () => {
      resolve(Buffer.concat(chunks));
    });
  });
}

async function* readPieces(incoming: Readable, maxBytes: number): AsyncGenerator<Buffer> {
  let size = 0;
  try {
    for await (const chunk of incoming as AsyncIterable<Buffer>) {
      size += chunk.length;
      if (size > maxBytes) throw tooLarge(maxBytes);
      yield chunk;
    }
  } catch (error) {
    throw toTransportError(error);
  }
}

/** Makes one request, and follows no redirect. Any status is a response; all else is a `TransportError`. */
export async function send(request: HttpRequest): Promise<HttpResponse<string>> {
  try {
    const incoming = await start(request);
    const bytes = await readAll(decoded(incoming), request.maxBytes ?? MAX_REPLY_BYTES);
    return { status: incoming.statusCode ?? 0, headers: incoming.headers, body: bytes.toString() };
  } catch (error) {
    throw toTransportError(error);
  }
}

/** Like `send`, but the body is read as it arrives, under the same limits. */
export async function sendStreaming(request: HttpRequest): Promise<HttpResponse<AsyncIterable<Buffer>>> {
  try {
    const incoming = await start(request);
    const body = readPieces(decoded(incoming), request.maxBytes ?? MAX_REPLY_BYTES);
    return { status: incoming.statusCode ?? 0, headers: incoming.headers, body };
  } catch (error) {
    throw toTransportError(error);
  }
}
