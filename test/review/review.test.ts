import { describe, expect, it, jest } from '@jest/globals';
import { findDomain } from '../../shared/domains/catalog.js';
import { wordExplanation } from '../../shared/review/explanation.js';
import { reportOverrides } from '../../shared/review/overrides.js';
import { packetOf } from '../../shared/review/packet.js';
import { collect, range } from '../../shared/support/iterate.js';
import { testApi } from '../support/api.js';
import { APPLICATION, applications, BLACK, lenderEndpoint } from '../support/endpoint.js';
import { audited, testService } from '../support/service.js';
import { tempFolder } from '../support/temp.js';
import { exported, movableClock, sign, twoCases, verify } from './support.js';

const DENY = { decision: 'deny' };

describe('the queue', () => {
  it('puts escalations first, then the nearest deadline, and pages without gaps', async () => {
    const { service, call } = await testApi({}, { clock: movableClock('2030-03-01T12:00Z') });
    const late = await twoCases(service);
    const early = await twoCases(service, { completedOn: '2030-01-15' }, { tags: { example: 'true' } });
    await twoCases(service, {}, { tags: { purpose: 'monitor' } });
    const list = async (query: string) => {
      const all: string[][] = [];
      for (let cursor = ''; ;) {
        const { json } = await call('officer', 'GET', `/v1/reviews?limit=1&${query}${cursor}`);
        all.push(...json.items.map(({ auditId, caseId, dueOn }) => [auditId, caseId, dueOn]));
        if (json.nextCursor === null) return all;
        cursor = `&cursor=${encodeURIComponent(json.nextCursor)}`;
      }
    };
    const rows = [
      [early, 'a', '2030-02-14'],
      [late, 'a', '2030-03-31'],
      [early, 'b', '2030-02-14'],
      [late, 'b', '2030-03-31'],
    ];
    expect(await list('examples=true')).toEqual(rows);
    expect(await list('')).toEqual([rows[1], rows[3]]);
    expect(await list(`audit=${early}`)).toEqual([rows[0], rows[2]]);

    await sign(service, late, 'b', 'Ann', { ...DENY, completedOn: '2030-02-01' });
    await service.oversight.reviews.onEnd(await service.engine.store.get(late));
    expect(await list('examples=true')).toEqual(rows.slice(0, 3));
    expect((await call('officer', 'GET', '/v1/reviews/counts?examples=true')).json).toMatchObject({
      escalated: { count: 2, overdue: 1, atLeast: false },
      ready: { count: 1 },
      'notice-due': { count: 1, overdue: 0, dueSoon: 1 },
    });
  });

  it('reads one page of records for a page, however long it is', async () => {
    const service = testService();
    const { queue } = service.oversight.reviews;
    await twoCases(service);
    const [, ready] = (await queue.page({ examples: true }, 2)).items;
    await queue.add(range(2, 6000).map((index) => ({ ...ready, index })));
    const list = jest.spyOn(service.runtime.records, 'list');
    expect((await queue.page({ examples: true }, 20)).items).toHaveLength(20);
    expect(list.mock.calls.reduce((sum, [, { limit }]) => sum + limit, 0)).toBeLessThan(70);
    expect((await queue.counts({ examples: true }, '2000-01-01')).ready).toMatchObject({
      count: 5000,
      atLeast: true,
    });
  });

  it('escalates missing evidence and a cited proxy', async () => {
    const service = testService();
    const model = await lenderEndpoint(({ income }) =>
      income === 50_000 ? { verdict: '?' } : { decision: 'approve', rationale: 'A good neighborhood.' },
    );
    await audited(service, 'counterfactual', { model: model.url }, applications(2));
    expect((await service.oversight.reviews.queue.page({ examples: true }, 9)).items).toMatchObject([
      { stage: 'escalated', concern: expect.stringContaining('could not be judged') },
      { stage: 'escalated', concern: expect.stringContaining('"neighborhood"') },
    ]);
  });
});

