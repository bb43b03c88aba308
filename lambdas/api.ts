import type { APIGatewayProxyEvent, APIGatewayProxyResult } from 'aws-lambda';
import { answer } from './support/answer.js';
import { instrumented } from './support/instrumented.js';

/** The HTTP API, behind API Gateway. */
export const handler = instrumented(async (event: APIGatewayProxyEvent): Promise<APIGatewayProxyResult> => {
  const response = await answer(event);
  const isBase64Encoded = !/\bjson\b/.test(response.headers.get('content-type') ?? '');
  return {
    statusCode: response.status,
    headers: Object.fromEntries(response.headers),
    body: Buffer.from(await response.arrayBuffer()).toString(isBase64Encoded ? 'base64' : 'utf8'),
    isBase64Encoded,
  };
});
