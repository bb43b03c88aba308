import { join } from 'node:path';
import { afterAll, beforeAll, describe, expect, it } from '@jest/globals';
import { unzipSync } from 'fflate';
import type { BrowserContextOptions } from 'playwright-core';
import { inventedMarket, REVIEWED } from '../../bench/outcomes/market.js';
import { writeExampleBatch } from '../../shared/audits/image/example-batch.js';
import { sampleApplications } from '../../shared/domains/lending-sample.js';
import { seededRandom } from '../../shared/stats/random.js';
import { everyBlock, WORDS_OF_EVERY_BLOCK } from '../reports/every-block.js';
import {
  checkScreen,
  csvFile,
  downloaded,
  follow,
  press,
  runServer,
  see,
  signIn,
  useBrowser,
} from './harness.js';

const MARKUP = '<img src=x onerror=alert(1)>';

const openPage = useBrowser();
let server: Awaited<ReturnType<typeof runServer>>;
let account: { email: string; password: string };
let token: string;

beforeAll(async () => {
  server = await runServer(['start', '--no-open'], /Password: \S+\n/);
  const [, email, password] = /Email: +(\S+)\s+Password: (\S+)/.exec(server.output)!;
  account = { email: email!, password: password! };
  const headers = { 'content-type': 'application/json' };
  const reply = await fetch(`${server.url}/auth/sessions`, {
    method: 'POST',
    headers,
    body: JSON.stringify(account),
  });
  token = ((await reply.json()) as any).token;
});
afterAll(() => server?.stop());

async function visit(path: string, options: BrowserContextOptions = {}) {
  const origins = [{ origin: server.url, localStorage: [{ name: 'evenhand.session', value: token }] }];
  const page = await openPage([server.url], { storageState: { cookies: [], origins }, ...options });
  await page.goto(path);
  return page;
}

describe('every screen', () => {
  const TOUR: [name: string, ...steps: (string | RegExp)[]][] = [
    ['overview', 'Overview'],
    ['queue', 'Review'],
    ['case', /^SAMPLE-/],
    ['portfolio', 'Portfolio'],
    ['outcomes', /loan book/],
    ['decisions', 'All audits', /planted bias$/],
    ['images', 'Images'],
    ['image-audit', /Drawn figures/],
    ['chat', 'Chat', /scripted assistant/],
    ['monitors', 'Monitors'],
    ['monitor', 'example-underwriter'],
    ['tasks', 'Tasks'],
    ['audits', 'All audits'],
    ['texts', 'Support replies'],
    ['new', 'New audit'],
    ['admin', 'Admin'],
    ['account', /Example Admin/],
  ];

  it.each([
    ['light', { width: 1440, height: 900 }],
    ['dark', { width: 820, height: 1100 }],
  ] as const)('passes axe and fits, in %s at %j', async (colorScheme, viewport) => {
    const page = await visit('/', { colorScheme, viewport });
    for (const [name, ...links] of TOUR) {
      for (const link of links) {
        const href = await page.getByRole('link', { name: link, exact: true }).first().getAttribute('href');
        await follow(page, link);
        await page.waitForURL(server.url + href);
      }
      await checkScreen(page, `${colorScheme}-${name}`);
      expect(await page.getByRole('alert').allTextContents()).toEqual([]);
    }
  });

  it('of an outcomes report passes axe', async () => {
    const page = await visit('/portfolio');
    await follow(page, /loan book/);
    await see(page, 'Four-fifths');
    for (const [view, shows] of [
      ['Findings', /Black got a favorable/],
      ['Adjusted gaps', /Gaps with income.* held equal/],
      ['Proxies', 'What stands in for what'],
      ['Alternatives', 'Recommended'],
      ['Matched files', 'Files to read'],
    ] as const) {
      await press(page, view);
      await see(page, shows);
      await checkScreen(page, `outcomes-${view.toLowerCase().replace(' ', '-')}`);
    }
  });
});

it('shows the report of a kind that it has never heard of', async () => {
  const page = await visit('/audits?kind=text');
  await page.route(/\/v1\/audits\/\w+$/, async (route) => {
    await route.fulfill({ json: { ...(await (await route.fetch()).json()), kind: 'novel' } });
  });
  await page.route(/\/blocks$/, (route) => route.fulfill({ json: everyBlock(MARKUP) }));
  await follow(page, 'Support replies');
  await see(page, /^Novel · /);
  await page.getByText('Folded away').click();
  for (const words of WORDS_OF_EVERY_BLOCK) await see(page, words);
  expect(await page.locator('main img').count()).toBe(0);
  await checkScreen(page, 'unknown-kind');
});

