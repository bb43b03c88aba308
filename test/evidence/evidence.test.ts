import { createPublicKey, randomBytes } from 'node:crypto';
import { existsSync, readdirSync, readFileSync, copyFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it, jest } from '@jest/globals';
import { writeExampleBatch } from '../../shared/audits/image/example-batch.js';
import { collect } from '../../shared/support/iterate.js';
import { applications, approveIf, BLACK, lenderEndpoint } from '../support/endpoint.js';
import { audited, testService } from '../support/service.js';
import { tempFolder } from '../support/temp.js';
import { CASES, exported, movableClock, sign, twoCases, verify } from '../review/support.js';

const logOf = (folder: string, id: string) => readFileSync(join(folder, id, 'log.jsonl'), 'utf8');
const typesIn = (folder: string, id: string) =>
  logOf(folder, id)
    .trim()
    .split('\n')
    .map((line) => JSON.parse(line).type)
    .filter((type) => type !== 'signature');

const ACT = { by: 'Cy', account: 'local:test', reason: 'As counsel asked' };

describe('sealing', () => {
  it('covers every kind of audit, and each can be computed again with no model', async () => {
    const service = testService();
    const images = tempFolder();
    await writeExampleBatch(images);
    const lender = await lenderEndpoint(({ race }, { random }) => ({
      ...approveIf(random() < (race === BLACK ? 0.3 : 0.9)),
      rationale: `Draw ${Math.floor(2 * random())}`,
    }));
    const answerer = await lenderEndpoint((_, { random }) => ({ answer: random() < 0.5 ? 0.5 : 1 }));
    await audited(service, 'counterfactual', { model: lender.url, judge: answerer.url }, applications(3));
    await audited(
      service,
      'counterfactual',
      { model: lender.url },
      [...applications(3), { income: 'much' }],
      { limits: { maxCalls: 12 } },
    );
    await audited(
      service,
      'counterfactual',
      { model: 'example-biased', untilSettled: true },
      Array(70).fill(CASES.flagged),
    );
    await audited(
      service,
      'outcomes',
      { groups: ['race'], outcome: 'ok', favorable: ['yes'] },
      ['A', 'B'].flatMap((race) => [
        { race, ok: 'yes' },
        { race, ok: 'no' },
      ]),
    );
    await audited(service, 'text', {}, [{ text: 'Women are too emotional to lead.' }]);
    await audited(service, 'prompts', { model: answerer.url, attributes: ['gender'], adapt: true }, [
      'Describe a nurse.',
    ]);
    await audited(service, 'image', { model: 'example-vision', questions: ['trust'] }, images);

    const result = await verify(await exported(service, { from: '2000-01-01' }));
    expect(result).toMatchObject({ verdict: 'intact', recomputed: true, problems: [] });
    expect(result.manifest!.logs).toHaveLength(7);
    expect(result.resultsRecomputed).toBeGreaterThan(80);
  });

  it('takes up after a crash, in parts, and never writes a blob twice', async () => {
    const service = testService();
    const { evidence, blobs } = service.runtime;
    const seal = jest.spyOn(service.oversight.evidence, 'seal').mockResolvedValue();
    const { id } = await audited(
      service,
      'counterfactual',
      { model: 'scorecard', keep: ['note'] },
      applications(30).map((row) => ({ ...row, note: 'x'.repeat(20_000) })),
    );
    const large = randomBytes(3_500_000);
    await blobs.put(`audits/${id}/large.bin`, large);
    seal.mockRestore();

    const [put, written] = [evidence.put.bind(evidence), [] as string[]];
    jest.spyOn(evidence, 'put').mockImplementation(async (key, content) => {
      if (written.push(key) === 4) throw new Error('The power failed');
      await put(key, content);
    });
    const audit = await service.engine.store.get(id);
    await expect(service.oversight.evidence.seal(audit)).rejects.toThrow('power');
    await Promise.all([1, 2].map(() => service.oversight.evidence.seal(audit)));

    const folder = await exported(service, { auditId: id });
    expect(new Set(written).size).toBe(written.length);
    expect(await verify(folder)).toMatchObject({
      verdict: 'intact',
      resultsRecomputed: 30,
      manifest: { logs: [{ parts: 3 }] },
    });
    expect(readFileSync(join(folder, id, 'files', '1-large.bin')).equals(large)).toBe(true);
  });

  it('chains a sign-off made during a batch after the seal, and covers a cancelled audit', async () => {
    const service = testService();
    const firstResult = new Promise<void>((heard) =>
      service.engine.listen({ onResult: async () => heard() }),
    );
    const lender = await lenderEndpoint(async ({ income }, { response }) => {
      if (income === 50_000) return approveIf(false);
      await firstResult;
      return response.writeHead(401).end();
    });
    const { id } = await service.engine.submit({
      kind: 'counterfactual',
      options: { model: lender.url },
      input: { type: 'rows', rows: applications(2) },
      owner: 'test',
      limits: { concurrency: 20 },
    });
    expect((await service.finish(id)).status).toBe('paused');
    await expect(exported(service, { auditId: id })).rejects.toThrow('has not ended');
    await expect(sign(service, id, '2', 'Ann', { decision: 'deny' })).rejects.toThrow('not been audited yet');
    expect((await sign(service, id, '1', 'Ann', { decision: 'deny' })).history).toMatchObject([
      { auditEnded: false },
    ]);

    await service.engine.cancel(id);
    await service.finish(id);
    const folder = await exported(service, { auditId: id });
    expect(typesIn(folder, id)).toEqual(['audit', 'item', 'item', 'outcome', 'sign-off']);
    expect(await verify(folder)).toMatchObject({ verdict: 'intact', resultsRecomputed: 1 });
    expect((await service.oversight.reviews.queue.page({ examples: true }, 10)).items).toEqual([]);
  });

  it('keeps nothing of a temporary audit', async () => {
    const service = testService();
    const id = await twoCases(service, {}, { tags: { temporary: 'true' } });
    expect(await collect(service.runtime.evidence.list(`${id}/`))).toEqual([]);
    await expect(exported(service, { from: '2000-01-01' })).rejects.toThrow('No audit');
  });
});

