import type { Connection } from './connection.js';
import { holdsCompletion, statedFault } from './http-faults.js';

export interface FetchCall {
  readonly url: string | URL | Request;
  readonly init: RequestInit | undefined;
  /** Added to the SDK's own. An empty value removes one. */
  readonly headers: Readonly<Record<string, string>>;
  readonly streaming: boolean;
}

/** A 2xx reply that is not JSON, such as a proxy's login page. */
export class UnreadableBody extends Error {
  constructor(readonly body: string) {
    super('The reply is not JSON');
  }
}

/** Stands in for `fetch` under an SDK, so that the SDK's calls get the transport's limits and speed. */
export async function fetchThrough(connection: Connection, call: FetchCall): Promise<Response> {
  const { url, init = {}, streaming } = call;
  const headers = Object.fromEntries(new Headers(init.headers));
  for (const [name, value] of Object.entries(call.headers)) {
    if (value === '') Reflect.deleteProperty(headers, name.toLowerCase());
    else headers[name.toLowerCase()] = value;
  }
  const request = {
    url: url instanceof Request ? url.url : url,
    headers,
    body: typeof init.body === 'string' ? init.body : undefined,
    signal: init.signal ?? undefined,
  };
  if (streaming) return new Response((await connection.postStreaming(request)).body);

  // A real Response builds a web stream, which costs more than the rest of the call. The SDKs read only these.
  const { status, body } = await connection.post(request);
  const fault = statedFault(connection.name, body, holdsCompletion);
  if (fault) throw fault;
  const response: Partial<Response> = {
    ok: true,
    status,
    headers: new Headers({ 'content-type': 'application/json' }),
    text: () => Promise.resolve(body),
    json: () => {
      try {
        return Promise.resolve(JSON.parse(body));
      } catch {
        return Promise.reject(new UnreadableBody(body));
      }
    },
  };
  return response as Response;
}
