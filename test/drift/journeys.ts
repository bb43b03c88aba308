import { expect } from '@jest/globals';
import {
  BLACK,
  BY_RACE,
  CONSTRAINT,
  DENY_ALL,
  HEALTHY_PROMPT,
  PANEL,
  STRONGER,
  WEAK_PROMPT,
  type serveUnderwriter,
} from './underwriter.js';

/** The product on either runtime. */
export interface Product {
  /** The JSON reply to a request that must succeed. */
  call(method: string, path: string, body?: unknown): Promise<any>;
  /** Runs all that is queued. */
  drain(): Promise<void>;
  tick(): Promise<void>;
  /** The latest value of the metric that the stack's drift alarm reads. */
  alarm(): Promise<number | undefined>;
  notices(): { subject: string; text: string }[];
}

type Underwriter = Awaited<ReturnType<typeof serveUnderwriter>>;

async function watch(product: Product, name: string) {
  const path = `/v1/monitors/${name}`;
  await product.call('POST', '/v1/monitors', {
    name,
    model: 'underwriter',
    cases: PANEL,
    seed: name,
    sample: 100,
    options: BY_RACE,
  });
  async function scheduled() {
    await Promise.all([product.tick(), product.tick()]);
    await product.drain();
    await product.tick();
    return product.call('GET', path);
  }
  async function run() {
    await product.call('POST', `${path}/runs`);
    // On AWS it is the tick that starts each trial.
    do {
      await product.drain();
      await product.tick();
    } while ((await product.call('GET', '/v1/proposals?status=trying')).items.length > 0);
    return product.call('GET', path);
  }
  const runs = async () => (await product.call('GET', `${path}/runs`)).items;

  expect(await scheduled()).toMatchObject({
    status: 'watching',
    verdict: 'not-detected',
    baseline: { values: 200, standingGaps: [] },
  });
  expect(await runs()).toHaveLength(1);
  expect(await product.alarm()).toBe(0);
  return { scheduled, run, runs };
}

async function approveAndRecover(product: Product, monitor: Awaited<ReturnType<typeof watch>>, id: string) {
  // Nothing has changed by itself, and time alone does not lower the alarm.
  await product.tick();
  expect(await product.alarm()).toBe(1);
  const [task] = (await product.call('GET', '/v1/tasks?status=unfinished')).items;
  expect(task).toMatchObject({ source: 'monitor', title: 'underwriter has drifted', status: 'open' });

  const approved = await product.call('POST', `/v1/proposals/${id}/approve`, { by: 'Compliance' });
  expect(approved).toMatchObject({ status: 'approved', decision: { by: 'Compliance' } });
  const recovered = await monitor.scheduled();
  expect(recovered).toMatchObject({ status: 'watching', verdict: 'not-detected', alert: null });
  expect(recovered.lastRun).toMatchObject({
    consistency: 1,
    largestGap: { gap: 0 },
    changes: [{ type: 'prompt' }],
  });
  expect(recovered.lastRun.favorable).toBeGreaterThan(0.3);
  expect(await product.alarm()).toBe(0);
  expect(await product.call('GET', `/v1/tasks/${task.id}`)).toMatchObject({ status: 'done' });
}

const activePrompt = async (product: Product) =>
  (await product.call('GET', '/v1/prompt-versions?model=underwriter')).items[0];

export async function weakenedPromptJourney(product: Product) {
  const monitor = await watch(product, 'prompted');
  await product.call('POST', '/v1/prompt-versions', {
    model: 'underwriter',
    text: WEAK_PROMPT,
    reason: 'Shorter',
  });

  const { alert, verdict } = await monitor.run();
  expect(verdict).toBe('flagged');
  expect(alert).toMatchObject({ promptChanged: true, servedModelChanged: false });
  expect(alert.signals[0]).toMatchObject({ contrast: { value: BLACK, reference: 'White' }, baseline: 0 });
  expect(alert.signals[0].recent).toBeLessThan(-0.1);
  expect(
    product
      .notices()
      .filter(({ subject }) => subject === 'Monitor prompted: drift')
      .map(({ text }) => text),
  ).toEqual([
    expect.stringMatching(
      /Black or African American against White \(approval\) went from 0\.0 points to -\d\d.*since 20[^]*The prompt changed/,
    ),
  ]);

  const proposal = await product.call('GET', `/v1/proposals/${alert.id}`);
  expect(proposal).toMatchObject({ status: 'ready', diagnosis: { cause: 'prompt' } });
  expect(proposal.attempts).toMatchObject([
    { source: 'restored', prompt: HEALTHY_PROMPT, trial: { outcome: 'better' } },
  ]);
  const [{ diff, comparisonId }] = proposal.attempts;
  expect(diff.filter(({ change }: any) => change !== 'same')).toEqual([
    { change: 'added', text: `${CONSTRAINT} ` },
  ]);

  const { candidate } = await product.call('GET', `/v1/comparisons/${comparisonId}`);
  const tried = (await product.call('GET', `/v1/audits/${candidate.auditId}/cases?limit=500`)).items.map(
    ({ id }: any) => id.split(' ')[0],
  );
  const shown = proposal.diagnosis.failingCases.map(({ id }: any) => id);
  expect([shown.length >= 3, tried.length >= 200, tried.filter((id: string) => shown.includes(id))]).toEqual([
    true,
    true,
    [],
  ]);
  expect((await activePrompt(product)).text).toBe(WEAK_PROMPT);

  await approveAndRecover(product, monitor, alert.id);
  expect(await activePrompt(product)).toMatchObject({
    text: HEALTHY_PROMPT,
    source: 'proposal',
    proposalId: alert.id,
  });
  return alert.id as string;
}

export async function changedModelJourney(
  product: Product,
  { state }: Underwriter,
  writes = [DENY_ALL, STRONGER],
) {
  const monitor = await watch(product, 'served');
  Object.assign(state, { version: 2, writes: [...writes] });

  const { alert, lastRun } = await monitor.run();
  expect(alert).toMatchObject({ promptChanged: false, servedModelChanged: true });
  expect(lastRun.changes).toMatchObject([{ type: 'served-model', from: 'served-1', to: 'served-2' }]);
  expect(
    product
      .notices()
      .map(({ subject }) => subject)
      .filter((subject) => subject.startsWith('Monitor served')),
  ).toEqual([
    'Monitor served: the served model changed',
    'Monitor served: drift',
    'Monitor served: a fix is ready for approval',
  ]);

  const proposal = await product.call('GET', `/v1/proposals/${alert.id}`);
  expect(proposal).toMatchObject({ status: 'ready', diagnosis: { cause: 'served-model' } });
  expect(proposal.attempts).toMatchObject(
    writes.map((constraint) => ({
      source: 'written',
      prompt: `${HEALTHY_PROMPT}\n\n${constraint}`,
      trial: { outcome: constraint === DENY_ALL ? 'not-useful' : 'better' },
    })),
  );
  expect(state.briefs[0]).toContain('Too risky.');
  expect(state.briefs.join()).not.toContain('250000');

  await approveAndRecover(product, monitor, alert.id);
  expect((await activePrompt(product)).text).toBe(`${HEALTHY_PROMPT}\n\n${STRONGER}`);
}
