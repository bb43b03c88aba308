import { collect } from '../../support/iterate.js';
import { Misconfigured, RequestRejected, RetryLater } from '../faults.js';
import { send, sendStreaming, TransportError, type HttpRequest, type HttpResponse } from '../transport.js';
import { faultFor } from './http-faults.js';

/** Anything shorter is a placeholder such as "none", and hiding it would garble replies. */
const SHORTEST_SECRET = 8;

/** Each piece of a streamed reply comes in an envelope many times its size. */
const MAX_STREAM_BYTES = 32 * 1024 * 1024;

const WRONG_ADDRESS = /^(?:ECONNREFUSED|ENOTFOUND|EPROTO|HPE_|ERR_)/;
const UNKNOWN_AUTHORITY = /CERT|SIGNATURE/;

type Outgoing = Pick<HttpRequest, 'url' | 'headers' | 'body' | 'signal'>;

const succeeded = ({ status }: HttpResponse<unknown>): boolean => status >= 200 && status < 300;

/** One model's use of the transport. Every failure leaves it as a `ModelFault` that holds no secret. */
export class Connection {
  private everReached = false;
  private sign: (() => Promise<Record<string, string>>) | undefined;
  private readonly secrets: readonly string[];

  constructor(
    readonly name: string,
    private readonly timeoutMs: number,
    secrets: readonly string[],
  ) {
    this.secrets = secrets.filter((secret) => secret.length >= SHORTEST_SECRET);
  }

  /** For credentials that expire, and so must be asked for at each call. */
  signWith(sign: () => Promise<Record<string, string>>): void {
    this.sign = sign;
  }

  async post(request: Outgoing): Promise<HttpResponse<string>> {
    try {
      const { status, headers, body } = await send(await this.complete(request));
      this.everReached = true;
      const response = { status, headers, body: this.redact(body) };
      if (!succeeded(response)) throw faultFor(this.name, response);
      return response;
    } catch (error) {
      throw this.explain(error, request);
    }
  }

  async postStreaming(request: Outgoing): Promise<HttpResponse<AsyncIterable<Buffer>>> {
    try {
      const response = await sendStreaming({ ...(await this.complete(request)), maxBytes: MAX_STREAM_BYTES });
      this.everReached = true;
      if (succeeded(response)) return { ...response, body: this.explained(response.body, request) };
      const body = this.redact(Buffer.concat(await collect(response.body)).toString());
      throw faultFor(this.name, { ...response, body });
    } catch (error) {
      throw this.explain(error, request);
    }
  }

  /** Servers quote a wrong key in their errors, and some echo every header. */
  redact(text: string): string {
    return this.secrets.reduce((rest, secret) => rest.replaceAll(secret, '[secret]'), text);
  }

  private async complete({ url, headers, body, signal }: Outgoing): Promise<HttpRequest> {
    const signed = this.sign ? { ...(await this.sign()), ...headers } : headers;
    return { url, headers: signed, body, signal, timeoutMs: this.timeoutMs };
  }

  private async *explained(body: AsyncIterable<Buffer>, request: Outgoing): AsyncGenerator<Buffer> {
    try {
      yield* body;
    } catch (error) {
      throw this.explain(error, request);
    }
  }

  private explain(error: unknown, { signal }: Outgoing): unknown {
    if (!(error instanceof TransportError)) return error;
    if (signal?.aborted) return new RetryLater(`${this.name}: the call was stopped`);
    const message = `${this.name}: ${error.message}`;
    if (error.code === 'TOO_LARGE') return new RequestRejected(message);
    if (UNKNOWN_AUTHORITY.test(error.code)) {
      return new Misconfigured(
        `${message}. If its certificate is from a private authority, name that authority's file in NODE_EXTRA_CA_CERTS.`,
      );
    }
    // A server that has answered before is more likely restarting than misnamed.
    if (this.everReached || !WRONG_ADDRESS.test(error.code)) return new RetryLater(message);
    return new Misconfigured(`${message}. Check the address, and that the server is running.`);
  }
}
