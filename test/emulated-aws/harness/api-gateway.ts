import { randomUUID } from 'node:crypto';
import { createServer, type IncomingMessage, type ServerResponse } from 'node:http';
import type { AddressInfo } from 'node:net';
import { buffer } from 'node:stream/consumers';
import type { EmulatedFunction } from './lambda.js';
import type { Template } from './template.js';

interface Route {
  resource: string;
  method: string;
  pattern: RegExp;
  streams: boolean;
  target: EmulatedFunction;
}

function routesOf(template: Template, functions: EmulatedFunction[]): Route[] {
  const resources = new Map(
    template.resources('ApiGateway::Resource').map(({ id, raw }) => [id, raw.Properties]),
  );
  const pathOf = ({ Ref }: { Ref?: string }): string =>
    Ref === undefined ? '' : `${pathOf(resources.get(Ref).ParentId)}/${resources.get(Ref).PathPart}`;
  const routes = template
    .resources('ApiGateway::Method')
    .map(({ raw, properties: { HttpMethod, Integration } }) => {
      const resource = pathOf(raw.Properties.ResourceId) || '/';
      return {
        resource,
        method: HttpMethod,
        pattern: new RegExp(`^${resource.replace(/\{\w+\+\}/, '.+').replace(/\{\w+\}/g, '[^/]+')}$`),
        streams: Integration.ResponseTransferMode === 'STREAM',
        target: functions.find(({ resource: { id } }) => Integration.Uri.includes(`/${id}/`))!,
      };
    });
  // The most specific path wins.
  const fixedLength = ({ resource }: Route) => resource.replace(/\{.*?\}/g, '').length;
  return routes.sort((a, b) => fixedLength(b) - fixedLength(a));
}

function eventFor(
  incoming: IncomingMessage,
  url: URL,
  path: string,
  resource: string,
  body: Buffer,
  isBinary: boolean,
) {
  const query = [...new Set(url.searchParams.keys())].map(
    (name) => [name, url.searchParams.getAll(name)] as const,
  );
  const orNull = (entries: (readonly [string, unknown])[]) =>
    entries.length === 0 ? null : Object.fromEntries(entries);
  return {
    resource,
    path,
    httpMethod: incoming.method,
    headers: incoming.headers,
    multiValueHeaders: incoming.headersDistinct,
    queryStringParameters: orNull(query.map(([name, values]) => [name, values.at(-1)])),
    multiValueQueryStringParameters: orNull(query),
    requestContext: {
      requestId: randomUUID(),
      path: url.pathname,
      domainName: incoming.headers.host,
      // Every caller is on loopback, so a test says where its own is.
      identity: { sourceIp: incoming.headers['x-test-source'] ?? incoming.socket.remoteAddress },
    },
    body: body.length === 0 ? null : body.toString(isBinary ? 'base64' : 'utf8'),
    isBase64Encoded: isBinary && body.length > 0,
  };
}

/** Serves the template's REST API on loopback, under its stage, by turning each request into a proxy event. */
export async function serveApi(template: Template, functions: EmulatedFunction[]) {
  const routes = routesOf(template, functions);
  const stage = `/${template.resources('ApiGateway::Stage')[0]!.properties.StageName}`;
  const isBinary = template.resources('ApiGateway::RestApi')[0]!.properties.BinaryMediaTypes?.includes('*/*');

  async function answer(incoming: IncomingMessage, response: ServerResponse) {
    const url = new URL(incoming.url!, 'http://127.0.0.1');
    const path = url.pathname.startsWith(stage) ? url.pathname.slice(stage.length) || '/' : '';
    const route = routes.find(
      ({ pattern, method }) => pattern.test(path) && ['ANY', incoming.method].includes(method),
    );
    if (!route) return response.writeHead(403).end('{"message":"Missing Authentication Token"}');

    const event = eventFor(incoming, url, path, route.resource, await buffer(incoming), isBinary);
    const writeHead = ({ statusCode, headers, multiValueHeaders }: any) =>
      response.writeHead(statusCode, { ...headers, ...multiValueHeaders });
    const reply = await route.target.invoke(event, 0, ({ head, chunk }) => {
      if (!route.streams) return;
      if (head) writeHead(head);
      else response.write(Buffer.from(chunk!, 'base64'));
    });
    if (route.streams && response.headersSent) return response.end();
    return writeHead(reply).end(
      Buffer.from(reply.body, reply.isBase64Encoded && isBinary ? 'base64' : 'utf8'),
    );
  }

  const server = createServer({ keepAliveTimeout: 0 }, (incoming, response) => {
    answer(incoming, response).catch((error) =>
      response.headersSent ? response.destroy() : response.writeHead(502).end(String(error)),
    );
  });
  await new Promise<void>((listening) => server.listen(0, '127.0.0.1', listening));
  return {
    url: `http://127.0.0.1:${(server.address() as AddressInfo).port}${stage}`,
    close() {
      server.close();
      server.closeAllConnections();
    },
  };
}