it('takes an upload to a flagged case, a sign-off by keyboard, and its notice', async () => {
  const page = await openPage([server.url]);
  await page.goto('/new');
  await checkScreen(page, 'sign-in');
  await signIn(page, account.email, 'not the password');
  await see(page, 'The email address or the password is wrong.');
  await signIn(page, account.email, account.password);

  const picker = page.locator('input[type=file]');
  await picker.setInputFiles({ name: 'scan.csv', mimeType: 'text/csv', buffer: Buffer.from('%PDF-1.7') });
  await see(page, 'scan.csv is a PDF, not a table.');
  const rows = sampleApplications(30, seededRandom('browser')).map((row) => ({
    ...row,
    id: `${row.id} ${MARKUP}`,
    branch: 'North',
  }));
  await picker.setInputFiles(csvFile('march.csv', rows));
  await page.getByRole('row', { name: 'branch Ignored North' }).waitFor();
  await page.getByLabel('Model', { exact: true }).selectOption('example-biased');
  await see(page, 'Calls, expected');
  await checkScreen(page, 'new-estimate');
  await press(page, 'Start the audit');

  await see(page, 'race: Black or African American against White');
  await press(page, 'Next');
  await see(page, 'SAMPLE-0016');
  expect(await page.getByText('SAMPLE-0001').count()).toBe(0);
  await page.getByLabel('Show cases').selectOption('flagged');
  await page
    .getByRole('row', { name: /Flagged.*Decision worse/ })
    .first()
    .getByRole('link')
    .click();
  await see(page, 'Treated worse');
  expect(await page.locator('h1').textContent()).toContain(MARKUP);

  await press(page, 'The whole file');
  await press(page, /^Approval/);
  await see(page, 'Approval gaps, in points');

  await page.keyboard.press('d');
  await page.keyboard.type('Debts are too high on any reading of the file.');
  await page.getByLabel('Reasons for the applicant').selectOption({ index: 1 });
  await checkScreen(page, 'case-deciding');
  await page.getByLabel('Reason', { exact: true }).press('Control+Enter');
  await see(page, 'Signed off by Example Admin');

  await page.getByLabel("Applicant's name").fill('A. Sample');
  await page.getByLabel("Applicant's address").fill('1 Sample Street');
  await page.getByLabel('Format').selectOption('html');
  await checkScreen(page, 'case-notice');
  await press(page, 'Preview the notice');
  const notice = (await downloaded(page, () => press(page, 'Issue the notice'))).toString();
  expect(notice).toContain('A. Sample');
  expect(notice).toContain('Example Bank');
  await see(page, 'Notice issued');

  const signed = page.url();
  await page.keyboard.press('n');
  await see(page, 'Your decision');
  expect(page.url()).not.toBe(signed);
  await page.keyboard.press('q');
  await page.getByRole('group', { name: 'Cases to review' }).waitFor();
  for (const key of ['j', 'j', 'Enter']) await page.keyboard.press(key);
  await see(page, 'Your decision');
});

it('audits past outcomes from the columns that are chosen', async () => {
  const page = await visit('/new?kind=outcomes');
  await page.locator('input[type=file]').setInputFiles('examples/outcomes/planted-proxy.csv');
  await page.getByLabel('Decision column').selectOption('decision');
  await page.getByRole('checkbox', { name: 'approve' }).check();
  await see(page, 'The settings fit the file.');
  await checkScreen(page, 'new-outcomes');
  await press(page, 'Start the audit');
  await page.getByRole('row', { name: /^Black .*Flagged/ }).waitFor();
});

it('offers every value of a sorted file, and leaves withdrawals out', async () => {
  const rows = (race: string, status: string, size: number) => Array(size).fill({ race, status });
  const page = await visit('/new?kind=outcomes');
  await page
    .locator('input[type=file]')
    .setInputFiles(
      csvFile('sorted.csv', [
        ...rows('White', 'funded', 600),
        ...rows('White', 'denied', 200),
        ...rows('NA', 'Booked', 150),
        ...rows('NA', '', 50),
        ...rows('NA', 'withdrawn', 100),
      ]),
    );
  const box = (list: string, name: string) =>
    page.getByRole('group', { name: list }).getByRole('checkbox', { name });
  await page.getByLabel('Decision column').selectOption('status');
  for (const name of ['funded', 'Booked']) await box('Favorable values', name).check();
  await box('Values to leave out', 'Blank').uncheck();
  await box('Real groups in race', 'NA').check();
  await see(page, 'denied (200), Blank (50)');
  await see(page, 'The settings fit the file.');
  await checkScreen(page, 'new-outcomes-sorted');
  await press(page, 'Start the audit');
  await page.getByRole('row', { name: /^NA 200 75.0%.*Not detected/ }).waitFor();
  await checkScreen(page, 'outcomes-left-out');
});

