import { Readable } from 'node:stream';
import { Misconfigured } from '../faults.js';
import type { Access } from './access.js';

/** The part of the SDK's signed request that the transport needs. */
interface SignedRequest {
  readonly protocol: string;
  readonly hostname: string;
  readonly port?: number;
  readonly path: string;
  readonly query?: Record<string, string>;
  readonly headers: Record<string, string>;
  readonly body?: string | Uint8Array;
}

interface ClientSettings {
  readonly region: string | undefined;
  readonly endpoint: string | undefined;
  readonly maxAttempts: number;
  readonly requestHandler: {
    handle(signed: SignedRequest, options?: { abortSignal?: AbortSignal }): Promise<object>;
  };
}

/** An ARN names its own region. */
export const regionIn = (resource: string): string | undefined =>
  /^arn:[^:]*:[^:]*:([^:]+):/.exec(resource)?.[1];

/** Sends an AWS client's calls through the transport, with its limits and its proxy. */
export function clientSettings(
  { connection, baseUrl, env, headers: added }: Access,
  region: string | undefined,
  inspect?: (path: string, reply: string) => void,
): ClientSettings {
  return {
    region: region ?? env.AWS_REGION ?? env.AWS_DEFAULT_REGION,
    endpoint: baseUrl,
    maxAttempts: 1,
    requestHandler: {
      async handle(signed, options) {
        const { protocol, hostname, port, path, query, body } = signed;
        const url = new URL(`${protocol}//${hostname}${port === undefined ? '' : `:${port}`}${path}`);
        url.search = new URLSearchParams(query).toString();
        const request = { url, headers: { ...signed.headers, ...added }, body, signal: options?.abortSignal };
        if (path.endsWith('/converse-stream')) {
          const { status, headers, body: pieces } = await connection.postStreaming(request);
          return { response: { statusCode: status, headers, body: Readable.from(pieces) } };
        }
        const { status, headers, body: text } = await connection.post(request);
        inspect?.(path, text);
        return { response: { statusCode: status, headers, body: Buffer.from(text) } };
      },
    },
  };
}

const lacksSetup = (error: unknown): error is Error =>
  error instanceof Error &&
  (error.name.endsWith('ProviderError') || /^Region (is missing|not accepted)/.test(error.message));

export async function explainingSetup<T>(name: string, call: Promise<T>): Promise<T> {
  try {
    return await call;
  } catch (error) {
    throw lacksSetup(error)
      ? new Misconfigured(`${name} needs AWS credentials and a region: ${error.message}`)
      : error;
  }
}
