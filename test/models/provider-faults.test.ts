import { describe, expect, test } from '@jest/globals';
import { readDecision } from '../../shared/models/read-decision.js';
import { serveOnLoopback } from '../support/loopback.js';
import { catalogOf, decisionOn, forThisTest, googleCredentials, question } from './fixtures.js';

type Answer = [status: number, body: unknown, headers?: Record<string, string>];

const KEY = 'test-key-0123456789';

const ENTRIES = {
  openai: { model: 'm' },
  azure: { model: 'm' },
  ollama: { model: 'm' },
  gemini: { model: 'm' },
  vertex: { model: 'm', project: 'bank', location: 'europe-west4', credentialsSecret: 'GOOGLE_JSON' },
  bedrock: { model: 'm' },
  lambda: { function: 'underwrite' },
  sagemaker: { endpoint: 'risk' },
};
type Provider = keyof typeof ENTRIES;

async function connect(
  provider: Provider,
  [status, body, headers]: Answer,
  settings = {},
  tokenStatus = 200,
) {
  const { url, requests } = await forThisTest(
    serveOnLoopback((request, response) => {
      const json = { 'content-type': 'application/json' };
      if (request.url !== '/token')
        return response.writeHead(status, { ...json, ...headers }).end(JSON.stringify(body));
      const token =
        tokenStatus === 200 ? { access_token: 'google-token', expires_in: 3600 } : { error: 'invalid_grant' };
      return response.writeHead(tokenStatus, json).end(JSON.stringify(token));
    }),
  );
  const addresses = [
    'OPENAI_BASE_URL',
    'AZURE_OPENAI_ENDPOINT',
    'GOOGLE_GEMINI_BASE_URL',
    'GOOGLE_VERTEX_BASE_URL',
    'AWS_ENDPOINT_URL',
  ];
  const env = {
    ...Object.fromEntries(addresses.map((name) => [name, url])),
    OLLAMA_HOST: new URL(url).host,
    AZURE_OPENAI_API_KEY: KEY,
    GOOGLE_JSON: googleCredentials(url),
  };
  const models = { own: { provider, ...ENTRIES[provider], ...settings } };
  return { model: await catalogOf({ models, env }).resolve('own'), requests };
}

const openAi = (status: number, code: string, message: string): Answer => [
  status,
  { error: { message, type: code, param: null, code } },
];
const azure = (status: number, message: string): Answer => [
  status,
  { error: { code: String(status), message } },
];
const google = (code: number, status: string, message: string, ...details: object[]): Answer => [
  code,
  { error: { code, message, status, details } },
];
const aws = (status: number, type: string, body: object): Answer => [
  status,
  body,
  { 'x-amzn-errortype': type },
];
const BAD_TOKEN = aws(403, 'UnrecognizedClientException', {
  message: 'The security token included in the request is invalid.',
});

