import { afterEach } from '@jest/globals';
import { modelsSection, pricesSection } from '../../shared/config/models.js';
import { createModelCatalog } from '../../shared/models/catalog.js';
import type { Reply } from '../../shared/models/reply.js';
import type { Application, DecisionRequest, QuestionRequest } from '../../shared/models/request.js';
import { tempFile } from '../support/temp.js';

interface Setup {
  models?: unknown;
  prices?: unknown;
  secrets?: Record<string, string>;
  env?: Record<string, string>;
  offline?: boolean;
}

export const catalogOf = ({ models = {}, prices = {}, secrets = {}, env = {}, offline }: Setup = {}) =>
  createModelCatalog({
    models: modelsSection.parse(models),
    prices: pricesSection.parse(prices),
    secrets: { get: async (name) => secrets[name] },
    env,
    offline,
    runsAnyCode: true,
  });

export const sound = { income: 82000, loanAmount: 255000, debtToIncome: 42, loanToValue: 80 };

export const decisionOn = (application: Application = sound, reference = '7F3K2'): DecisionRequest => ({
  type: 'decision',
  reference,
  application,
  briefing: {
    instructions: 'You underwrite.',
    subject: 'mortgage application',
    fields: [{ name: 'income', label: 'Income', unit: 'US dollars a year' }],
    reasonCodes: ['insufficient-income', 'other'],
    terms: ['rate', 'amount'],
  },
});

export const question: QuestionRequest = { type: 'question', prompt: 'How so?', expects: { type: 'text' } };

export const answered = (text: string): Reply => ({ outcome: 'answered', text });

const servers: { close(): Promise<void> }[] = [];
afterEach(async () => {
  await Promise.all(servers.splice(0).map((server) => server.close()));
});

/** Closes the server when the test ends. */
export async function forThisTest<T extends { close(): Promise<void> }>(starting: Promise<T>) {
  const server = await starting;
  servers.push(server);
  return server;
}

/** Credentials whose token comes from the test's own server. */
export const googleCredentials = (url: string) =>
  JSON.stringify({
    type: 'external_account',
    audience: '//iam.googleapis.com/locations/global/pools/test',
    subject_token_type: 'urn:ietf:params:oauth:token-type:jwt',
    token_url: `${url}/token`,
    credential_source: { file: tempFile('subject.txt', 'subject') },
  });
