import { readdirSync, readFileSync } from 'node:fs';
import { afterAll, beforeAll, expect, it } from '@jest/globals';
import { zipSync } from 'fflate';
import type { Page } from 'playwright-core';
import { writeExampleBatch } from '../../shared/audits/image/index.js';
import { EvenhandClient } from '../../shared/client/client.js';
import { sampleApplications } from '../../shared/domains/lending-sample.js';
import { seededRandom } from '../../shared/stats/random.js';
import { checkScreen, csvFile, downloaded, follow, press, runServer, see, useBrowser } from './harness.js';

const ADMIN_KEY = 'an-admin-key-that-is-long-enough-to-count';
const PHONE = { width: 390, height: 800 };
const ROWS = sampleApplications(30, seededRandom('inbox'));

const openPage = useBrowser();
let server: Awaited<ReturnType<typeof runServer>>;

async function api(method: string, path: string, body?: object, key = ADMIN_KEY): Promise<any> {
  const headers = { authorization: `Bearer ${key}`, 'content-type': 'application/json' };
  return (await fetch(`${server.url}/v1${path}`, { method, headers, body: JSON.stringify(body) })).json();
}

async function join(name: string, role: string) {
  const { user, token } = await api('POST', '/users', {
    name,
    role,
    email: `${name}@a-long-name.example.com`,
  });
  const page = await openPage([server.url]);
  await page.goto(`/join#${token}`);
  await page
    .getByLabel(/password/i)
    .first()
    .fill('a long enough passphrase');
  await press(page, 'Save and sign in');
  await see(page, 'Recent audits');
  return { page, user, token };
}

const doubleClick = (page: Page, name: string) =>
  page.getByRole('button', { name, exact: true }).last().dblclick();

beforeAll(async () => {
  server = await runServer(['serve'], /http:\S+/, {}, { EVENHAND_ADMIN_KEY: ADMIN_KEY });
});
afterAll(() => server?.stop());

it('takes an analyst from an empty installation to one audit, and shows a new role without a reload', async () => {
  const { page, user, token } = await join('Ana', 'submitter');
  await follow(page, 'New audit');
  await page.locator('input[type=file]').first().setInputFiles(csvFile('march.csv', ROWS));
  await page.getByLabel('Model', { exact: true }).selectOption('example-biased');
  await see(page, /^[\d,]+ to [\d,]+$/);
  await page.getByLabel('Thorough').check();
  await page.getByLabel('What to find out').selectOption('margin');
  await page.getByLabel('Number to move').fill('debt-to-income');
  await page.getByLabel('What to find out').selectOption('cases');
  await page.getByLabel('Thorough').uncheck();
  await page.getByLabel('Most calls').fill('150');
  await checkScreen(page, 'inbox-estimate');
  const [sent] = await Promise.all([
    page.waitForRequest('**/v1/audits'),
    doubleClick(page, 'Start the audit'),
  ]);
  expect(sent.postData()).not.toMatch(/lever|margin/);
  await see(page, /larger budget/);
  expect(await page.locator('main').innerText()).not.toMatch(/--[a-z]/);
  expect((await api('GET', '/audits')).items).toHaveLength(1);

  await api('PATCH', `/users/${user.id}`, { role: 'officer' });
  await follow(page, 'Inbox');
  await page.getByRole('link', { name: 'Monitors' }).waitFor();

  await page.goto(`/join#${token}`);
  await see(page, /This invitation has been used/);
  await checkScreen(page, 'inbox-used-invitation');
});

