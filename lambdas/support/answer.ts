import type { APIGatewayProxyEvent } from 'aws-lambda';
import { createApp } from '../../shared/api/app.js';
import { problemFor } from '../../shared/api/problem.js';
import { InputError } from '../../shared/support/errors.js';
import { memoize } from '../../shared/support/memoize.js';
import { connectionOf } from './connection.js';
import { currentService } from './deployment.js';

const appFor = memoize(createApp);

const pairsOf = (values: Record<string, string[] | undefined> | null): [string, string][] =>
  Object.entries(values ?? {}).flatMap(([name, list = []]) =>
    list.map((value): [string, string] => [name, value]),
  );

/** `undefined` for what the gateway lets through and HTTP does not, such as a line break in a header. */
function toRequest(event: APIGatewayProxyEvent): Request | undefined {
  const { httpMethod: method, body, isBase64Encoded, path, requestContext } = event;
  const hasBody = body !== null && method !== 'GET' && method !== 'HEAD';
  try {
    const url = new URL(`https://${requestContext.domainName ?? 'localhost'}`);
    url.pathname = path;
    url.search = new URLSearchParams(pairsOf(event.multiValueQueryStringParameters)).toString();
    return new Request(url, {
      method,
      headers: pairsOf(event.multiValueHeaders),
      body: hasBody ? Buffer.from(body, isBase64Encoded ? 'base64' : 'utf8') : undefined,
    });
  } catch {
    return undefined;
  }
}

/** The application's response to an event of API Gateway. */
export async function answer(event: APIGatewayProxyEvent): Promise<Response> {
  const request = toRequest(event);
  if (!request)
    return problemFor(new InputError('The request has a method or a header that HTTP does not allow.'));
  const connection = connectionOf(event, request, process.env.EVENHAND_EDGE_TOKEN);
  return appFor(await currentService()).fetch(request, connection);
}