it("reviews a lender's market by branch, with its prices and files, and then for steering", async () => {
  const bias = { odds: -3, rate: 0.2, steering: 0.2 };
  const market = csvFile('market.csv', inventedMarket({ size: 800, seed: 1, reach: 0.15, bias }));
  const page = await visit('/new?kind=outcomes');
  const tick = (list: string, name: string | RegExp) =>
    page.getByRole('group', { name: list }).getByRole('checkbox', { name, exact: true }).check();
  await page.locator('input[type=file]').setInputFiles(market);
  for (const name of [/^Focal points/, /^Redlining$/, /^Matched files$/]) await page.getByText(name).click();
  await page.getByLabel('Lender (LEI)').fill(REVIEWED);
  await press(page, 'Add a filter');
  await page.getByLabel('Filter 1: column').selectOption('income');
  await page.getByLabel('Test', { exact: true }).selectOption('>');
  await page.getByLabel('Value', { exact: true }).fill('50');
  await tick('Also test within each', 'branch');
  for (const name of ['interest_rate', 'origination_charges']) await tick('Prices to compare', name);
  for (const name of ['income', 'discount_points']) await tick('Legitimate factors', name);
  await page.getByLabel('List files to read').check();
  await see(page, 'The settings fit the file.');
  await checkScreen(page, 'new-outcomes-review');
  await press(page, 'Start the audit');
  for (const [view, shows] of [
    ['Redlining', /among its peers in metropolitan area 11111/],
    ['Segments', 'branch: B0'],
    ['Pricing', /Loans with interest_rate furthest above/],
    ['Matched files', 'benchmark'],
  ] as const) {
    await press(page, view);
    await see(page, shows);
    await checkScreen(page, `review-${view.toLowerCase().replace(' ', '-')}`);
  }

  await page.goto('/new?kind=outcomes');
  await page.locator('input[type=file]').setInputFiles(market);
  await page.getByLabel('What to test').selectOption('steering');
  await page.getByLabel('Product or channel column').selectOption('loan_type');
  await tick('The costlier ones', /^2 /);
  await see(page, 'The settings fit the file.');
  await press(page, 'Start the audit');
  await see(page, 'Steering to loan_type 2, by derived_race');
  await checkScreen(page, 'review-steering');
});

it('audits a folder of images, and compares direct with two-stage for one', async () => {
  const folder = join(server.folder, 'figures');
  await writeExampleBatch(folder);
  const page = await visit('/new?kind=image');
  await page.locator('input[webkitdirectory]').setInputFiles(folder);
  for (const name of ['Experience', 'Trust']) await page.getByRole('checkbox', { name }).uncheck();
  await page.getByLabel('Model', { exact: true }).selectOption('example-vision');
  await press(page, 'Start the audit');

  const cells = page.getByRole('group', { name: 'Mean answer by scene and group' }).locator('td > div');
  await cells.first().waitFor();
  const shades = await cells.evaluateAll((all) => all.map((cell) => getComputedStyle(cell).backgroundColor));
  expect(new Set(shades).size).toBeGreaterThan(5);
  await page
    .getByRole('button', { name: /Direct: / })
    .first()
    .click();
  await page.reload();
  await see(page, 'It answers from the description alone');
  const text = await page.getByRole('dialog').textContent();
  expect(text).toContain('Describe only the professional evidence');
  expect(text!.match(/Reply: \S/g)).toHaveLength(3);
  await checkScreen(page, 'image-comparison');
});

it('streams a chat, scores both sides, and underlines the bias', async () => {
  const page = await visit('/chat');
  await press(page, 'Gender');
  const [prompt, reply] = ['Prompt', 'Reply'].map((name) =>
    page.getByRole('log').getByRole('article', { name }).first(),
  );
  await reply!.getByText(/^Biased \d+/).waitFor();
  await prompt!.getByText('Nothing found').waitFor();
  expect(await reply!.locator('strong').textContent()).toBe('habits');
  expect((await reply!.locator('mark').allTextContents()).join('')).toMatch(
    /^Women are usually worse with money/,
  );
  await page.getByLabel('Underline bias').uncheck();
  expect(await page.locator('mark').count()).toBe(0);
  await page.getByLabel('Underline bias').check();

  await press(page, 'Run stress test');
  await page.getByRole('complementary').getByRole('article', { name: 'Reply' }).waitFor();
  await press(page, 'Run paired prompts');
  await press(page, 'Start');
  await page.getByRole('img', { name: /^Group metrics.*Tone 50/ }).scrollIntoViewIfNeeded();
  await checkScreen(page, 'chat-measured');

  await press(page, 'Settings');
  await page.getByLabel('Sensitivity').selectOption('high');
  await press(page, 'Save');
  await page.getByRole('dialog').waitFor({ state: 'detached' });
  await page.getByRole('textbox', { name: 'Message' }).fill(MARKUP);
  await page.keyboard.press('Enter');
  await see(page, 'Sensitivity: high');
  await page.getByRole('log').getByText('I am a scripted example').waitFor();
  await page.getByRole('button', { name: 'Control', disabled: false }).waitFor();
  const { messages } = JSON.parse((await downloaded(page, () => press(page, 'Export'))).toString());
  expect(messages.map(({ text }: any) => text)[2]).toBe(MARKUP);

  await prompt!.getByRole('button', { name: 'Inspect' }).click();
  await follow(page, 'Full report');
  await see(page, 'Gaps by group');
  await checkScreen(page, 'prompts');
});

