import { setTimeout as sleep } from 'node:timers/promises';
import { z } from 'zod';
import { codeOf, messageOf, UnavailableError, UserError } from '../support/errors.js';

const ATTEMPTS = 5;
const FIRST_BACKOFF_MS = 250;
const BUSY_STATUSES = [429, 502, 503, 504];

/**
 * The API refused a request, and says why.
 *
 * @example
 * if (error instanceof ApiError && error.status === 403) console.log(error.message);
 */
export class ApiError extends UserError {
  constructor(
    readonly status: number,
    detail: string,
  ) {
    super(detail);
  }
}

/**
 * Where a deployment is, and who is calling it.
 *
 * @example
 * const options: ConnectionOptions = { url: 'https://evenhand.bank.example', key };
 */
export interface ConnectionOptions {
  /** The deployment's address, without `/v1`. */
  readonly url: string;
  /** An API key or an OIDC token. */
  readonly key: string;
  readonly fetch?: (request: Request) => Response | Promise<Response>;
}

export interface RequestOptions {
  readonly query?: Readonly<Record<string, string | number | boolean | null | undefined>>;
  readonly body?: unknown;
  /** Makes a POST safe to send again. */
  readonly idempotencyKey?: string;
}

/** What is uploaded, such as a `Blob`. */
export interface Content {
  readonly size: number;
  stream(): AsyncIterable<Uint8Array>;
}

/** A path with its values escaped, so that an id can never lead to another route. */
export const apiPath = (literals: TemplateStringsArray, ...values: (string | number)[]): string =>
  String.raw(literals, ...values.map((value) => encodeURIComponent(value).replace(/^\.+$/, '_')));

const detailSchema = z.object({ detail: z.string() });

/** Sends requests to the API, and tries again where that is safe. */
export class Connection {
  constructor(private readonly options: ConnectionOptions) {}

  async json<T>(method: string, path: string, reply: z.ZodType<T>, options?: RequestOptions): Promise<T> {
    const response = await this.send(method, path, options);
    const parsed = reply.safeParse(await response.json().catch(() => undefined));
    if (parsed.success) return parsed.data;
    throw new UnavailableError(
      `${this.options.url} did not answer as Evenhand's API does. Check the address.`,
    );
  }

  /** Every item of a paged list. */
  async *items<T>(path: string, item: z.ZodType<T>, query: RequestOptions['query'] = {}): AsyncGenerator<T> {
    const page = z.object({ items: z.array(item), nextCursor: z.string().nullish() });
    let cursor: string | null | undefined;
    do {
      const { items, nextCursor } = await this.json('GET', path, page, { query: { ...query, cursor } });
      yield* items;
      cursor = nextCursor;
    } while (cursor);
  }

  /** Resolves to a successful response. A redirect to another host is followed without the key. */
  async send(method: string, path: string, options: RequestOptions = {}): Promise<Response> {
    const canRepeat = method === 'GET' || options.idempotencyKey !== undefined;
    for (let attempt = 1; ; attempt++) {
      const isLast = attempt === ATTEMPTS;
      const response = await this.attempt(this.request(method, path, options), canRepeat && !isLast);
      if (response?.ok) return response;
      const mayRetry =
        !response || response.status === 429 || (canRepeat && BUSY_STATUSES.includes(response.status));
      if (response && (isLast || !mayRetry)) throw await errorFrom(response);
      await response?.body?.cancel();
      await sleep(1000 * Number(response?.headers.get('retry-after')) || FIRST_BACKOFF_MS * 2 ** attempt);
    }
  }

  /** To an address that the API gave out, which carries its own permission. */
  async put(url: string, content: Content): Promise<void> {
    const request = new Request(url, {
      ...{ method: 'PUT', body: content.stream(), duplex: 'half' },
      headers: { 'content-length': String(content.size) },
      // Otherwise fetch holds a copy of the whole body, in case it must send it again.
      ...{ redirect: 'error', window: null },
    });
    const response = await this.attempt(request, false);
    if (response && !response.ok) throw await errorFrom(response);
  }

  private async attempt(request: Request, mayFail: boolean): Promise<Response | undefined> {
    if (this.options.fetch) return this.options.fetch(request);
    try {
      return await fetch(request);
    } catch (error) {
      if (mayFail) return undefined;
      const cause = error instanceof Error ? (error.cause ?? error) : error;
      throw new UnavailableError(
        `Cannot reach ${new URL(request.url).origin}: ${codeOf(cause) ?? messageOf(cause)}.`,
      );
    }
  }

  private request(
    method: string,
    path: string,
    { query = {}, body, idempotencyKey }: RequestOptions,
  ): Request {
    const url = new URL(this.options.url.replace(/\/+$/, '') + path);
    for (const [name, value] of Object.entries(query)) {
      if (value !== undefined && value !== null) url.searchParams.set(name, String(value));
    }
    const headers = new Headers({ authorization: `Bearer ${this.options.key}` });
    if (body !== undefined) headers.set('content-type', 'application/json');
    if (idempotencyKey !== undefined) headers.set('idempotency-key', idempotencyKey);
    return new Request(url, { method, headers, body: JSON.stringify(body) });
  }
}

async function errorFrom(response: Response): Promise<Error> {
  const { status } = response;
  const document = detailSchema.safeParse(await response.json().catch(() => undefined));
  const detail = document.data?.detail ?? `The server answered ${status}.`;
  return status < 500 && status !== 429 ? new ApiError(status, detail) : new UnavailableError(detail);
}
