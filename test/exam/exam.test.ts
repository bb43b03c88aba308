import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it } from '@jest/globals';
import { unzipSync } from 'fflate';
import { stringify } from 'yaml';
import { auditKinds } from '../../shared/audits/kinds.js';
import { verifyExport } from '../../shared/evidence/verify/verify.js';
import { examReport } from '../../shared/exam/package.js';
import { openPlan } from '../../shared/exam/plan.js';
import { findingsPage } from '../../shared/exam/report/findings.js';
import { Evenhand, EvenhandClient } from '../../shared/index.js';
import { drawPdf } from '../../shared/reports/draw-pdf.js';
import { runExam } from '../../shared/service/run-exam.js';
import { collect, range } from '../../shared/support/iterate.js';
import { testApi } from '../support/api.js';
import { evenhand } from '../support/cli.js';
import { pagesDrawnBy, sheetsIn } from '../support/documents.js';
import { reportOf, testService } from '../support/service.js';
import { tempFile, tempFolder } from '../support/temp.js';
import { CLEAR, CSV, FLAGGED, OPEN, PLAN } from './support.js';

const PARTS = ['evidence', 'report.pdf', 'workbook.xlsx'];
const verdictOn = async (folder: string) =>
  (await verifyExport(join(folder, 'evidence'), { kinds: auditKinds })).verdict;

async function run(analyses: object[], service = testService(), out = join(tempFolder(), 'out')) {
  const opened = await openPlan({ title: 'Review', analyses }, tempFile('loans.csv', CSV));
  return runExam(service, { ...opened, owner: 'test' }, out);
}

describe('a package', () => {
  it("is written by the library, in an examiner's order, with the reports' own numbers", async () => {
    const folder = tempFolder({ 'plan.yaml': stringify({ ...PLAN, file: 'q1.csv' }), 'q1.csv': CSV });
    const out = join(folder, 'out');
    const library = await Evenhand.open({ home: tempFolder(), config: {} });
    const { pages, offPage } = await pagesDrawnBy(async () => {
      expect(await library.exam(join(folder, 'plan.yaml'), { out })).toMatchObject({ verdict: 'flagged' });
    }).finally(() => library.close());

    expect(readdirSync(out).sort()).toEqual(PARTS);
    expect(await verdictOn(out)).toBe('intact');
    expect(pages[0]).toMatch(/Findings From q1.csv, .* Flagged .* found in By race.*Black got a favorable/);
    expect(pages.slice(1).join(' ')).toMatch(
      /^Scope .*SHA-256.* Data reconciliation .* Methods .*Favorable rate by sex.*Favorable rate by race.* Limits /,
    );
    expect(offPage).toEqual([]);
    const sheets = await sheetsIn(readFileSync(join(out, 'workbook.xlsx')));
    const rowsOf = (label: string) => sheets.find(({ name }) => name.endsWith(label))!.rows;
    expect(rowsOf('Rows read and used')[1]).toEqual(['By sex', 400, 400, 0]);
    expect(rowsOf('Decisions by race')[1]!.slice(0, 3)).toEqual(['Black', 200, 0.4]);
  });

  it.each([1, 5, 9, 20])('opens with one page, when %i analyses each found much', async (count) => {
    const finding =
      'Among loans with the same WIDE_COLUMN_NAMES, American Indian applicants were denied more. ';
    const analyses: any[] = range(0, count).map((at) => ({
      name: `Underwriting of manufactured homes, in market ${at}`,
      head: { verdict: ['flagged', 'inconclusive', 'failed', 'not-detected'][at % 4] },
      findings: range(0, 60).map((size) => finding.repeat(1 + (size % 3))),
    }));
    const report = {
      title: 'A long title '.repeat(8),
      blocks: [findingsPage({ file: 'q1.csv', createdAt: '2026-03-31' } as any, analyses)],
    };
    const { pages } = await pagesDrawnBy(() => drawPdf(report, new Date(0)));
    expect(pages).toHaveLength(1);
    for (const { name } of analyses) expect(pages[0]).toContain(`${name}: 60 findings`);
  });

  it.each([
    [[CLEAR], 'not-detected'],
    [[CLEAR, OPEN], 'inconclusive'],
    [[OPEN, FLAGGED], 'flagged'],
  ])('of %j is %s', async (analyses, verdict) => {
    expect(await run(analyses)).toMatchObject({ status: 'done', verdict });
  });
});

it('the example plan finds each bias that was planted in its market, and says so on the first page', async () => {
  const service = testService();
  const exam = await service.exams.start({ ...(await openPlan('examples/exam/hmda.yaml')), owner: 'test' });
  for (const { auditId } of exam.analyses) await service.finish(auditId);
  const pricing = await reportOf(service, exam.analyses[1]!.auditId);
  expect(pricing.input.basis).toBe('originations');
  expect(JSON.stringify(pricing.blindSpots)).not.toContain('taken as the decision');
  expect(JSON.stringify((await examReport(service.exams, exam)).blocks[0])).toMatch(
    /Underwriting: .*favorable decision less often.*Pricing: .*paid more.*Steering: .*costlier.*Redlining: .*shortfall/,
  );
});

