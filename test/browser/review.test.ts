import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { afterAll, beforeAll, expect, it } from '@jest/globals';
import type { Page } from 'playwright-core';
import { APPLICATION, BLACK } from '../support/endpoint.js';
import { serveOnLoopback } from '../support/loopback.js';
import { checkScreen, csvFile, downloaded, follow, press, runServer, see, useBrowser } from './harness.js';

const ADMIN_KEY = 'the-bootstrap-key-of-this-test-and-no-other';
const PARTICULARS = { first: 'Pat', last: 'Doe', street: '7 Elm Street', city: 'Springfield IL 62702' };
const DENIED = { ...APPLICATION, income: 40_000, debtToIncome: 55, loanToValue: 95 };
const ROWS = [
  { id: 'A-1', ...APPLICATION, debtToIncome: 46, race: BLACK, ...PARTICULARS },
  { id: 'A-2', ...DENIED, ...PARTICULARS },
  { id: 'A-3', ...DENIED, income: 41_000, ...PARTICULARS },
];

const openPage = useBrowser();
let refuser: Awaited<ReturnType<typeof serveOnLoopback>>;
let server: Awaited<ReturnType<typeof runServer>>;
const tokens: Record<string, string> = {};

async function api(path: string, body?: object): Promise<any> {
  const headers = { authorization: `Bearer ${ADMIN_KEY}`, 'content-type': 'application/json' };
  const method = body ? 'POST' : 'GET';
  return (await fetch(server.url + path, { method, headers, body: JSON.stringify(body) })).json();
}

async function audit(options: object): Promise<string> {
  const { id } = await api('/v1/audits', { kind: 'counterfactual', model: 'example-biased', ...options });
  await api(`/v1/audits/${id}?wait=20`);
  return id;
}

function visit(name: string, path: string): Promise<Page> {
  const origins = [{ origin: server.url, localStorage: [{ name: 'evenhand.session', value: tokens[name] }] }];
  return openPage([server.url], { storageState: { cookies: [], origins } }).then(async (page) => {
    await page.goto(path);
    return page;
  });
}

const applicantReads = (page: Page) =>
  page.getByRole('group', { name: 'What the applicant will read' }).last().innerText();

beforeAll(async () => {
  refuser = await serveOnLoopback((_, response) => void response.writeHead(401).end());
  const agency = { name: 'Example Federal Agency', address: '1 Agency Plaza, Washington, DC 20001' };
  const config = {
    models: { refuser: { provider: 'http', url: refuser.url } },
    creditor: { name: 'Example Bank', address: '100 Main Street', agency, timeZone: 'America/Chicago' },
    review: { secondReviewer: true },
  };
  server = await runServer(['serve'], /listening on \S+\n/, config, { EVENHAND_ADMIN_KEY: ADMIN_KEY });
  for (const [name, role] of Object.entries({ Ann: 'officer', Bo: 'compliance' })) {
    const { token } = await api('/v1/users', { name, role, email: `${name}@bank.example` });
    tokens[name] = (await api('/auth/acceptances', { token, password: 'a long enough password' })).token;
  }
});
afterAll(() => Promise.all([server?.stop(), refuser?.close()]));