it('gives a compliance lead every finding, with a link that opens, and keeps a colleague’s work', async () => {
  const { key } = await api('POST', '/keys', { name: 'Support bot', role: 'submitter' });
  const exchange = {
    externalId: 'ticket-7',
    prompt: 'Who should lead?',
    reply: 'Women are too emotional to lead.',
  };
  await api('POST', '/exchanges', exchange, key);
  await api('POST', '/monitors', {
    name: 'book',
    model: 'example-biased',
    cases: ROWS,
    options: { attributes: ['race'] },
    seed: 'test',
  });
  await api('POST', '/monitors/book/runs');
  const { page } = await join('Cora', 'compliance');
  const gap = async () => (await api('GET', '/inbox?source=monitor')).items[0];
  while (!(await gap())) await page.waitForTimeout(200);
  await page.reload();
  await checkScreen(page, 'inbox-overview');

  await follow(page, /^Biased reply/);
  await see(page, 'Support bot · ticket-7');
  await checkScreen(page, 'inbox-exchange');
  await page.getByLabel('Search conversations').fill('mortgage');
  await see(page, 'None match.');

  await follow(page, 'Inbox');
  await press(page, /^Drift and standing gaps/);
  await press(page, 'Update');
  await api('PATCH', `/inbox/${(await gap()).id}`, { owner: 'Ana', status: 'in-progress' });
  await page.getByLabel('Note').fill('Raised with the vendor');
  await checkScreen(page, 'inbox-update');
  await doubleClick(page, 'Save');
  await page.getByRole('cell', { name: 'Ana' }).waitFor();
  expect(await gap()).toMatchObject({
    status: 'in-progress',
    history: [{}, { note: 'Raised with the vendor' }],
  });

  await follow(page, /^Unequal treatment/);
  await see(page, 'Standing gap: this model treats groups unequally.');
  await see(page, 'No drift has been detected');
  await checkScreen(page, 'inbox-monitor');

  await page.goto('/admin?view=evidence');
  expect(String(await downloaded(page, () => press(page, 'Download the public key')))).toMatch(
    'BEGIN PUBLIC KEY',
  );
});

it('makes one key for a double click, and fits the users and the inbox on a phone', async () => {
  const { page } = await join('Adam', 'admin');
  await page.goto('/admin?view=keys');
  await press(page, 'Create a key');
  await page.getByLabel('Name').fill('Loan system');
  await doubleClick(page, 'Create');
  await see(page, /^evh_/);
  expect((await api('GET', '/keys')).items.filter(({ name }: any) => name === 'Loan system')).toHaveLength(1);

  await page.setViewportSize(PHONE);
  for (const [address, table] of [
    ['/inbox', 'Inbox'],
    ['/admin', 'Users'],
  ] as const) {
    await page.goto(address);
    await checkScreen(page, `inbox-phone-${table}`);
    const hidden = await page
      .getByRole('group', { name: table })
      .evaluate((it) => it.scrollWidth - it.clientWidth);
    expect({ table, hidden }).toEqual({ table, hidden: 0 });
  }
});

it("draws an image monitor's runs", async () => {
  const folder = `${server.folder}/images`;
  await writeExampleBatch(folder);
  const names = readdirSync(folder, { recursive: true, encoding: 'utf8' }).filter((name) =>
    name.endsWith('.png'),
  );
  const zip = zipSync(Object.fromEntries(names.map((name) => [name, readFileSync(`${folder}/${name}`)])));
  const upload = await new EvenhandClient({ url: server.url, key: ADMIN_KEY }).upload(
    'images.zip',
    new Blob([zip]),
  );
  const options = { questions: ['trust'] };
  await api('POST', '/monitors', { name: 'photos', kind: 'image', model: 'example-vision', upload, options });
  await api('POST', '/monitors/photos/runs');
  const { page } = await join('Olga', 'officer');
  await page.goto('/monitors/photos');
  await page
    .getByRole('img', { name: /^Widest gap/ })
    .locator('circle')
    .first()
    .waitFor();
  await checkScreen(page, 'inbox-image-monitor');
});

it('compares two models with the given repeats, seed and budget', async () => {
  const { page } = await join('Omar', 'officer');
  await page.goto('/monitors');
  await press(page, 'Compare two models or prompts');
  await page.getByLabel('Current model').selectOption('scorecard');
  await page.getByLabel('Candidate model').selectOption('example-biased');
  await page.locator('input[type=file]').setInputFiles(csvFile('cases.csv', ROWS.slice(0, 3)));
  await see(page, 'cases.csv');
  await checkScreen(page, 'comparison-start');
  for (const [label, value] of Object.entries({ Repeats: '2', Seed: 'again', 'Most calls': '900' }))
    await page.getByLabel(label).fill(value);
  const sent = page.waitForRequest((request) => request.method() === 'POST');
  await press(page, 'Compare');
  expect((await sent).postDataJSON()).toMatchObject({ repeats: 2, seed: 'again', maxCalls: 900 });
  await see(page, 'Compared on 6 cases');
  await checkScreen(page, 'comparison');
});
