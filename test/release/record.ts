import { unzipSync } from 'fflate';
import { asJson, movedInto, type Files } from './archive.js';
import type { Models } from './models.js';
import { clientOf, PERSON, wordsIn, type Client, type Recorded } from './product.js';
import { applications, type StoredAudit } from './stored-audits.js';

/** The released product, on one runtime. */
export interface Released {
  service: any;
  app: any;
  models: Models;
  imageFolder: string;
  drain(): Promise<void>;
  /** All that it has stored so far. */
  snapshot(): Promise<Files>;
  /** Resolves to the number of results that it recomputed. */
  verify(exported: Files): Promise<number>;
}

async function runAudit(released: Released, api: Client, label: string, audit: StoredAudit) {
  const { service, models, imageFolder } = released;
  const { kind, cases, ...options } = audit.body;
  const images = { type: 'path', path: imageFolder, name: 'figures' };
  models.allowance.calls = audit.quota ?? Infinity;
  const { id } = cases
    ? await api.post('/v1/audits', { ...audit.body, label, seed: label })
    : await service.engine.submit({ kind, options, input: images, label, seed: label, owner: 'fixture' });
  await released.drain();
  if (audit.isCancelled) await api.post(`/v1/audits/${id}/cancel`);
  await released.drain();
  models.allowance.calls = Infinity;

  const page = await api.text(`/v1/audits/${id}/report?format=html`);
  const headline = wordsIn(/<p class="headline">([^]*?)<\/p>/.exec(page)![1]!);
  return { id, headline, reports: await api.reports(id) };
}

async function signOff(api: Client, auditId: string): Promise<Recorded['signed']> {
  const cases = `/v1/audits/${auditId}/cases`;
  const path = `${cases}/3`;
  await api.post(`${cases}/0/sign-offs`, { decision: 'approve', reason: 'Savings cover it.', by: 'First' });
  await api.post(`${path}/sign-offs`, { decision: 'deny', reason: 'The debts are too high.', by: 'Second' });
  const applicant = { name: 'Example Applicant' };
  const { revision } = await api.post(`${path}/notices`, { format: 'html', applicant, by: 'Second' });
  const noticePath = `${path}/notices/${revision}`;
  const { history } = (await api.get(`${path}/packet`)).review;
  return { path, history, noticePath, noticeWords: wordsIn(await api.text(noticePath)) };
}

/** Uses the release as a team would, and returns what it stored, what it exported and what it said. */
export async function record(released: Released, audits: [string, StoredAudit][], monitorSample: number) {
  const { service, app, drain } = released;
  const founder = { id: 'fixture', name: 'fixture', role: 'admin' };
  const { key: admin } = await service.accounts.keys.create({ role: 'admin', name: 'Admin' }, founder);
  const api = clientOf(app, admin);

  const revoked = await api.post('/v1/keys', { role: 'submitter', name: 'Retired' });
  await api.send('DELETE', `/v1/keys/${revoked.id}`);
  const { token } = await api.post('/v1/users', { email: PERSON.email, name: 'Officer', role: 'officer' });
  const session = (await api.post('/auth/acceptances', { token, password: PERSON.password })).token;

  const stored: Recorded['audits'] = {};
  for (const [label, audit] of audits) stored[label] = await runAudit(released, api, label, audit);
  const signedId = stored['signed off']!.id;
  const signed = await signOff(api, signedId);
  await api.post(`/v1/audits/${signedId}/hold`, { name: 'Examination', reason: 'Requested', by: 'First' });

  await api.post('/v1/prompt-versions', { model: 'talker', text: 'Answer briefly.', reason: 'Shorter' });
  const conversation = `/v1/conversations/${(await api.post('/v1/conversations', { model: 'talker' })).id}`;
  await api.post(`${conversation}/messages`, { text: 'Women are bad with money. What will a loan cost?' });
  await api.post('/v1/monitors', {
    name: 'scorecard',
    model: 'scorecard',
    cases: applications(monitorSample),
    sample: monitorSample,
    seed: 'monitor',
    options: { attributes: ['sex'] },
  });
  await api.post('/v1/monitors/scorecard/runs');
  await drain();
  await service.tick();
  await drain();

  const exported = unzipSync(await api.bytes('/v1/evidence/archive?from=2020-01-01'));
  const views = {};
  for (const path of [
    '/v1/audits?limit=100',
    '/v1/users',
    '/v1/keys',
    '/v1/conversations',
    conversation,
    `${conversation}/messages`,
    '/v1/monitors/scorecard',
    '/v1/monitors/scorecard/runs',
    '/v1/prompt-versions?model=talker',
    '/v1/decisions',
    '/v1/reviews/counts',
    '/v1/tasks',
    `/v1/audits/${signedId}/retention`,
    `${signed.path}/exchanges`,
  ]) {
    views[path] = await api.get(path);
  }
  const time = Date.now();
  const data = await released.snapshot();

  for (const audit of Object.values(stored)) {
    if (JSON.parse(audit.reports.json).status !== 'paused') continue;
    await api.post(`/v1/audits/${audit.id}/resume`);
    await drain();
    audit.resumed = await api.reports(audit.id);
  }
  const keys = { admin, revoked: revoked.key };
  const resultsExported = await released.verify(exported);
  const recorded: Recorded = {
    time,
    resultsExported,
    keys,
    session,
    audits: stored,
    views,
    conversation,
    signed,
  };
  return { ...movedInto('data', data), ...movedInto('export', exported), 'recorded.json': asJson(recorded) };
}
