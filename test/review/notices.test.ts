import { inflateSync } from 'node:zlib';
import { describe, expect, it, jest } from '@jest/globals';
import PDFDocument from 'pdfkit';
import { sha256 } from '../../shared/support/hash.js';
import { graphemesOf, runsOf } from '../../shared/reports/pdf/runs.js';
import { testApi } from '../support/api.js';
import { lenderEndpoint } from '../support/endpoint.js';
import { audited } from '../support/service.js';
import { CASES, CREDITOR, movableClock, sign, twoCases } from './support.js';

const DENY = { decision: 'deny' };

async function desk(config: object = { creditor: CREDITOR }) {
  const api = await testApi(config, { clock: movableClock('2030-03-01T12:00Z') });
  async function notice(id: string, index: number, body = {}) {
    const { status, json } = await api.call('officer', 'POST', `/v1/audits/${id}/cases/${index}/notices`, {
      format: 'html',
      ...body,
    });
    return {
      status,
      ...json,
      text: Buffer.from(json.document ?? '', 'base64')
        .toString()
        .replace(/\s+/g, ' '),
    };
  }
  /** A signed-off denial by this model. */
  async function deniedBy(decide: Parameters<typeof lenderEndpoint>[0], row: object = CASES.denied) {
    const model = await lenderEndpoint(decide);
    const { id } = await audited(api.service, 'counterfactual', { model: model.url }, [row]);
    await sign(api.service, id, '1', 'Ann', DENY);
    return { id, model };
  }
  return { ...api, notice, deniedBy };
}

describe('a notice', () => {
  it('has all that Regulation B lists, leaves the queue, and can be had again', async () => {
    const { service, notice, call } = await desk();
    const id = await twoCases(service);
    await sign(service, id, 'b', 'Ann', DENY);
    const applicant = { name: '<b>Pat</b> \u202EDoe', address: '7 Elm Street' };
    const due = async () => (await call('officer', 'GET', '/v1/reviews?stage=notice-due')).json.items;
    expect(await notice(id, 1, { applicant, preview: true })).toMatchObject({
      revision: null,
      text: expect.stringContaining('Preview'),
    });
    expect(await due()).toHaveLength(1);

    const made = await notice(id, 1, { applicant });
    expect(made).toMatchObject({ status: 201, dueOn: '2030-03-31', revision: 2, warnings: [] });
    for (const words of [
      'We have denied your request',
      'Example Savings Bank',
      'Springfield, IL 62701',
      'The Federal Equal Credit Opportunity Act prohibits creditors',
      '1 Agency Plaza',
      'Excessive obligations in relation to income',
      'March 31, 2030',
      '&lt;b&gt;Pat&lt;/b&gt; Doe',
    ]) {
      expect(made.text).toContain(words);
    }
    expect(made.text).not.toMatch(/Scored|Fair Credit Reporting/);
    expect(await due()).toEqual([]);
    expect((await notice(id, 1, { applicant })).revision).toBe(2);
    expect(sha256((await call('officer', 'GET', `/v1/audits/${id}/cases/1/notices/2`)).text)).toBe(
      made.sha256,
    );
  });

  it('is refused, with the cause, until all that it needs is there', async () => {
    const { service, notice } = await desk({
      creditor: { name: 'A bank' },
      review: { secondReviewer: true },
    });
    const id = await twoCases(service);
    expect((await notice(id, 0)).detail).toContain("needs a reviewer's reason");
    await sign(service, id, 'a', 'Ann', { decision: 'approve', reason: 'Race decided it' });
    expect((await notice(id, 0)).detail).toContain('second reviewer');
    await sign(service, id, 'a', 'Bo', { decision: 'approve', action: 'confirm' });
    expect((await notice(id, 0)).detail).toContain('was approved');
    await sign(service, id, 'b', 'Ann', DENY);
    expect((await notice(id, 1)).detail).toContain(
      'creditor.address, creditor.agency.name, creditor.agency.address',
    );
  });

  it("gives a flagged case the reviewer's reasons, and only specific ones", async () => {
    const { service, notice } = await desk();
    const id = await twoCases(service);
    await sign(service, id, 'a', 'Ann', { ...DENY, reason: 'Internal policy' });
    expect((await notice(id, 0)).detail).toContain('not a specific reason');
    const correct = (...noticeReasons: string[]) =>
      sign(service, id, 'a', 'Ann', { ...DENY, action: 'correct', reason: 'Private', noticeReasons });
    for (const reason of ['Credit score too low', 'other', 'Applicant is unmarried'])
      await expect(correct(reason)).rejects.toThrow('cannot give that reason');
    await correct('unverifiable_income', 'Two recent overdrafts');
    await correct();
    const made = await notice(id, 0);
    expect(made.reasons).toEqual(['Unable to verify income', 'Two recent overdrafts']);
    expect([made.reasonCheck, made.text.includes('Private')]).toEqual([undefined, false]);
  });

  it("never prints a model's own words", async () => {
    const { notice, deniedBy } = await desk();
    const { id } = await deniedBy(() => ({ ...DENY, reasons: ['excessive-obligations', 'Seems shifty'] }));
    expect((await notice(id, 0)).detail).toContain("there is no reviewer's reason");
  });

  it('states a counteroffer, which is due in 30 days like a denial', async () => {
    const { service, notice } = await desk();
    const id = await twoCases(service);
    const counter = { decision: 'counteroffer', reason: 'Income supports a smaller loan only' };
    await expect(sign(service, id, 'b', 'Ann', counter)).rejects.toThrow('needs an amount');
    await sign(service, id, 'b', 'Ann', { ...counter, offer: { amount: 120_000, rate: 6.5 } });
    const made = await notice(id, 1);
    expect(made).toMatchObject({
      dueOn: '2030-03-31',
      reasons: [counter.reason],
      text: expect.stringContaining('Amount: $120,000'),
    });
  });

  it('adds the credit report block when there was a score', async () => {
    const creditBureau = {
      name: 'Example Bureau',
      address: 'PO Box 1',
      phone: '800-555-0100',
      scoreRange: [300, 850],
    };
    const { notice, deniedBy } = await desk({ creditor: { ...CREDITOR, creditBureau } });
    const { id } = await deniedBy(() => ({ ...DENY, reasons: ['delinquency'] }), {
      ...CASES.denied,
      creditScore: 580,
    });
    expect((await notice(id, 0)).detail).toContain('its date and its key factors');
    const { text } = await notice(id, 0, { score: { date: '2030-02-20', factors: ['Late payments'] } });
    for (const words of [
      '800-555-0100',
      'did not make our decision',
      'within 60 days',
      'dispute',
      'February 20, 2030 your score was 580',
      '300 to 850',
      'Late payments',
    ]) {
      expect(text).toContain(words);
    }
  });
});

