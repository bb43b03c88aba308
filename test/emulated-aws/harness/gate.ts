import { Agent, createServer, request, type IncomingMessage, type ServerResponse } from 'node:http';
import type { AddressInfo } from 'node:net';
import { buffer } from 'node:stream/consumers';
import { Semaphore } from '../../../shared/support/semaphore.js';
import { describeCall, type AwsCall, type RolePolicy } from './permissions.js';

/** One running instance of a function. Its access key tells it from the others. */
export interface Caller {
  readonly handler: string;
  readonly policy: RolePolicy;
  /** The length of the chain that ends with its present invocation. */
  readonly depth: number;
}

export interface SeenCall extends AwsCall {
  handler: string;
  output?: any;
}

/**
 * Stands between the functions and moto, which checks no permissions. It refuses what a role does not allow,
 * keeps every call, and follows chains of invocations through the messages that they send.
 */
export class Gate {
  readonly callers = new Map<string, Caller>();
  readonly calls: SeenCall[] = [];
  readonly violations: string[] = [];
  readonly depthOfMessage = new Map<string, number>();
  /** Return true to answer a function's call with an error that the SDK does not retry. */
  breaks: (call: SeenCall) => boolean = () => false;
  url = '';

  // moto serves requests on threads, and its conditional writes take no lock.
  private readonly oneAtATime = new Semaphore(1);
  private readonly agent = new Agent({ keepAlive: true });
  private readonly server = createServer({ keepAliveTimeout: 0 }, (incoming, response) => {
    this.pass(incoming, response).catch((error) => response.destroy(error));
  });

  async open() {
    await new Promise<void>((listening) => this.server.listen(0, '127.0.0.1', listening));
    this.url = `http://127.0.0.1:${(this.server.address() as AddressInfo).port}`;
    return this;
  }

  close() {
    this.agent.destroy();
    this.server.close();
    this.server.closeAllConnections();
  }

  private async pass(incoming: IncomingMessage, response: ServerResponse) {
    const body = await buffer(incoming);
    const { caller: accessKey, call } = describeCall(incoming, body);
    const caller = this.callers.get(accessKey);
    const seen: SeenCall = { ...call, handler: caller?.handler ?? 'operator' };
    if (caller && !caller.policy.admits(call)) {
      this.violations.push(`${caller.handler} may not ${call.action} on ${call.resource}`);
      return refuse(response, 403, 'AccessDeniedException');
    }
    if (caller && this.breaks(seen)) return refuse(response, 400, 'BrokenByTest');

    await this.oneAtATime.run(async () => {
      const answer = await forward(incoming, body, this.agent);
      const content = await buffer(answer);
      if (caller) {
        if (answer.headers['content-type']?.includes('amz-json'))
          seen.output = JSON.parse(content.toString() || '{}');
        for (const { MessageId } of seen.output?.Successful ?? [])
          this.depthOfMessage.set(MessageId, caller.depth);
        this.calls.push(seen);
      }
      const { connection, ...headers } = answer.headers;
      response.writeHead(answer.statusCode!, headers).end(content);
    });
  }
}

function refuse(response: ServerResponse, status: number, type: string) {
  response.writeHead(status, { 'content-type': 'application/x-amz-json-1.0' });
  response.end(JSON.stringify({ __type: type, message: type }));
}

function forward({ method, url, headers }: IncomingMessage, body: Buffer, agent: Agent) {
  const { expect, connection, 'transfer-encoding': chunked, ...kept } = headers;
  const options = { method, path: url, agent, headers: { ...kept, 'content-length': body.length } };
  return new Promise<IncomingMessage>((answered, failed) => {
    request(process.env.EVENHAND_TEST_MOTO_URL!, options, answered).on('error', failed).end(body);
  });
}