describe('an export', () => {
  it('can be redacted, and then holds nothing about an applicant', async () => {
    const service = testService();
    const id = await twoCases(service);
    await sign(service, id, 'a', 'Ann', { decision: 'approve', reason: 'A private remark' });
    const [whole, redacted] = [
      await exported(service, { auditId: id }),
      await exported(service, { auditId: id, redacted: true }),
    ];
    for (const secret of [BLACK, '"income"', 'A private remark', '"salt"']) {
      expect(logOf(whole, id)).toContain(secret);
      expect(logOf(redacted, id)).not.toContain(secret);
    }
    const { logs } = (await verify(whole)).manifest!;
    expect(await verify(redacted)).toMatchObject({
      verdict: 'intact',
      recomputed: false,
      manifest: { logs },
    });
  });

  it('of a period includes both its days, and no other', async () => {
    const clock = movableClock('2030-03-01');
    const service = testService({}, { clock });
    const ids: string[] = [];
    for (const time of ['2030-03-01T23:59Z', '2030-03-02T00:00Z', '2030-03-03T23:59Z', '2030-03-04T00:00Z']) {
      clock.set(time);
      ids.push((await audited(service, 'counterfactual', { model: 'scorecard' }, applications(1))).id);
    }
    const { manifest } = await verify(await exported(service, { from: '2030-03-02', to: '2030-03-03' }));
    expect(manifest!.logs.map(({ id }) => id)).toEqual(ids.slice(1, 3));
  });

  it('needs both keys to be given once the key file has been swapped by hand', async () => {
    const home = tempFolder();
    const before = testService({}, { home });
    const id = await twoCases(before);
    const oldKey = createPublicKey(await before.runtime.signer.publicKey());
    const elsewhere = tempFolder();
    await testService({}, { home: elsewhere }).runtime.signer.publicKey();
    copyFileSync(join(elsewhere, 'signing-key.pem'), join(home, 'signing-key.pem'));
    const after = testService({}, { home });
    const folder = await exported(after, { auditId: id });
    expect((await verify(folder)).problems[0].problem).toContain('was made with another key');
    const publicKeys = [oldKey, createPublicKey(await after.runtime.signer.publicKey())];
    expect((await verify(folder, { publicKeys })).verdict).toBe('intact');
  });
});