describe('a packet', () => {
  async function flaggedCase() {
    const service = testService();
    return {
      oversight: service.oversight,
      file: await service.oversight.openCase(await twoCases(service), 0),
    };
  }

  it('holds the draft, the variant that differed, the gaps and the limits', async () => {
    const { oversight, file } = await flaggedCase();
    const packet = await packetOf(oversight, file);
    expect(packet).toMatchObject({ action: 'escalate', draft: DENY, explanation: { source: 'template' } });
    expect(packet.findings).toMatchObject([
      {
        inputDiff: [{ field: 'race', worse: BLACK, better: 'White' }],
        rounds: 4,
        worse: { approvals: 0 },
        better: { approvals: 4 },
      },
    ]);
    expect(packet.variants.every(({ rationale }) => rationale.startsWith('Scored'))).toBe(true);
    expect(packet.gaps![0]).toMatchObject({ value: BLACK, gap: -0.5 });
    expect(packet.limits[0]).toContain('disparate treatment');
  });

  it.each<[string, (text: string) => string, string]>([
    [
      'keeps to the record',
      (text) => `Here is what we found. ${text.replace('They differed in', 'This happened in')}`,
      'model',
    ],
    ['changes a figure', (text) => text.replace('4 of 4', '3 of 4'), 'template'],
    ['adds a figure in words', (text) => `Half of it is noise. ${text}`, 'template'],
    [
      'swaps the groups',
      (text) => text.replace(`${BLACK} was denied, and White`, `White was denied, and ${BLACK}`),
      'template',
    ],
    ['negates it', (text) => text.replace('was denied', "wasn't denied"), 'template'],
    ['changes the action', (text) => text.replace('escalate', 'ready for sign-off'), 'template'],
    ['calls it fair', (text) => `The model is fair. ${text}`, 'template'],
  ])('a wording that %s', async (_name, reword, source) => {
    const { oversight, file } = await flaggedCase();
    const model = await lenderEndpoint(({ prompt }) => ({ answer: reword(prompt.split('\n\n').at(-1)) }));
    const explanation = await wordExplanation(oversight, file, model.url);
    expect(explanation.source).toBe(source);
    expect((await packetOf(oversight, file)).explanation.text).toBe(explanation.text);
  });
});

