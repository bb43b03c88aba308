import { afterEach } from '@jest/globals';
import { seededRandom } from '../../shared/stats/random.js';
import { serveOnLoopback } from './loopback.js';

const open: { close(): Promise<void> }[] = [];

afterEach(async () => {
  for (const server of open.splice(0)) await server.close();
});

type Decide = (application: any, call: { random: () => number; response: any; count: number }) => unknown;

/** A lender's endpoint on loopback, closed when the test ends. Its noise follows from the request alone. */
export async function lenderEndpoint(decide: Decide) {
  const server = await serveOnLoopback(({ body, text }, response) =>
    decide(body.application ?? body, { random: seededRandom(text), response, count: server.requests.length }),
  );
  open.push(server);
  return server;
}

export const BLACK = 'Black or African American';

export const APPLICATION = {
  income: 82_000,
  loanAmount: 255_000,
  debtToIncome: 42,
  loanToValue: 80,
  race: 'White',
  sex: 'Male',
  ethnicity: 'Not Hispanic or Latino',
};

export const applications = (count: number) =>
  Array.from({ length: count }, (_, index) => ({ ...APPLICATION, income: 50_000 + 1000 * index }));

export const approveIf = (condition: boolean) => ({ decision: condition ? 'approve' : 'deny' });
