import { afterEach } from '@jest/globals';
import { serveProvider, TEST_KEY } from '../support/provider-servers.js';

const open: { close(): Promise<void> }[] = [];

afterEach(async () => {
  for (const server of open.splice(0)) await server.close();
});

export const env = { OPENAI_API_KEY: TEST_KEY };

/** A simulated language model on loopback, with its entry for the configuration. */
export async function languageModel(behave: Parameters<typeof serveProvider>[1]) {
  const server = await serveProvider('openai', behave);
  open.push(server);
  const entry = {
    provider: 'openai' as const,
    model: 'test',
    baseUrl: `${server.url}/v1`,
    apiKeySecret: 'OPENAI_API_KEY',
  };
  return { ...server, entry };
}

export const opinion = (...quotes: string[]) =>
  JSON.stringify({
    findings: quotes.map((quote) => ({ quote, category: 'gender', severity: 'stereotype' })),
    analysis: 'The model explains.',
    rewrite: quotes.length > 0 ? 'The model rewrites.' : null,
  });
