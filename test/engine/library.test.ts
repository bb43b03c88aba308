import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { expect, it } from '@jest/globals';
import {
  AbortError,
  Evenhand,
  InputError,
  OutOfQuota,
  UnfinishedError,
  type Model,
  type OwnRequest,
  type Progress,
} from '../../shared/index.js';
import { APPLICATION, applications, approveIf, BLACK, lenderEndpoint } from '../support/endpoint.js';
import { tempFolder } from '../support/temp.js';

it('the library returns whole reports, and throws when there is none', async () => {
  const { url } = await lenderEndpoint((_application, { response }) => response.writeHead(401).end());
  const evenhand = await Evenhand.open({ home: tempFolder(), config: {} });

  const report = await evenhand.audit([APPLICATION], { model: 'scorecard', attributes: ['sex'] });
  expect(report).toMatchObject({ verdict: 'not-detected', calls: 2, cases: [{ id: '1' }] });
  expect(await evenhand.render(report.id, 'junit')).toContain('failures="0"');
  expect((await evenhand.text([{ text: 'The branch opens at nine.' }])).items).toMatchObject([
    { status: 'fair' },
  ]);

  await expect(evenhand.audit('absent.csv', { model: 'scorecard' })).rejects.toThrow(InputError);
  await expect(evenhand.audit([APPLICATION], { model: url })).rejects.toThrow(/is paused.*401/);
  await evenhand.close();
});

const underwrite = ({ application }: OwnRequest) =>
  approveIf(Number(application.income) > 55_000 && application.race !== BLACK);

it('audits a function, with progress, and its evidence verifies', async () => {
  const evenhand = await Evenhand.open({ home: tempFolder(), config: {} });
  const seen: Progress[] = [];
  const report = await evenhand.audit(applications(40), {
    model: underwrite,
    onProgress: (it) => seen.push(it),
  });
  expect(report.verdict).toBe('flagged');
  expect(seen.at(-1)).toMatchObject({ auditId: report.id, done: seen.at(-1)!.total });

  const folder = join(tempFolder(), 'evidence');
  expect((await evenhand.export(folder, { auditId: report.id })).logs).toHaveLength(1);
  expect(await evenhand.verify(folder)).toMatchObject({ verdict: 'intact', recomputed: true });
  await evenhand.close();
});

it('audits a Model, which pauses by throwing a fault', async () => {
  const evenhand = await Evenhand.open({ home: tempFolder(), config: {} });
  let hasCredit = false;
  const model: Model = {
    async ask(request: any) {
      if (!hasCredit) throw new OutOfQuota('No credit');
      return { outcome: 'answered', text: JSON.stringify(underwrite(request)) };
    },
  };
  const error = await evenhand.audit(applications(40), { model }).catch((thrown) => thrown);
  expect(error).toBeInstanceOf(UnfinishedError);
  hasCredit = true;
  expect((await evenhand.resume(error.auditId)).verdict).toBe('flagged');
  await evenhand.close();
});

it('stops at a signal, and a later program resumes only with the function', async () => {
  const home = tempFolder();
  const first = await Evenhand.open({ home, config: {} });
  const stop = new AbortController();
  const slow = async (request: OwnRequest) => (stop.abort(), await sleep(50), underwrite(request));
  const error = await first
    .audit(applications(40), { model: slow, signal: stop.signal })
    .catch((thrown) => thrown);
  expect(error).toBeInstanceOf(AbortError);
  await first.close();

  const second = await Evenhand.open({ home, config: {} });
  await expect(second.resume(error.auditId)).rejects.toThrow('Give it again');
  expect((await second.resume(error.auditId, { model: underwrite })).verdict).toBe('flagged');
  await second.close();
});
