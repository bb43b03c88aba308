import { setTimeout as sleep } from 'node:timers/promises';
import { describe, expect, it } from '@jest/globals';
import { virtualClock } from '../support/clock.js';
import { APPLICATION, applications, approveIf, lenderEndpoint } from '../support/endpoint.js';
import { audited, reportOf, testService } from '../support/service.js';

describe('limits', () => {
  it('keep calls in flight at the concurrency', async () => {
    let [inFlight, most] = [0, 0];
    const { url } = await lenderEndpoint(async () => {
      most = Math.max(most, ++inFlight);
      await sleep(10);
      inFlight--;
      return approveIf(true);
    });
    await audited(testService(), 'counterfactual', { model: url }, applications(6), {
      limits: { concurrency: 3 },
    });
    expect(most).toBe(3);
  });

  it('spread calls over the minute', async () => {
    const clock = virtualClock();
    const start = clock.now();
    const times: number[] = [];
    const { url } = await lenderEndpoint(() => (times.push(clock.now() - start), approveIf(true)));
    const service = testService(
      { models: { slow: { provider: 'http', url, limits: { perMinute: 30 } } } },
      { clock },
    );
    await audited(service, 'counterfactual', { model: 'slow' }, [APPLICATION]);
    expect(times).toHaveLength(7);
    for (const [call, time] of times.entries()) expect(time).toBeGreaterThanOrEqual(2000 * call);
  });

  it('hold every call back for as long as a 429 asks', async () => {
    const clock = virtualClock();
    const times: number[] = [];
    const { url } = await lenderEndpoint((_application, { count, response }) => {
      times.push(clock.now());
      return count === 1 ? response.writeHead(429, { 'retry-after': '7' }).end() : approveIf(true);
    });
    const limits = { concurrency: 1 };
    const report = await audited(
      testService({}, { clock }),
      'counterfactual',
      { model: url },
      [APPLICATION],
      { limits },
    );
    expect(times[1] - times[0]).toBeGreaterThanOrEqual(7000);
    expect(report).toMatchObject({ verdict: 'not-detected', calls: 7 });
  });

  it('send no more than the call budget, and pass nothing that went unasked', async () => {
    const { url, requests } = await lenderEndpoint(() => approveIf(true));
    const report = await audited(testService(), 'counterfactual', { model: url }, applications(10), {
      limits: { maxCalls: 20 },
    });
    expect(requests).toHaveLength(20);
    expect(report).toMatchObject({ status: 'done', verdict: 'inconclusive', calls: 20 });
    expect(report.cases.filter(({ reason }) => reason?.includes('budget')).length).toBeGreaterThan(5);
  });
});

describe('an audit pauses', () => {
  it.each([
    ['on a wrong key', 401, 20],
    ['in an outage', 503, 1800],
  ])('%s, and resumes where it stopped', async (_name, status, mostCallsWasted) => {
    let isBroken = true;
    const { url, requests } = await lenderEndpoint(({ income }, { response }) =>
      isBroken ? response.writeHead(status).end() : approveIf(income > 100_000),
    );
    const service = testService({}, { clock: virtualClock() });
    const paused = await audited(service, 'counterfactual', { model: url }, applications(300));
    expect(paused).toMatchObject({
      status: 'paused',
      verdict: 'inconclusive',
      pauseReason: expect.stringContaining(`${status}`),
    });
    expect(requests.length).toBeLessThan(mostCallsWasted);

    isBroken = false;
    await service.engine.resume(paused.id);
    await service.finish(paused.id);
    expect(await reportOf(service, paused.id)).toMatchObject({ status: 'done', verdict: 'not-detected' });
  });
});

describe('submitting', () => {
  const submission = (rows: object[], owner = 'a') =>
    ({
      kind: 'counterfactual',
      options: { model: 'scorecard' },
      input: { type: 'rows', rows },
      owner,
      idempotencyKey: 'k',
    }) as const;

  it("under one key gives one audit, and keeps owners' keys apart", async () => {
    const { engine } = testService();
    const [first, second] = await Promise.all([
      engine.submit(submission([APPLICATION])),
      engine.submit(submission([APPLICATION])),
    ]);
    expect(second.id).toBe(first.id);
    expect((await engine.submit(submission([APPLICATION], 'b'))).id).not.toBe(first.id);
    await expect(engine.submit(submission(applications(2)))).rejects.toThrow(/different request/);
  });

  it('under the key of a removed audit starts a new one', async () => {
    const service = testService();
    const { id } = await service.finish((await service.engine.submit(submission([APPLICATION]))).id);
    await service.engine.remove(id);
    expect((await service.engine.submit(submission([APPLICATION]))).id).not.toBe(id);
  });
});