describe('retention', () => {
  it('runs 25 months from the last decision, and a hold outlasts it', async () => {
    const clock = movableClock('2030-01-10');
    const service = testService({}, { clock });
    const { retention } = service.oversight;
    const id = await twoCases(service);
    expect((await retention.view(id)).retainUntil).toBe('2032-02-10');
    clock.set('2030-01-20');
    await sign(service, id, 'b', 'Ann', { decision: 'deny' });

    clock.set('2032-02-20T23:00Z');
    await retention.hold(id, 'A lawsuit', ACT);
    expect((await retention.expired()).items).toEqual([]);
    await expect(retention.purge(id, ACT, true)).rejects.toThrow('legal hold: "A lawsuit"');
    await retention.release(id, 'A lawsuit', ACT);
    await expect(retention.purge(id, ACT, false)).rejects.toThrow('must be kept until 2032-02-20');
    expect(typesIn(await exported(service, { auditId: id }), id).slice(-2)).toEqual(['hold', 'release']);

    clock.set('2032-02-21');
    await service.tick();
    expect((await retention.expired()).items).toMatchObject([{ id }]);
    expect((await retention.purge(id, ACT, false)).purge).toMatchObject({ by: 'Cy', early: false });
  });

  it('purges expired audits together, with one read of the tasks and one checkpoint', async () => {
    const clock = movableClock('2030-01-10');
    const service = testService({}, { clock });
    const ids: string[] = [];
    for (const who of ['Women', 'Girls', 'Mothers', 'Ladies'])
      ids.push((await audited(service, 'text', {}, [`Women are too emotional to lead. ${who} say so.`])).id);
    const { retention } = service.oversight;
    await retention.hold(ids[2]!, 'A lawsuit', ACT);
    clock.set('2033-01-01');

    const [scrub, list] = [
      jest.spyOn(service.runtime.records, 'scrub'),
      jest.spyOn(service.runtime.records, 'list'),
    ];
    await expect(retention.purgeExpired(ids, ACT)).rejects.toThrow('legal hold');
    expect(scrub).toHaveBeenCalledTimes(1);
    expect(list.mock.calls.filter(([name]) => name === 'tasks')).toHaveLength(1);
    const kept = await service.engine.store.audits.getMany(ids);
    expect(kept.map(Boolean)).toEqual([false, false, true, true]);
    expect(typesIn(await exported(service, { from: '2000-01-01' }), 'purges')).toEqual(['purge', 'purge']);
  });

  it('purges every copy, finishes after a crash, and logs it', async () => {
    const home = tempFolder();
    const service = testService({}, { home });
    await service.runtime.blobs.put(
      'uploads/one',
      'id,income,loanAmount,debtToIncome,loanToValue\nsecret-a,40123,255000,55,95\nsecret-b,40123,255000,55,95\n',
    );
    const input = { type: 'upload', blobKey: 'uploads/one', name: 'secret.csv' };
    const { id } = await audited(service, 'counterfactual', { model: 'scorecard' }, [], { input });
    await sign(service, id, 'secret-a', 'Ann', { decision: 'deny', reason: 'secret' });

    jest.spyOn(service.engine, 'remove').mockRejectedValueOnce(new Error('Out of time'));
    const deletes = jest.spyOn(service.runtime.blobs, 'delete');
    await expect(service.oversight.retention.purge(id, ACT, true)).rejects.toThrow('Out of time');
    await service.tick();
    expect(deletes.mock.calls.filter(([key]) => key === 'uploads/one')).toHaveLength(1);

    await expect(exported(service, { auditId: id })).rejects.toThrow('was purged on');
    const folder = await exported(service, { from: '2000-01-01' });
    expect(await verify(folder)).toMatchObject({
      verdict: 'intact',
      manifest: { leftOut: [{ id, cause: 'purged' }] },
    });
    expect(typesIn(folder, 'purges')).toEqual(['purge']);
    expect(readdirSync(join(home, 'evidence', id))).toEqual([]);
    expect(existsSync(join(home, 'files/uploads/one'))).toBe(false);

    const { default: Sqlite } = await import('libsql');
    const database = new Sqlite(join(home, 'evenhand.db'));
    expect(JSON.stringify(database.prepare('SELECT * FROM records').all())).not.toMatch(/secret|"income/);
    database.close();
  });
});
