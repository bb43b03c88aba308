import { inPlainWords, plainRefusal } from './plain-words';
import { sessionToken, setSessionToken } from './session';

export type Query = Readonly<Record<string, string | number | boolean | undefined>>;

/** A refusal, in the server's own words. The status is 0 when there was no answer. */
export class ApiError extends Error {
  constructor(
    readonly status: number,
    message: string,
  ) {
    super(message);
  }

  /** Whether the same request may work later. */
  get mayPass(): boolean {
    return this.status === 0 || this.status >= 500;
  }
}

export const unreachable = (): ApiError =>
  new ApiError(0, 'The server could not be reached. Check your connection.');

/** Escapes each value, as an id may have come from the address bar. */
export const path = (parts: TemplateStringsArray, ...values: (string | number)[]): string =>
  String.raw(parts, ...values.map(encodeURIComponent));

export function withQuery(address: string, query: Query): string {
  const given = Object.entries(query).filter(([, value]) => value !== undefined && value !== '');
  const search = new URLSearchParams(given.map(([name, value]) => [name, String(value)])).toString();
  return search === '' ? address : `${address}?${search}`;
}

export async function request(method: string, address: string, body?: unknown): Promise<Response> {
  const token = address.startsWith('/v1/') ? sessionToken() : null;
  const headers = {
    ...(token !== null && { authorization: `Bearer ${token}` }),
    ...(body !== undefined && { 'content-type': 'application/json' }),
  };
  const response = await fetch(address, { method, headers, body: JSON.stringify(body) }).catch(() => {
    throw unreachable();
  });
  if (response.ok) return response;
  if (response.status === 401 && token !== null && token === sessionToken()) setSessionToken(null);
  const { detail = `The server answered ${response.status}.` } = (await response
    .json()
    .catch(() => ({}))) as {
    detail?: string;
  };
  throw new ApiError(response.status, plainRefusal(detail));
}

export async function call<Reply = undefined>(
  method: string,
  address: string,
  body?: unknown,
): Promise<Reply> {
  const response = await request(method, address, body);
  return (response.status === 204 ? undefined : inPlainWords<unknown>(await response.json())) as Reply;
}

export const get = <Reply>(address: string, query: Query = {}): Promise<Reply> =>
  call('GET', withQuery(address, query));

export const post = <Reply>(address: string, body: unknown = {}): Promise<Reply> =>
  call('POST', address, body);
