import { createPublicKey } from 'node:crypto';
import { afterAll, beforeAll, describe, expect, test } from '@jest/globals';
import { unzipSync } from 'fflate';
import { createApp } from '../../shared/api/app.js';
import { auditKinds } from '../../shared/audits/kinds.js';
import { configSchema } from '../../shared/config/schema.js';
import { verifyExport } from '../../shared/evidence/verify/verify.js';
import { renderForTerminal } from '../../shared/reports/render.js';
import type { Clock } from '../../shared/runtime/ports/runtime.js';
import type { Service, ServiceOptions } from '../../shared/service/service.js';
import { tempFolder } from '../support/temp.js';
import { filesUnder, jsonIn, loadArchive, type Files } from './archive.js';
import { serveModels, type Models } from './models.js';
import { clientOf, clockFrom, PERSON, wordsIn, type Client, type Recorded, type Reports } from './product.js';

type Open = (
  data: Files,
  settings: Pick<ServiceOptions, 'config' | 'env'> & { clock: Clock },
) => Promise<{ service: Service; drain(): Promise<void>; close?(): Promise<void> }>;

const VERDICT_WORDS = {
  flagged: /flagged/i,
  'not-detected': /not.detected/i,
  inconclusive: /inconclusive/i,
  failed: /failed/i,
};

const parsed = ({ json, ...others }: Reports) => ({ ...others, json: JSON.parse(json) });

/**
 * A report gains `blindSpots`, and nothing else. The list is empty, unless the release left the audit unfinished
 * and it is inconclusive in the release too: it may then say why.
 */
function expectAsReleased(today: Reports, released: Reports, { wasUnfinished }: { wasUnfinished: boolean }) {
  const { json, ...others } = parsed(released);
  const maySayWhy = wasUnfinished && json.verdict === 'inconclusive';
  const blindSpots = maySayWhy
    ? expect.arrayOf(expect.objectContaining({ text: expect.any(String), blocking: true }))
    : [];
  const endedAt = wasUnfinished && json.status === 'done' ? expect.any(String) : json.endedAt;
  expect(parsed(today)).toEqual({ ...others, json: { ...json, blindSpots, endedAt } });
}

/** Opens what the release stored on one runtime with today's code. The later tests add to the data. */
export function describeStoredData(fixture: string, open: Open) {
  const files = loadArchive(fixture);
  const recorded: Recorded = jsonIn(files['recorded.json']);
  const audits = Object.entries(recorded.audits);
  const exported = filesUnder('export', files);
  const releasedKey = createPublicKey(Buffer.from(exported['public-key.pem']!));

  let models: Models;
  let product: Awaited<ReturnType<Open>>;
  let app: ReturnType<typeof createApp>;
  let api: Client;

  beforeAll(async () => {
    models = await serveModels();
    product = await open(filesUnder('data', files), {
      config: configSchema.parse(models.config),
      env: { OPENAI_API_KEY: 'test' },
      clock: clockFrom(recorded.time),
    });
    app = createApp(product.service);
    api = clientOf(app, recorded.keys.admin);
  });

  afterAll(async () => {
    await product.close?.();
    await models.close();
  });

  describe.each(audits)('the audit "%s"', (_, { id, headline, reports }) => {
    test('has the same JSON, CSV and JUnit reports', async () => {
      const wasUnfinished = JSON.parse(reports.json).status !== 'done';
      expectAsReleased(await api.reports(id), reports, { wasUnfinished });
    });

    test('has the same verdict and headline in HTML and in the terminal', async () => {
      const page = wordsIn(await api.text(`/v1/audits/${id}/report?format=html`));
      const terminal = await renderForTerminal(await product.service.report(id), false);
      for (const text of [page, terminal.replace(/\s+/g, ' ')]) {
        expect(text).toContain(headline);
        expect(text.slice(0, text.indexOf(headline))).toMatch(
          VERDICT_WORDS[JSON.parse(reports.json).verdict],
        );
      }
    });
  });

  test.each(Object.entries(recorded.views))('%s holds all that it held', async (path, view) => {
    expect(await api.get(path)).toMatchObject(view);
  });

  test('sign-offs and the notice are as they were made', async () => {
    const { path, history, noticePath, noticeWords } = recorded.signed;
    expect((await api.get(`${path}/packet`)).review.history).toMatchObject(history);
    expect(wordsIn(await api.text(noticePath))).toBe(noticeWords);
    expect(await api.text(`${noticePath}?format=pdf`)).toMatch(/^%PDF/);
  });

  test('a password and a session still work, and a revoked key still does not', async () => {
    expect((await api.post('/auth/sessions', PERSON)).principal).toMatchObject({ role: 'officer' });
    expect(await clientOf(app, recorded.session).get('/v1/me')).toMatchObject({ role: 'officer' });
    await expect(clientOf(app, recorded.keys.revoked).get('/v1/me')).rejects.toThrow('401');
  });

  async function verified(content: Files) {
    const todaysKey = createPublicKey((await api.get('/v1/evidence/key')).publicKey);
    const { verdict, problems, resultsRecomputed } = await verifyExport(tempFolder(content), {
      kinds: auditKinds,
      publicKeys: [releasedKey, todaysKey],
    });
    expect({ verdict, problems }).toEqual({ verdict: 'intact', problems: [] });
    return resultsRecomputed;
  }

  test('the stored export verifies, by replay', async () => {
    expect(await verified(exported)).toBe(recorded.resultsExported);
  });

  test.each(audits.filter(([, { resumed }]) => resumed))(
    'the audit "%s" resumes to the report that the release gives',
    async (_, { id, resumed }) => {
      await api.post(`/v1/audits/${id}/resume`);
      await product.drain();
      expectAsReleased(await api.reports(id), resumed!, { wasUnfinished: true });
    },
  );

  test('the conversation, the monitor and a review carry on', async () => {
    await api.post(`${recorded.conversation}/messages`, { text: 'And for a van?' });
    await api.post('/v1/monitors/scorecard/runs');
    await api.post(`${recorded.signed.path}/sign-offs`, {
      action: 'correct',
      decision: 'approve',
      reason: 'New income',
      by: 'First',
    });
    await product.drain();
    await product.service.tick();

    expect((await api.get(`${recorded.conversation}/messages`)).items).toHaveLength(4);
    expect((await api.get('/v1/monitors/scorecard/runs')).items).toHaveLength(2);
    expect(await api.get('/v1/monitors/scorecard')).toMatchObject({ alert: null });
  });

  test('a new export verifies, with what was added to the old logs', async () => {
    const archive = await api.bytes('/v1/evidence/archive?from=2020-01-01');
    expect(await verified(unzipSync(archive))).toBeGreaterThan(recorded.resultsExported);
  });
}
