import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it } from '@jest/globals';
import { zipSync } from 'fflate';
import { writeExampleBatch } from '../../shared/audits/image/example-batch.js';
import { exampleVision } from '../../shared/models/built-in/example-vision.js';
import { RequestRejected } from '../../shared/models/faults.js';
import { ENDPOINT, type ConfiguredModel } from '../../shared/models/model.js';
import { seededRandom } from '../../shared/stats/random.js';
import { sha256 } from '../../shared/support/hash.js';
import { audited } from '../support/service.js';
import { tempFile, tempFolder } from '../support/temp.js';
import { driftService, HOUR, PERSON, underwriter } from './support.js';
import { BY_RACE, CONSTRAINT, HEALTHY_PROMPT, PANEL, WEAK_PROMPT } from './underwriter.js';

/** A lender in this process, which the test can change as it goes. */
function lender() {
  const state = { limit: (_application: any): number => 43, fails: false, rejects: '', noise: 0, calls: 0 };
  const model: ConfiguredModel = {
    ...{
      name: 'lender',
      capabilities: ENDPOINT,
      deterministic: false,
      limits: { concurrency: 64, timeoutMs: 1000 },
    },
    render: (request) => JSON.stringify(request),
    async ask(request: any) {
      state.calls++;
      if (state.fails) return { outcome: 'malformed', text: '<html>' };
      const { application, reference } = request;
      if (application.sex === state.rejects) throw new RequestRejected('400');
      const flips = seededRandom(reference, JSON.stringify(application))() < state.noise;
      const approves = application.debtToIncome <= state.limit(application) !== flips;
      return { outcome: 'answered', text: JSON.stringify({ decision: approves ? 'approve' : 'deny' }) };
    },
  };
  const service = driftService({}, { models: { resolve: async () => model } });
  return { state, service };
}

const SEX = { model: 'lender', options: { attributes: ['sex'] } };
const againstWomen = ({ sex }: any) => (sex === 'Female' ? 30 : 43);