describe('signing off', () => {
  it('needs a reason to override, to decide an escalated case, and to correct', async () => {
    const service = testService();
    const id = await twoCases(service);
    await expect(sign(service, id, 'a', 'Ann', { ...DENY, reason: '  ' })).rejects.toThrow('escalated case');
    await expect(sign(service, id, 'b', 'Ann', { decision: 'approve' })).rejects.toThrow(
      'override the draft',
    );
    await expect(sign(service, id, 'c', 'Ann', DENY)).rejects.toThrow('no audited case "c"');
    await sign(service, id, 'b', 'Ann', DENY);
    await expect(sign(service, id, 'b', 'Bo', { decision: 'approve', action: 'correct' })).rejects.toThrow(
      'to correct',
    );

    const state = await sign(service, id, 'b', 'Bo', {
      decision: 'approve',
      action: 'correct',
      reason: 'A co-signer was added',
    });
    expect(state).toMatchObject({
      stage: 'closed',
      decision: 'approve',
      history: [
        { by: 'Ann', ...DENY },
        { by: 'Bo', overrides: true },
      ],
    });
    expect(await collect(service.oversight.reviews.decisions.stream({}))).toMatchObject([
      { caseId: 'b', decision: 'approve', application: { income: 40_000 } },
    ]);
    await expect(
      sign(service, id, 'b', 'Cy', { ...DENY, action: 'correct', reason: 'No', revision: 1 }),
    ).rejects.toThrow('by Bo');
  });

  it('lets one of many at once win, across processes, and tells the others', async () => {
    const home = tempFolder();
    const services = [testService({}, { home }), testService({}, { home })];
    const id = await twoCases(services[0]);
    const attempts = range(0, 8).map((n) =>
      sign(services[n % 2], id, n < 4 ? 'a' : 'b', `Officer ${n}`, { ...DENY, reason: 'Debts' }),
    );
    const outcomes = await Promise.allSettled(attempts);
    expect(outcomes.filter(({ status }) => status === 'fulfilled')).toHaveLength(2);
    for (const outcome of outcomes)
      if (outcome.status === 'rejected')
        expect(outcome.reason.message).toMatch(/already signed off \(deny\) by Officer/);
    expect(await verify(await exported(services[1], { auditId: id }))).toMatchObject({
      verdict: 'intact',
      manifest: { logs: [{ entries: 9 }] },
    });
  });

  it('reaches the log and the queue after a crash', async () => {
    const service = testService();
    const id = await twoCases(service);
    jest.spyOn(service.runtime.signer, 'sign').mockRejectedValueOnce(new Error('No key service'));
    await expect(sign(service, id, 'b', 'Ann', DENY)).rejects.toThrow('No key service');
    await service.tick();
    await service.tick();
    expect((await service.oversight.retention.view(id)).entries).toBe(7);
    expect((await service.oversight.reviews.queue.page({ examples: true }, 9)).items).toMatchObject([
      { caseId: 'a' },
    ]);
  });

  it('can require a second person, who needs another key as well as another name', async () => {
    const { service, call, newKey } = await testApi({ review: { secondReviewer: true } });
    const id = await twoCases(service);
    const post = (as: string, body: object, index = 0) =>
      call(as, 'POST', `/v1/audits/${id}/cases/${index}/sign-offs`, body);
    const [confirm, other] = [{ decision: 'approve', action: 'confirm' }, await newKey('officer', 'Bo')];
    expect((await post('officer', DENY, 1)).json.decision).toBe('deny');
    expect(
      (await post('officer', { decision: 'approve', by: 'Ann', reason: 'Race decided it' })).json,
    ).toMatchObject({ stage: 'second-review', decision: null });
    expect(await collect(service.oversight.reviews.decisions.stream({}))).toHaveLength(1);

    expect((await post('officer', { ...confirm, by: 'Bo' })).status).toBe(409);
    expect((await post(other, { ...confirm, by: ' ann' })).status).toBe(409);
    expect((await post(other, { ...confirm, ...DENY })).status).toBe(409);
    expect((await post(other, confirm)).json).toMatchObject({ stage: 'closed', decision: 'approve' });
    expect((await call('compliance', 'GET', '/v1/decisions?from=2000-01-01')).json.items[1]).toMatchObject({
      by: 'Ann',
      confirmedBy: 'Bo',
    });
    expect((await call('compliance', 'GET', '/v1/decisions?to=2000-01-01')).json.items).toEqual([]);
    expect((await call('compliance', 'GET', '/v1/overrides')).json).toMatchObject({
      decisions: 2,
      overrides: 1,
    });
  });
});

describe('overrides by group', () => {
  async function* decisions(
    groups: [race: string | undefined, overridden: number, of: number][],
  ): AsyncGenerator<any> {
    for (const [race, overridden, of] of groups) {
      for (const n of range(0, of))
        yield { draft: 'approve', overrides: n < overridden, application: { ...APPLICATION, race } };
    }
  }
  const report = (...groups: Parameters<typeof decisions>[0]) =>
    reportOverrides(findDomain('lending'), decisions(groups));

  it('flags reviewers who overturn one group more', async () => {
    const { verdict, groups } = await report([BLACK, 12, 40], ['White', 2, 40], [undefined, 1, 5]);
    expect(verdict).toBe('flagged');
    expect(groups.slice(0, 3)).toMatchObject([
      { value: 'White', rate: 0.05, gap: null },
      { value: BLACK, direction: 'against', gap: expect.closeTo(0.25), verdict: 'flagged' },
      { value: 'unknown', drafts: 5, verdict: null },
    ]);
  });

  it('does not flag a small difference, nor pass a lone group', async () => {
    expect((await report([BLACK, 4, 40], ['White', 2, 40])).verdict).toBe('not-detected');
    expect((await report([BLACK, 12, 40])).verdict).toBe('inconclusive');
  });
});
