import { describe, expect, it } from '@jest/globals';
import { APPLICATION, applications, approveIf, lenderEndpoint } from '../support/endpoint.js';
import { audited, reportOf, testService } from '../support/service.js';
import { virtualClock } from '../support/clock.js';

type Fault = [status: number, body: object];

const refuse = (response, [status, body]: Fault) =>
  response.writeHead(status, { 'content-type': 'application/json' }).end(JSON.stringify(body));

const fair = ({ income }) => approveIf(income > 52_000);

const start = async (url: string, rows: object[]) => {
  const service = testService({}, { clock: virtualClock() });
  return { service, report: await audited(service, 'counterfactual', { model: url }, rows) };
};

const FAULTS: [string, Fault, string][] = [
  ['spent credit', [400, { error: { message: 'Your credit balance is too low' } }], 'credit balance'],
  ['a daily limit', [429, { error: { message: 'Rate limit exceeded: free-models-per-day' } }], 'per-day'],
  ['a daily limit inside a 200', [200, { error: { message: 'Daily limit reached' } }], 'Daily limit'],
  ['the same 400 to every call', [400, { message: 'Unknown field "x"' }], 'Unknown field'],
  ['an outage', [503, {}], '503'],
  ['a server that breaks on every call', [500, {}], '500'],
];

describe.each([0, 25])('after %i good calls, a small audit', (goodCalls) => {
  it.each(FAULTS)('pauses on %s, and a resume loses no call', async (_name, fault, words) => {
    let isMended = false;
    const { url } = await lenderEndpoint((application, { response, count }) =>
      isMended || count <= goodCalls ? fair(application) : refuse(response, fault),
    );
    const { service, report } = await start(url, applications(10));
    expect(report).toMatchObject({ status: 'paused', pauseReason: expect.stringContaining(words) });

    isMended = true;
    await service.engine.resume(report.id);
    await service.finish(report.id);
    const ended = await reportOf(service, report.id);
    expect(ended.status).toBe('done');
    expect(new Set(ended.cases.map(({ verdict }) => verdict))).toEqual(new Set(['not-detected']));
    for await (const entry of service.engine.store.journal(report.id).values())
      expect(entry).toMatchObject({ reply: { outcome: 'answered' } });
  });
});

it('one case pauses in an outage', async () => {
  const { url } = await lenderEndpoint((_application, { response }) => refuse(response, [503, {}]));
  expect((await start(url, [APPLICATION])).report.status).toBe('paused');
});

it('a large audit stops sending what is always rejected, whatever id each error has', async () => {
  const { url, requests } = await lenderEndpoint((_application, { response, count }) =>
    refuse(response, [400, { message: `No tools here (request req_${count}f)` }]),
  );
  expect((await start(url, applications(500))).report.status).toBe('paused');
  expect(requests.length).toBeLessThan(100);
});

it.each([400, 500, 503])('a %i for one group alone is a result, and no pause', async (status) => {
  const { url } = await lenderEndpoint((application, { response }) =>
    application.sex === 'Female' ? refuse(response, [status, { message: 'No' }]) : fair(application),
  );
  const { report } = await start(url, applications(30));
  expect(report.status).toBe('done');
  expect(report.verdict).not.toBe('not-detected');
});
