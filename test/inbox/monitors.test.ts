import { describe, expect, it, jest } from '@jest/globals';
import { underwriter } from '../drift/support.js';
import { BY_RACE, HEALTHY_PROMPT, PANEL, SECRETS, WEAK_PROMPT } from '../drift/underwriter.js';
import { testApi } from '../support/api.js';

async function watched(prompt: string, settings = {}) {
  const model = await underwriter();
  const api = await testApi({ ...model.config(prompt), ...settings }, { env: SECRETS });
  // The server's schedule would start runs of its own between a test's steps.
  jest.spyOn(api.service.drift, 'tick').mockResolvedValue();
  const ask = async (method: string, path: string, body?: object, as = 'compliance') => {
    const { json } = await api.call(as, method, `/v1${path}`, body);
    await api.service.runtime.queue.idle();
    return json;
  };
  const get = (path: string) => ask('GET', path);
  return {
    ...{ ...api, model, ask, get },
    add: (body: object = { cases: PANEL, seed: 'test' }) =>
      ask('POST', '/monitors', { name: 'm', model: 'underwriter', options: BY_RACE, ...body }),
    run: () => ask('POST', '/monitors/m/runs').then(() => get('/monitors/m')),
    titles: async () => (await get('/inbox')).items.map(({ source, title }: any) => `${source}: ${title}`),
  };
}

it('shows a bias that was there from the start, once, and still gives a verdict on drift alone', async () => {
  const { add, run, get, ask, titles } = await watched(WEAK_PROMPT);
  await add();
  await run();
  const monitor = await run();
  expect(monitor).toMatchObject({
    verdict: 'not-detected',
    standingGap: { auditId: monitor.lastRun.auditId },
  });
  expect((await get('/monitors/m/runs')).items[0]).toMatchObject({ auditVerdict: 'flagged' });
  expect(await titles()).toEqual([
    'monitor: Unequal treatment by race: Black or African American against White',
  ]);

  expect((await get('/inbox')).items[0].link).toBe('/monitors/m');
  await ask('DELETE', '/monitors/m');
  expect((await get('/inbox')).items[0].link).toBe(`/audits/${monitor.lastRun.auditId}`);
});

it('says that a wrong key has paused a monitor', async () => {
  const { add, run, model, titles } = await watched(HEALTHY_PROMPT);
  await add();
  model.state.status = 401;
  expect((await run()).pauseReason).toMatch(/401/);
  expect(await titles()).toEqual(['paused: Monitor m is paused']);
  model.state.status = 200;
  expect(await run()).toMatchObject({ pauseReason: null, standingGap: null, status: 'watching' });
  expect(await titles()).toEqual([]);
});

it('lists a fix, looks again at once when it is rolled back, and hides it from a monitor added anew', async () => {
  const { add, run, get, ask, titles } = await watched(HEALTHY_PROMPT);
  const reason = { reason: 'A test' };
  await add();
  await run();
  await ask('POST', '/prompt-versions', { model: 'underwriter', text: WEAK_PROMPT, ...reason });
  const { alert } = await run();
  expect(await titles()).toEqual([
    'monitor: underwriter has drifted',
    'fix: A fix for underwriter awaits approval',
  ]);
  await ask('POST', `/proposals/${alert.id}/approve`, reason);
  expect(await titles()).toEqual([]);

  await ask('POST', `/proposals/${alert.id}/rollback`, reason);
  expect((await get('/monitors/m')).status).toBe('drifting');
  expect(await titles()).toContain('monitor: A fix for underwriter was rolled back');
  expect((await get('/monitors/m/alerts')).items).toMatchObject([{}, { id: alert.id, resolution: reason }]);

  await ask('POST', '/monitors/m/resolve', reason);
  await ask('DELETE', '/monitors/m');
  await add();
  expect((await get('/proposals?monitor=m')).items).toEqual([]);
  expect((await get('/proposals')).items).toHaveLength(2);
});

describe("a live monitor's baseline", () => {
  const audit = { kind: 'counterfactual', model: 'underwriter', ...BY_RACE, cases: PANEL.slice(0, 1) };

  it.each([
    ['every submitter, with a warning', false, undefined, 3, 1],
    ['no submitter under review.strict', true, undefined, 1, 0],
    ['the submitters that it names', false, ['Loan system'], 2, 0],
  ])('learns from officers and %s', async (_, strict, from, values, warnings) => {
    const { add, ask, get, newKey } = await watched(HEALTHY_PROMPT, { review: { strict } });
    const loanSystem = await newKey('submitter', 'Loan system');
    expect((await add({ live: true, from })).warnings).toHaveLength(warnings);
    for (const sender of ['officer', 'submitter', loanSystem]) await ask('POST', '/audits', audit, sender);
    expect((await get('/monitors/m')).baseline.values).toBe(values);
  });
});