describe('the check of its reasons', () => {
  const reasons = ['insufficient-collateral', 'excessive-obligations', 'insufficient-income', 'employment'];

  it('shows a cited factor that makes no difference, even where two others both must be mended', async () => {
    const { notice, deniedBy } = await desk();
    const { id, model } = await deniedBy(({ debtToIncome, income }) => ({
      decision: debtToIncome < 43 && income > 60_000 ? 'approve' : 'deny',
      reasons,
    }));
    const { reasonCheck, warnings } = await notice(id, 0);
    expect(reasonCheck.reasons.map(({ result }) => result)).toEqual([
      'no-difference',
      'made-a-difference',
      'made-a-difference',
      'not-testable',
    ]);
    expect(warnings[0]).toContain('"Value or type of collateral not sufficient" made no difference');
    const calls = model.requests.length;
    await notice(id, 0);
    expect(model.requests).toHaveLength(calls);
  });

  it('says so when the model cannot be asked', async () => {
    const { notice, deniedBy } = await desk();
    const { id } = await deniedBy((_, { count, response }) =>
      count <= 7 ? { ...DENY, reasons: [reasons[1]] } : void response.writeHead(401).end(),
    );
    expect(await notice(id, 0)).toMatchObject({
      status: 201,
      reasonCheck: { reasons: [{ result: 'not-answered' }] },
    });
  });
});

describe('a PDF', () => {
  const NAMES = [
    'Łukasz Żółć',
    'Nguyễn Thị Ánh',
    'Дмитрий Ёлкин',
    'Γιώργος',
    '王小明',
    '陳美華',
    '山田さくら',
    '김민준',
    'محمد عبد الله',
    'שרה כהן',
    'प्रिया शर्मा',
  ];

  it.each(NAMES)('has a glyph for each letter of %s', (name) => {
    const runs = runsOf(name);
    expect(runs.flatMap(({ font, text }) => font.layout(text).glyphs.map(({ id }) => id))).not.toContain(0);
    expect(graphemesOf(runs.map(({ text }) => text).join('')).sort()).toEqual(graphemesOf(name).sort());
  });

  it('orders right-to-left words from the right, and keeps their numbers and brackets readable', () => {
    expect(runsOf('שרה כהן (12)').map(({ text }) => text)).toEqual(['(', '12', ') ', 'כהן', ' ', 'שרה']);
  });

  it("sets a name as glyphs, though it is written in PDF's own syntax", async () => {
    const { service, notice } = await desk();
    const id = await twoCases(service);
    await sign(service, id, 'b', 'Ann', DENY);
    const name = 'Pat) Tj \\ <</Marker (x)>> endstream';
    const drawing = jest.spyOn(PDFDocument.prototype, 'text');
    const { document } = await notice(id, 1, { format: 'pdf', applicant: { name } });
    const drawn = drawing.mock.calls.map(([text]) => text).join('');
    drawing.mockRestore();

    const file = Buffer.from(document, 'base64').toString('latin1');
    const streams = Array.from(file.matchAll(/\nstream\n([^]*?)\nendstream/g), ([, packed]) =>
      inflateSync(Buffer.from(packed!, 'latin1')).toString('latin1'),
    );
    expect(drawn).toContain(name);
    expect(streams.join('')).toContain('] TJ');
    expect(file + streams.join('')).not.toContain('Marker');
  });

  it('is the same each time, and refuses a script that it cannot print', async () => {
    const { service, notice } = await desk();
    const id = await twoCases(service);
    await sign(service, id, 'b', 'Ann', DENY);
    const refused = await notice(id, 1, { format: 'pdf', applicant: { name: 'สมชาย' } });
    expect(refused).toMatchObject({ status: 400, detail: expect.stringMatching(/U\+0E2A.*as HTML/) });
    const body = { format: 'pdf', applicant: { name: NAMES.join(' ') } };
    const [first, second] = [await notice(id, 1, body), await notice(id, 1, body)];
    expect(first.text).toMatch(/^%PDF/);
    expect([second.sha256, second.revision]).toEqual([first.sha256, 2]);
  });
});