describe('a bad plan', () => {
  it.each([
    [[], /analyses: list at least one/],
    [[CLEAR, CLEAR], /a name of its own/],
    [[CLEAR, { groups: ['race'] }], /analyses\.1\.name/],
    [[CLEAR, { name: 'Typo', group: ['race'] }], /Analysis "Typo".*"group"/],
    [
      [CLEAR, { name: 'A', controls: ['fico'] }, { name: 'B', groups: ['tribe'] }],
      /"A".*fico.*\n.*"B".*tribe/,
    ],
  ])('starts no analysis: %j', async (analyses, message) => {
    const service = testService();
    await expect(run(analyses, service)).rejects.toThrow(message);
    expect(await collect(service.engine.store.audits.values())).toEqual([]);
  });

  it('or a used folder leaves the folder as it was', async () => {
    const [used, fresh] = [tempFolder({ 'report.pdf': 'earlier' }), join(tempFolder(), 'out')];
    await expect(run([CLEAR], undefined, used)).rejects.toThrow(/not empty/);
    await expect(run([CLEAR, { ...FLAGGED, favorable: ['funded'] }], undefined, fresh)).rejects.toThrow(
      /Analysis "By race".*funded/,
    );
    expect([readdirSync(used), existsSync(fresh)]).toEqual([['report.pdf'], false]);
  });
});

describe('through the API', () => {
  it('the command uploads once, writes the package, and exits by the worst verdict', async () => {
    const { url, keys, service } = await testApi();
    const folder = tempFolder({ 'plan.yaml': stringify(PLAN), 'q2.csv': CSV });
    const args = ['exam', 'plan.yaml', '--file', 'q2.csv', '--out', 'out', '--api', url];
    const { code, stdout } = await evenhand(folder, args, { EVENHAND_API_KEY: keys.compliance });
    expect([code, stdout]).toEqual([1, expect.stringMatching(/Flagged +By race/)]);
    expect(await collect(service.runtime.blobs.list('uploads/'))).toHaveLength(1);
    expect(readdirSync(join(folder, 'out')).sort()).toEqual(PARTS);
    expect(await verdictOn(join(folder, 'out'))).toBe('intact');
  });

  it('an exam starts once under one key, is private, and is no pass once a part is purged', async () => {
    const { url, keys, call, newKey } = await testApi();
    const client = new EvenhandClient({ url, key: keys.submitter });
    const upload = await client.upload('q3.csv', new Blob([CSV]));
    const { id, analyses } = await client.startExam(PLAN, upload, 'once');
    expect((await client.startExam(PLAN, upload, 'once')).id).toBe(id);
    expect((await client.finishExam(id)).verdict).toBe('flagged');

    const stranger = await newKey('submitter');
    for (const part of ['', '/findings', '/report'])
      expect((await call(stranger, 'GET', `/v1/exams/${id}${part}`)).status).toBe(404);
    expect((await call(stranger, 'GET', '/v1/exams')).json.items).toEqual([]);
    const zip = await new EvenhandClient({ url, key: keys.compliance }).send(
      'GET',
      `/v1/exams/${id}/package`,
    );
    expect(await verdictOn(tempFolder(unzipSync(new Uint8Array(await zip.arrayBuffer()))))).toBe('intact');

    await call('admin', 'POST', `/v1/audits/${analyses[1]!.auditId}/purge`, {
      by: 'Ann',
      reason: 'Test',
      early: true,
    });
    expect((await call('officer', 'GET', '/v1/exams')).json.items).toMatchObject([
      { id, verdict: 'inconclusive' },
    ]);
    expect((await call('officer', 'GET', `/v1/exams/${id}/report`)).json.detail).toMatch(/"By race".*purged/);
  });

  it('a plan is saved as written, and changed only by its owner or compliance', async () => {
    const { call, newKey } = await testApi();
    const misspelt = { ...PLAN, analyses: [{ name: 'Typo', control: [] }] };
    expect((await call('submitter', 'POST', '/v1/exam-plans', misspelt)).json.detail).toMatch(
      /"Typo".*"control"/,
    );
    const path = `/v1/exam-plans/${(await call('submitter', 'POST', '/v1/exam-plans', PLAN)).json.id}`;
    const renamed = { ...PLAN, title: 'Review, 2027' };
    expect((await call(await newKey('submitter'), 'PUT', path, renamed)).status).toBe(404);
    expect((await call('officer', 'DELETE', path)).status).toBe(403);
    await call('compliance', 'PUT', path, renamed);
    const plans = async () =>
      (await call('submitter', 'GET', '/v1/exam-plans')).json.items.map((it: any) => it.plan);
    expect(await plans()).toEqual([renamed]);
    await call('submitter', 'DELETE', path);
    expect(await plans()).toEqual([]);
  });
});
