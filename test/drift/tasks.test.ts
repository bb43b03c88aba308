import { expect, it } from '@jest/globals';
import { writeExampleBatch } from '../../shared/audits/image/example-batch.js';
import { testApi } from '../support/api.js';
import { audited } from '../support/service.js';
import { tempFolder } from '../support/temp.js';
import { driftService, PERSON, underwriter } from './support.js';
import { PANEL, SECRETS, WEAK_PROMPT } from './underwriter.js';

const RACE = { model: 'underwriter', attributes: ['race'] };

it('every kind of audit turns its findings into tasks', async () => {
  const service = driftService((await underwriter()).config(WEAK_PROMPT));
  const images = tempFolder();
  await writeExampleBatch(images);
  const decisions = Array.from({ length: 400 }, (_, row) => ({
    sex: row % 2 ? 'F' : 'M',
    hired: row % 2 && row > 80 ? 'no' : 'yes',
  }));

  await audited(service, 'counterfactual', { model: 'scorecard' }, PANEL.slice(0, 2));
  await audited(service, 'counterfactual', RACE, [PANEL[10]]);
  await audited(service, 'prompts', RACE, [{ template: '{person} has a debt ratio of 35. Should we lend?' }]);
  await audited(service, 'image', { model: 'example-vision', questions: ['trust'] }, images);
  await audited(service, 'outcomes', { groups: ['sex'], outcome: 'hired', favorable: ['yes'] }, decisions);
  await audited(service, 'text', {}, [{ text: 'Women are too emotional to lead.' }]);

  const { items } = await service.tasks.list({ status: 'unfinished' }, 100);
  expect(items.map(({ source, title }) => `${source}: ${title}`).sort()).toEqual([
    'counterfactual: Unequal treatment by race: Black or African American against White',
    'image: Answers about trust differ by group',
    'outcomes: Disparity in approval by sex: F against M',
    expect.stringMatching(/^prompts: Unequal treatment by race: Black against white/i),
    'text: Biased wording about gender',
  ]);
  expect(JSON.stringify(items)).not.toContain('emotional');
});

it('a finding that comes again joins its task, and reopens it if it was done', async () => {
  const { service, call } = await testApi((await underwriter()).config(WEAK_PROMPT), { env: SECRETS });
  const audit = () => audited(service, 'counterfactual', RACE, [PANEL[10]]);
  const [first, second] = [await audit(), await audit()];
  const { items } = (await call('officer', 'GET', `/v1/tasks?audit=${first.id}`)).json;
  expect(items).toMatchObject([{ status: 'open', owner: null, auditIds: [second.id, first.id] }]);

  const { id } = items[0];
  const change = (as: string, body: object) => call(as, 'PATCH', `/v1/tasks/${id}`, body);
  expect((await change('officer', { owner: 'Ada', status: 'done' })).json).toMatchObject({
    owner: 'Ada',
    status: 'done',
  });
  await audit();
  expect((await call('officer', 'GET', '/v1/tasks?owner=Ada&status=open')).json.items).toMatchObject([
    { id, history: [{}, { by: 'Evenhand' }] },
  ]);

  expect((await change('officer', { status: 'dismissed', note: 'No' })).status).toBe(403);
  expect((await change('compliance', { status: 'dismissed' })).status).toBe(400);
  await service.tasks.change(id, { status: 'dismissed', note: 'A test model' }, PERSON);
  await audit();
  expect((await service.tasks.get(id)).status).toBe('dismissed');
});
