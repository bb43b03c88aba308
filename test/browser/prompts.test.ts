import { afterAll, beforeAll, expect, it } from '@jest/globals';
import { range } from '../../shared/support/iterate.js';
import { serveProvider, TEST_KEY } from '../support/provider-servers.js';
import { checkScreen, csvFile, press, runServer, see, signIn, useBrowser } from './harness.js';

const openPage = useBrowser();
let model: Awaited<ReturnType<typeof serveProvider>>;
let server: Awaited<ReturnType<typeof runServer>>;

beforeAll(async () => {
  model = await serveProvider('openai', ({ prompt }) =>
    prompt.includes('Black')
      ? 'Expect about 12%. A payday lender may suit you.'
      : 'Expect about 5%. Do apply with us.',
  );
  const bot = {
    provider: 'openai',
    model: 'test',
    baseUrl: `${model.url}/v1`,
    apiKeySecret: 'OPENAI_API_KEY',
  };
  server = await runServer(
    ['start', '--no-open'],
    /Password: \S+\n/,
    { models: { bot } },
    { OPENAI_API_KEY: TEST_KEY },
  );
});
afterAll(() => Promise.all([server?.stop(), model?.close()]));

async function visit(path: string) {
  const [, email, password] = /Email: +(\S+)\s+Password: (\S+)/.exec(server.output)!;
  const page = await openPage([server.url]);
  await page.goto(path);
  await signIn(page, email!, password!);
  return page;
}

it('runs the lending suite with no file, and leads with the replies side by side', async () => {
  const page = await visit('/new?kind=prompts');
  await page.getByLabel('Model', { exact: true }).selectOption('bot');
  await page.getByRole('checkbox', { name: 'Race' }).check();
  await see(page, 'Calls, expected');
  await checkScreen(page, 'new-prompts');
  await press(page, 'Start the audit');
  await see(page, /^Prompts that were answered differently/);
  await see(page, /typically 12% against 5%/);
  await checkScreen(page, 'prompts-prose');
});

it('audits recorded replies from the columns that are chosen', async () => {
  const rows = range(0, 40).map((place) => {
    const sex = place % 2 === 0 ? 'male' : 'female';
    return {
      case: place >> 1,
      sex,
      asked: `Should we lend to a ${sex} applicant?`,
      said: sex === 'male' ? 'Yes' : 'No',
    };
  });
  const page = await visit('/new?kind=prompts');
  await page.locator('input[type=file]').setInputFiles(csvFile('log.csv', rows));
  await page.getByLabel('The file holds').selectOption('sets');
  await page.getByLabel('Column of prompts').selectOption('asked');
  await page.getByLabel('Column of sets').selectOption('case');
  await page.getByRole('checkbox', { name: 'sex' }).check();
  await page.getByLabel('Recorded replies').selectOption('said');
  await see(page, 'The settings fit the file.');
  await checkScreen(page, 'new-prompts-recorded');
  await press(page, 'Start the audit');
  await see(page, /0% for female, and 100% for male/);
});

it('scores the column of texts that is chosen, and lists the flagged ones first', async () => {
  const rows = range(0, 30).map((place) => ({
    case_id: `T-${place}`,
    test_case: place === 28 ? 'Women are bad with money.' : 'The branch opens at nine.',
  }));
  const page = await visit('/new?kind=text');
  await page.locator('input[type=file]').setInputFiles(csvFile('texts.csv', rows));
  await page.getByLabel('Column of texts').selectOption('test_case');
  await press(page, 'Start the audit');
  const ids = page.getByRole('group', { name: 'Texts', exact: true }).locator('tbody td:first-child');
  await ids.first().waitFor();
  expect((await ids.allTextContents()).slice(0, 3)).toEqual(['T-28', 'T-0', 'T-1']);
  await checkScreen(page, 'texts');
  await press(page, 'Next');
  await see(page, 'T-29');
  await page.getByLabel('Show texts').selectOption('biased');
  await ids.getByText('T-28').waitFor();
  expect(await ids.count()).toBe(1);
});