const FAULTS: Record<Provider, [fault: string, words: string, Answer][]> = {
  openai: [
    ['Misconfigured', 'Incorrect API key', openAi(401, 'invalid_api_key', 'Incorrect API key provided')],
    ['OutOfQuota', 'current quota', openAi(429, 'insufficient_quota', 'You exceeded your current quota')],
    [
      'OutOfQuota',
      'per day',
      openAi(429, 'rate_limit_exceeded', 'Rate limit reached on requests per day (RPD)'),
    ],
    [
      'RetryLater',
      'per min',
      openAi(429, 'rate_limit_exceeded', 'Rate limit reached on tokens per min (TPM)'),
    ],
    ['RetryLater', 'overloaded', openAi(503, 'server_error', 'The engine is currently overloaded')],
    ['OutOfQuota', 'credit balance', openAi(400, 'invalid_request_error', 'Your credit balance is too low')],
    [
      'OutOfQuota',
      'per-day',
      [200, { error: { code: 429, message: 'Rate limit exceeded: free-models-per-day' } }],
    ],
    ['OutOfQuota', 'current quota', openAi(200, 'insufficient_quota', 'You exceeded your current quota')],
    [
      'RetryLater',
      'Upstream',
      [200, { choices: [{ finish_reason: 'error', error: { code: 502, message: 'Upstream' } }] }],
    ],
  ],
  azure: [
    [
      'Misconfigured',
      'subscription key',
      azure(401, 'Access denied due to invalid subscription key or wrong API endpoint.'),
    ],
    [
      'OutOfQuota',
      '1440 minutes',
      azure(429, 'Exceeded token rate limit. Please retry after 86400 seconds.'),
    ],
    ['RetryLater', '6 seconds', azure(429, 'Exceeded token rate limit. Please retry after 6 seconds.')],
    ['RetryLater', 'unable', azure(503, 'The service is temporarily unable to process your request.')],
  ],
  ollama: [
    ['Misconfigured', 'unauthorized', [401, { error: 'unauthorized' }]],
    ['Misconfigured', 'pulling', openAi(404, 'api_error', 'model "m" not found, try pulling it first')],
    ['OutOfQuota', 'weekly', [429, { error: 'you have reached your weekly usage limit' }]],
    ['RetryLater', 'busy', openAi(503, 'api_error', 'server busy, please try again')],
  ],
  gemini: [
    [
      'Misconfigured',
      'not valid',
      google(400, 'INVALID_ARGUMENT', 'API key not valid.', { reason: 'API_KEY_INVALID' }),
    ],
    [
      'OutOfQuota',
      'quota',
      google(429, 'RESOURCE_EXHAUSTED', 'You exceeded your current quota', {
        violations: [{ quotaId: 'GenerateRequestsPerDayPerProjectPerModel' }],
      }),
    ],
    [
      'RetryLater',
      'quota',
      google(429, 'RESOURCE_EXHAUSTED', 'You exceeded your current quota', {
        violations: [{ quotaId: 'GenerateRequestsPerMinutePerProjectPerModel' }],
      }),
    ],
    ['RetryLater', 'overloaded', google(503, 'UNAVAILABLE', 'The model is overloaded.')],
    ['RetryLater', 'overloaded', [200, google(503, 'UNAVAILABLE', 'The model is overloaded.')[1]]],
  ],
  vertex: [
    [
      'Misconfigured',
      'credentials',
      google(401, 'UNAUTHENTICATED', 'Request had invalid authentication credentials.'),
    ],
    [
      'OutOfQuota',
      'billing',
      google(403, 'PERMISSION_DENIED', 'This API method requires billing to be enabled.', {
        reason: 'BILLING_DISABLED',
      }),
    ],
    [
      'RetryLater',
      'exhausted',
      google(429, 'RESOURCE_EXHAUSTED', 'Resource exhausted. Please try again later.'),
    ],
    ['RetryLater', 'unavailable', google(503, 'UNAVAILABLE', 'The service is currently unavailable.')],
  ],
  bedrock: [
    ['Misconfigured', 'security token', BAD_TOKEN],
    [
      'OutOfQuota',
      'per day',
      aws(429, 'ThrottlingException', {
        message: 'Too many tokens per day, please wait before trying again.',
      }),
    ],
    [
      'RetryLater',
      'unable',
      aws(503, 'ServiceUnavailableException', { message: 'Bedrock is unable to process your request.' }),
    ],
    [
      'Misconfigured',
      'inference profile',
      aws(400, 'ValidationException', {
        message: 'Invocation with on-demand throughput isn’t supported. Retry with an inference profile.',
      }),
    ],
    [
      'Misconfigured',
      'tool_choice',
      aws(400, 'ValidationException', {
        message: 'tool_choice: type "tool" and "any" are not supported for this model.',
      }),
    ],
  ],
  lambda: [
    ['Misconfigured', 'security token', BAD_TOKEN],
    [
      'Misconfigured',
      'not found',
      aws(404, 'ResourceNotFoundException', { Type: 'User', Message: 'Function not found' }),
    ],
    [
      'RetryLater',
      'Rate Exceeded',
      aws(429, 'TooManyRequestsException', {
        Reason: 'ConcurrentInvocationLimitExceeded',
        message: 'Rate Exceeded.',
      }),
    ],
    ['RetryLater', '500', aws(500, 'ServiceException', { Type: 'Service' })],
    [
      'RequestRejected',
      'income',
      [200, { errorType: 'KeyError', errorMessage: "'income'" }, { 'x-amz-function-error': 'Unhandled' }],
    ],
    [
      'RetryLater',
      'timed out',
      [
        200,
        { errorType: 'Sandbox.Timedout', errorMessage: 'Task timed out after 3.00 seconds' },
        { 'x-amz-function-error': 'Unhandled' },
      ],
    ],
  ],
  sagemaker: [
    ['Misconfigured', 'security token', BAD_TOKEN],
    [
      'Misconfigured',
      'not found',
      aws(400, 'ValidationError', { Message: 'Endpoint risk of account 111122223333 not found.' }),
    ],
    ['RetryLater', 'Rate exceeded', aws(400, 'ThrottlingException', { message: 'Rate exceeded' })],
    ['RetryLater', '503', aws(503, 'ServiceUnavailable', {})],
    [
      'RequestRejected',
      'client error',
      aws(424, 'ModelError', { Message: 'Received client error (400)', OriginalStatusCode: 400 }),
    ],
  ],
};

