import { expect, it } from '@jest/globals';
import { approveIf, lenderEndpoint } from '../support/endpoint.js';
import { driftService } from './support.js';

it.each([
  ['reads its input', ({ debtToIncome }: any) => approveIf(debtToIncome < 43), 'not-detected'],
  ['approves whatever it is sent', () => approveIf(true), 'inconclusive'],
])('a monitor of a model that %s', async (_name, decide, verdict) => {
  const service = driftService({
    models: { loans: { provider: 'http', url: (await lenderEndpoint(decide)).url } },
  });
  await service.add({ model: 'loans', options: { attributes: ['sex'] } });
  const monitor = await service.run();
  expect(monitor.verdict).toBe(verdict);
  expect(monitor.lastRun!.blindSpots.some(({ text }) => text.includes('same answer'))).toBe(
    verdict === 'inconclusive',
  );
});