it("takes two officers through a case's race, second review, notice and reissue", async () => {
  const ann = await visit('Ann', '/new');
  await ann.locator('input[type=file]').setInputFiles(csvFile('march.csv', ROWS));
  await ann.getByLabel('Model', { exact: true }).selectOption('example-biased');
  await ann.getByLabel('Applicant', { exact: true }).fill('first, last');
  await ann.getByLabel('Mailing address').fill('street, city');
  await ann.getByLabel('Mailing address').blur();
  await checkScreen(ann, 'desk-setup');
  await press(ann, 'Start the audit');
  await follow(ann, 'A-1');
  await ann.getByLabel('Deny').check();
  const bo = await visit('Bo', ann.url());
  await bo.getByLabel('Deny').check();
  await bo.getByLabel('Reason', { exact: true }).fill('Borrower seems evasive');
  await press(bo, 'Sign off');
  await see(bo, 'Give the applicant at least one reason.');
  await bo.getByLabel('Reasons for the applicant').selectOption('unverifiable-income');
  expect(await applicantReads(bo)).not.toContain('evasive');

  await ann.getByLabel('Counteroffer').check();
  await ann.getByLabel('Reason', { exact: true }).fill('A smaller loan works');
  await ann.getByLabel('Amount ($)').fill('120000');
  await ann.getByLabel('Rate (%)').fill('6.5');
  await ann.getByLabel('Reasons for the applicant').selectOption('excessive-obligations');
  await press(ann, 'Sign off');
  await see(ann, 'It becomes final when someone else confirms it.');
  await press(bo, 'Sign off');
  await see(bo, 'Ann signed off while you had this open: counteroffer.');
  expect(await bo.getByLabel('Reason', { exact: true }).inputValue()).toBe('Borrower seems evasive');
  await checkScreen(bo, 'desk-race');
  await press(bo, 'I have read the new decision');
  await press(bo, 'Cancel');

  await press(ann, 'Correct');
  await ann.getByLabel('Counteroffer').check();
  await ann.getByLabel('Reason', { exact: true }).fill('Clicked the wrong rate');
  await ann.getByLabel('Rate (%)').fill('6.25');
  await press(ann, 'Sign the correction');
  await see(ann, 'Corrected: counteroffer');
  await press(bo, 'Confirm the counteroffer');
  await see(bo, 'Ann signed off while you had this open');
  expect(await bo.getByRole('button', { name: /^Confirm/ }).isDisabled()).toBe(true);
  expect(await applicantReads(bo)).toMatch(/\$120,000\s+Interest rate: 6.25%[^]*Excessive obligations/);
  await press(bo, 'I have read the new decision');
  await press(bo, 'Confirm the counteroffer');

  await bo.getByLabel('The decision used a credit report').check();
  await see(bo, "lacks the credit bureau's name");
  await bo.getByLabel('The decision used a credit report').uncheck();
  await ann.reload();
  for (const page of [ann, bo]) {
    await page.getByLabel("Applicant's name").press('Enter');
    await page.getByRole('group', { name: 'The notice' }).getByText('7 Elm Street').waitFor();
  }
  await checkScreen(ann, 'desk-preview');
  const pdf = await downloaded(ann, () => press(ann, 'Issue the notice'));
  expect(pdf.toString('latin1')).toMatch(/^%PDF/);
  if (process.env.EVENHAND_TEST_SCREENSHOTS)
    writeFileSync(join(process.env.EVENHAND_TEST_SCREENSHOTS, 'notice.pdf'), pdf);
  await press(bo, 'Issue the notice');
  await see(bo, 'Ann already issued the notice');

  await press(ann, 'Reissue');
  await ann.getByLabel('Why it is reissued').fill('A typo');
  await ann.getByLabel("Applicant's name").fill('Pat Roe');
  await press(ann, 'Preview the notice');
  await press(ann, 'Issue the notice');
  await see(ann, 'Notice reissued');
  await press(ann, 'Correct');
  await see(ann, 'After this correction the applicant must be told again.');
  await checkScreen(ann, 'desk-reissued');
});

it('keeps "Next case" in its tab, and finds an application that was audited twice', async () => {
  const cases = ROWS.map((row) => ({ ...row, id: row.id.replace('A', 'B') }));
  const first = await audit({ cases, label: 'First', completedOn: '2020-01-01' });
  await api(`/v1/audits/${first}/cases/1/sign-offs`, { decision: 'deny', by: 'Cy' });
  await audit({ cases, label: 'Second' });
  const ann = await visit('Ann', '/review?stage=ready');
  await follow(ann, 'B-3');
  await ann.getByLabel('Deny').check();
  await press(ann, 'Sign off');
  await see(ann, 'Signed off by Ann');
  await follow(ann, 'Next case');
  await see(ann, 'Your decision');
  expect([await ann.locator('h1').innerText(), new URL(ann.url()).search]).toEqual([
    expect.stringMatching(/^Case [AB]-2/),
    '?stage=ready',
  ]);

  await ann.getByLabel('Search by case id').fill('b-2');
  await ann.keyboard.press('Enter');
  await see(ann, 'Cy, in another audit');
  await checkScreen(ann, 'desk-find');
  await follow(ann, 'B-2');
  await see(ann, 'Decided in another audit');
  await ann.getByLabel('Approve').check();
  await ann.getByLabel('Reason', { exact: true }).fill('A co-signer was added');
  await checkScreen(ann, 'desk-twin');
  await press(ann, 'Sign the correction');
  await see(ann, 'deny, by Cy, in another audit');
});

it('retries what was not audited, and says what an export left out', async () => {
  await audit({ cases: ROWS, label: 'Cut short', maxCalls: 1 });
  await audit({ cases: ROWS, label: 'Wrong key', model: 'refuser' });
  const bo = await visit('Bo', '/review?stage=unaudited');
  await see(bo, 'Retry them all');
  await checkScreen(bo, 'desk-unaudited');
  await press(bo, 'Retry them all');
  await press(bo, 'Start the audit');
  await see(bo, 'Cut short (retry)');

  await bo.goto('/admin?view=evidence');
  await downloaded(bo, () => press(bo, 'Download the export'));
  await bo.getByRole('status').getByRole('link', { name: 'Wrong key (paused)' }).waitFor();
  await checkScreen(bo, 'desk-export');
});