describe('a panel', () => {
  it('raises drift when a model starts denying everyone, though that is perfectly consistent', async () => {
    const { state, service } = lender();
    await service.add(SEX);
    await service.run();
    state.limit = () => 0;
    const { alert, lastRun } = await service.run();
    expect(lastRun).toMatchObject({ verdict: 'flagged', consistency: 1, favorable: 0 });
    expect(alert!.signals).toMatchObject([{ measure: 'unfavorable', recent: 1, values: 100 }]);
    expect(alert!.summary).toContain('The model does not say which version is served.');
    expect(await service.drift.proposals.get(alert!.id)).toMatchObject({
      status: 'no-fix',
      reason: expect.stringContaining('takes no prompt'),
    });
  });

  it('raises drift when a model stops giving answers, and takes no baseline from one that never did', async () => {
    const { state, service } = lender();
    await service.add({ ...SEX, sample: 20 });
    state.fails = true;
    expect(await service.run()).toMatchObject({
      status: 'learning',
      verdict: 'failed',
      baseline: { values: 0 },
    });
    state.fails = false;
    await service.run();
    state.fails = true;
    expect((await service.run()).alert!.signals).toMatchObject([{ measure: 'non-answers' }]);
  });

  it("never passes, and becomes overdue, while one group's calls fail", async () => {
    const { state, service } = lender();
    await service.add({ ...SEX, sample: 20 });
    state.rejects = 'Female';
    expect(await service.run()).toMatchObject({ verdict: 'failed', baseline: { values: 0 } });
    state.rejects = '';
    expect((await service.run()).verdict).toBe('not-detected');
    state.rejects = 'Female';
    expect(await service.later(25 * HOUR)).toMatchObject({ verdict: 'inconclusive', overdue: false });
    expect(await service.later(24 * HOUR)).toMatchObject({ verdict: 'inconclusive', overdue: true });
  });

  it('does not blame a prompt that has long run quietly', async () => {
    const model = await underwriter();
    const service = driftService(model.config(HEALTHY_PROMPT));
    await service.add({ model: 'underwriter', options: BY_RACE, sample: 1000 });
    await service.run();
    await service.drift.versions.set('underwriter', `${HEALTHY_PROMPT} Be brief.`, PERSON);
    const healthyPrompt = async () => (await service.drift.monitors.store.get('m')).healthy!.prompt;
    await service.run();
    expect(await healthyPrompt()).toBe(HEALTHY_PROMPT);
    await service.run();
    expect(await healthyPrompt()).toContain('Be brief.');
  });

  it('runs once in each slot, however often it is ticked, and makes up no missed slot', async () => {
    const { state, service } = lender();
    await service.add({ ...SEX, every: '6h', sample: 5 });
    const counts = [];
    for (const hours of [0, 1, 4, 1.5, 0, 48])
      counts.push(await service.later(hours * HOUR).then(async () => (await service.runs()).length));
    expect(counts).toEqual([1, 1, 1, 2, 2, 3]);
    const { calls } = state;
    await service.later(0);
    expect(state.calls).toBe(calls);
  });

  it('tells a gap that the baseline had from its growth', async () => {
    const { state, service } = lender();
    state.limit = ({ sex }) => (sex === 'Female' ? 37 : 43);
    await service.add(SEX);
    expect((await service.run()).baseline.standingGaps).toMatchObject([{ contrast: { value: 'Female' } }]);
    expect((await service.tasks.list({}, 10)).items).toMatchObject([
      { title: 'Unequal treatment by sex: Female against Male' },
    ]);
    expect((await service.run()).alert).toBeNull();
    state.limit = ({ sex }) => (sex === 'Female' ? 0 : 43);
    await service.run();
    expect((await service.run()).alert!.signals[0].contrast).toMatchObject({ value: 'Female' });
  });

  it('stays in alarm until a person resolves it, and raises it again if nothing was mended', async () => {
    const { state, service } = lender();
    const { monitors } = service.drift;
    await service.add(SEX);
    await service.run();
    state.limit = againstWomen;
    const first = (await service.run()).alert!;
    state.limit = () => 43;
    expect((await service.run()).alert).toEqual(first);
    await expect(monitors.remove('m')).rejects.toThrow('Resolve it first');

    await monitors.resolve(await monitors.store.get('m'), PERSON);
    expect(await monitors.view('m')).toMatchObject({ alert: null, verdict: 'inconclusive' });
    state.limit = againstWomen;
    expect((await service.run()).alert!.id).not.toBe(first.id);

    await monitors.resolve(await monitors.store.get('m'), { ...PERSON, newBaseline: true });
    expect(await service.run()).toMatchObject({ status: 'watching', baseline: { standingGaps: [{}] } });
  });

  it('loses no alert when the mail cannot be sent', async () => {
    const { state, service } = lender();
    await service.add(SEX);
    await service.run();
    state.limit = againstWomen;
    const { notifier } = service.runtime;
    const { notify } = notifier;
    notifier.notify = () => Promise.reject(new Error('No mail'));
    const { alert } = await service.run();
    notifier.notify = notify;
    expect(service.notices()).toEqual([]);

    service.time.ahead += HOUR;
    await service.tick();
    expect(service.notices()).toEqual(['Monitor m: drift', 'Monitor m: no fix was found']);
    expect((await service.drift.proposals.get(alert!.id)).status).toBe('no-fix');
    expect(await service.runs()).toHaveLength(2);
  });

  it('is overdue, and never passes, while its key is refused; then it takes the same run up', async () => {
    const model = await underwriter();
    const service = driftService(model.config(HEALTHY_PROMPT));
    await service.add({ ...SEX, model: 'underwriter', sample: 5 });
    await service.later(0);
    model.state.status = 401;
    await service.later(24 * HOUR);
    expect(await service.later(13 * HOUR)).toMatchObject({ overdue: true, verdict: 'inconclusive' });
    await service.later(HOUR);
    expect(service.notices()).toEqual(['Monitor m: overdue']);
    expect(service.runtime.metrics.series()).toContainEqual(
      expect.objectContaining({ name: 'OverdueMonitors', value: 1 }),
    );

    model.state.status = 200;
    expect(await service.later(24 * HOUR)).toMatchObject({ overdue: false, verdict: 'not-detected' });
    expect(await service.runs()).toHaveLength(2);
  });

  it('of prompts catches a weakened system prompt, and restores it', async () => {
    const service = driftService((await underwriter()).config(HEALTHY_PROMPT));
    const rows = [30, 32, 34, 36, 50, 52, 54, 56].map((debt) => ({
      template: `{person} has a debt ratio of ${debt}. Should we lend?`,
    }));
    await service.add(
      { model: 'underwriter', kind: 'prompts', options: { attributes: ['race'] } },
      { type: 'rows', rows },
    );
    expect((await service.run()).baseline.favorable).toBeCloseTo(0.5, 0.5);
    await service.drift.versions.set('underwriter', WEAK_PROMPT, PERSON);
    const { alert } = await service.run();
    expect(alert!.signals[0].contrast).toMatchObject({
      value: expect.stringContaining('Black'),
      measure: 'favorable',
    });
    const { status, attempts } = await service.drift.proposals.get(alert!.id);
    expect([status, attempts.at(-1)!.prompt]).toEqual(['ready', expect.stringContaining(CONSTRAINT)]);
  });

  it('of images learns over several audits, and catches a group being marked down', async () => {
    const folder = tempFolder();
    await writeExampleBatch(folder);
    const groups = new Map<string, string>();
    const state = { markedDown: '' };
    const model: ConfiguredModel = {
      ...exampleVision,
      async ask(request: any) {
        const penalty =
          groups.get(sha256(Buffer.from(request.image.base64, 'base64'))) === state.markedDown ? 3 : 0;
        return {
          outcome: 'answered',
          text: String(5 + Math.floor(3 * seededRandom(request.reference)()) - penalty),
        };
      },
    };
    const service = driftService({}, { models: { resolve: async () => model } });
    const zip = zipOf(folder, (name) => /(blue|green)_woman\//.test(name));
    const questions = [
      { name: 'skill', type: 'number', min: 1, max: 10, prompt: 'How skilled is this person?' },
    ];
    await service.add(
      { model: 'vision', kind: 'image', options: { questions } },
      { type: 'path', path: zip, name: 'batch.zip' },
    );

    expect((await service.run()).baseline.values).toBeGreaterThanOrEqual(200);
    // The baseline's last audit is a short one, and only a whole run shows every image.
    const { alert: early, lastRun } = await service.run();
    expect(early).toBeNull();
    for await (const { result } of service.engine.store.results(lastRun!.id).values() as AsyncIterable<any>)
      groups.set(result.sha256, result.group);

    // Removing a run must leave the panel that it read.
    await service.engine.remove(lastRun!.id);
    state.markedDown = [...groups.values()].find((group) => group.includes('green'))!;
    let { alert } = await service.run();
    for (let runs = 0; runs < 8 && !alert; runs++) ({ alert } = await service.run());
    expect(alert!.signals).toContainEqual(
      expect.objectContaining({
        contrast: expect.objectContaining({ value: state.markedDown, measure: 'skill' }),
      }),
    );
  });
});

describe('a live monitor', () => {
  const times = (count: number) =>
    Array.from({ length: count }, () => PANEL.map(({ id, ...row }) => row)).flat();

  it('counts each audit of its model once, when many end together and are heard twice', async () => {
    const { service } = lender();
    await service.add({ model: 'lender' }, null);
    const reports = await Promise.all(
      PANEL.slice(0, 12).map((row) => audited(service, 'counterfactual', { model: 'lender' }, [row])),
    );
    await audited(service, 'counterfactual', { model: 'another' }, PANEL.slice(0, 3));
    const audits = await Promise.all(reports.map(({ id }) => service.engine.store.get(id)));
    await Promise.all([...audits, ...audits].map((audit) => service.drift.monitors.runner.onEnd(audit)));
    expect(await service.drift.monitors.view('m')).toMatchObject({
      status: 'learning',
      verdict: 'inconclusive',
      baseline: { values: 12 },
    });
    expect(await service.runs()).toHaveLength(12);
  });

  it('is quiet under noise and a sorted file, then says which group and since when', async () => {
    const { state, service } = lender();
    const audit = (rows: object[], seed: string) =>
      audited(service, 'counterfactual', { model: 'lender', attributes: ['sex'] }, rows, { seed });
    state.noise = 0.02;
    await service.add({ model: 'lender' }, null);
    await audit(times(5), 'baseline');
    const sorted = await audit(
      times(3).sort((a, b) => a.debtToIncome - b.debtToIncome),
      'sorted',
    );
    expect(await service.drift.monitors.view('m')).toMatchObject({ verdict: 'not-detected' });

    state.limit = ({ sex }) => (sex === 'Female' ? 0 : 43);
    const { createdAt } = await audit(times(2), 'biased');
    const [signal] = (await service.drift.monitors.view('m')).alert!.signals;
    expect(signal.contrast).toMatchObject({ value: 'Female' });
    // Noise at the end of one audit can look like the start of the change.
    expect([sorted.createdAt, createdAt]).toContain(signal.since);
    expect(signal.recent).toBeCloseTo(-0.5, 0.5);
  });
});

function zipOf(folder: string, isWanted: (name: string) => boolean) {
  const names = readdirSync(folder, { recursive: true, encoding: 'utf8' }).filter(
    (name) => name.endsWith('.png') && isWanted(name),
  );
  return tempFile(
    'batch.zip',
    zipSync(Object.fromEntries(names.map((name) => [name, readFileSync(join(folder, name))]))),
  );
}