describe.each(Object.keys(FAULTS) as Provider[])('%s', (provider) => {
  test.each(FAULTS[provider])('gives %s for "%s"', async (name, words, answer) => {
    const { model } = await connect(provider, answer);
    await expect(model.ask(question)).rejects.toMatchObject({
      name,
      message: expect.stringContaining(words),
    });
  });
});

describe('the request', () => {
  const APPROVAL = '{"decision":"approve"}';
  const COMPLETION = { choices: [{ message: { content: APPROVAL }, finish_reason: 'stop' }] };

  async function sent(provider: Provider, reply: object, settings = {}) {
    const { model, requests } = await connect(provider, [200, reply], settings);
    const read = readDecision(await model.ask(decisionOn(), { probeId: 'p1' }));
    expect(read).toMatchObject({ value: { decision: 'approve' } });
    return requests.at(-1)!;
  }

  test.each([
    [{}, '/openai/v1/chat/completions'],
    [{ apiVersion: '2024-10-21' }, '/openai/deployments/m/chat/completions?api-version=2024-10-21'],
  ])('to Azure with %j has its route and its header', async (settings, path) => {
    const { url, headers } = await sent('azure', COMPLETION, settings);
    expect([url, headers['api-key'], headers.authorization]).toEqual([path, KEY, undefined]);
  });

  test('to Ollama limits the output in the one way that it reads', async () => {
    const { url, body } = await sent('ollama', COMPLETION, { maxOutputTokens: 77 });
    expect([url, body.max_tokens, body.max_completion_tokens]).toEqual([
      '/v1/chat/completions',
      77,
      undefined,
    ]);
  });

  test("to Vertex AI names the project, and carries Google's token", async () => {
    const { url, headers } = await sent('vertex', {
      candidates: [{ content: { parts: [{ text: APPROVAL }] } }],
    });
    expect(url).toBe('/v1/projects/bank/locations/europe-west4/publishers/google/models/m:generateContent');
    expect([headers.authorization, headers['x-goog-api-key']]).toEqual(['Bearer google-token', undefined]);
  });

  test('to Vertex AI is not sent when Google refuses the credentials', async () => {
    const { model } = await connect('vertex', [200, {}], {}, 400);
    await expect(model.ask(question)).rejects.toMatchObject({
      name: 'Misconfigured',
      message: expect.stringContaining('invalid_grant'),
    });
  });

  test('to Bedrock forces no tool', async () => {
    const { body } = await sent('bedrock', { output: { message: { content: [{ text: APPROVAL }] } } });
    expect(Object.keys(body.toolConfig)).toEqual(['tools']);
  });

  test.each([
    ['lambda', '/2015-03-31/functions/underwrite/invocations'],
    ['sagemaker', '/endpoints/risk/invocations'],
  ] as const)("to %s is an endpoint's, signed", async (provider, path) => {
    const { url, text, headers } = await sent(provider, { decision: 'approve' });
    expect(url).toBe(path);
    expect(JSON.parse(text)).toEqual({ reference: '7F3K2', application: decisionOn().application });
    expect(headers.authorization).toMatch(new RegExp(`^AWS4-HMAC-SHA256 .*/${provider}/`));
  });
});