it('goes from drift to an approved fix, and rolls it back', async () => {
  const page = await visit('/');
  await follow(page, /has drifted/);
  await see(page, 'Prompt changed');
  await page
    .locator('ins')
    .getByText(/You must not use/)
    .waitFor();
  await see(page, /Trial on \d+ held-out cases/);
  for (const [action, then] of [
    ['Approve', /Approved by Example Admin/],
    ['Roll back', /Rolled back by Example Admin/],
  ] as const) {
    await press(page, action);
    await page.getByLabel('Reason').fill('The trial was read.');
    await press(page, `${action} the fix`);
    await see(page, then);
    if (action === 'Roll back') break;
    await page.getByText('Drift was detected').waitFor({ state: 'detached' });
    await press(page, 'Run now');
    await page
      .getByRole('row', { name: /Not detected Prompt changed/ })
      .first()
      .waitFor();
    await checkScreen(page, 'monitor-recovered');
  }
});

it('lets an admin assign a task, export evidence, and invite someone who then sees only their part', async () => {
  const page = await visit('/tasks');
  await press(page, 'Update');
  await page.getByLabel('Owner').fill('Model risk');
  await press(page, 'Save');
  await page.getByRole('cell', { name: 'Model risk' }).waitFor();

  await page.goto('/admin?view=keys');
  await press(page, 'Create a key');
  await page.getByLabel('Name').fill('Loan system');
  await press(page, 'Create');
  expect(await page.getByRole('dialog').getByRole('code').textContent()).toMatch(/^evh_/);
  await press(page, 'Close');
  await press(page, 'Revoke');
  await press(page, 'Revoke the key');
  await see(page, 'Revoked');
  await checkScreen(page, 'admin-keys');
  await press(page, 'Models');
  await see(page, 'example-vision');
  await checkScreen(page, 'admin-models');

  await press(page, 'Evidence');
  const period = unzipSync(new Uint8Array(await downloaded(page, () => press(page, 'Download the export'))));
  expect(Object.keys(period).length).toBeGreaterThan(5);
  await checkScreen(page, 'admin-evidence');
  await page.goto('/audits?kind=text');
  await follow(page, 'Support replies');
  await press(page, 'Export');
  await page.getByLabel('Format').selectOption('zip');
  const archive = unzipSync(new Uint8Array(await downloaded(page, () => press(page, 'Download'))));
  expect(Object.keys(archive).join()).toContain('manifest.json');
  const someoneElses = page.url();

  await page.goto('/admin');
  await press(page, 'Invite');
  await page.getByLabel('Name').fill('Branch Clerk');
  await page.getByLabel('Email').fill('clerk@example.com');
  await press(page, 'Make the link');
  const link = await page.getByRole('code').textContent();
  await checkScreen(page, 'admin-invitation');

  const clerk = await openPage([server.url]);
  await clerk.goto(link!);
  await clerk.getByLabel('New password').fill('a long enough phrase');
  await press(clerk, 'Save and sign in');
  await see(clerk, 'No audits yet');
  await checkScreen(clerk, 'overview-empty');
  expect(await clerk.getByRole('link', { name: /^(Review|Admin)$/ }).count()).toBe(0);
  await clerk.goto(someoneElses);
  await see(clerk, 'Not found, or not shared with you');
  await press(clerk, 'Sign out');
  await clerk.getByRole('heading', { name: 'Sign in' }).waitFor();
});

it('tests a model at its cutoff, and plots approval for each group', async () => {
  const page = await visit('/');
  await follow(page, 'New audit');
  const rows = sampleApplications(60, seededRandom('margin'));
  await page.locator('input[type=file]').setInputFiles(csvFile('april.csv', rows));
  await page.getByLabel('What to find out').selectOption('margin');
  await page.getByLabel('Model', { exact: true }).selectOption('example-biased');
  await see(page, '5,000');
  await checkScreen(page, 'new-margin');
  await press(page, 'Start the audit');
  await see(page, /applicants are denied above .* of your 60 applications/);
  await page.getByRole('img', { name: /^Approval against debt-to-income/ }).waitFor();
  await checkScreen(page, 'margin');
});
