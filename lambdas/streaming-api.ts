import type { APIGatewayProxyEvent } from 'aws-lambda';
import { answer } from './support/answer.js';
import { instrumented } from './support/instrumented.js';

/** The same API, for the routes that wait on a model. It sends each piece as it comes, and can run for minutes. */
export const handler = instrumented(
  async (event: APIGatewayProxyEvent) => {
    const { status, headers, body } = await answer(event);
    return { statusCode: status, headers: Object.fromEntries(headers), body: body ?? '' };
  },
  { streamifyResponse: true },
);
