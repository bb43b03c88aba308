import { afterAll, beforeAll, expect, it } from '@jest/globals';
import { unzipSync } from 'fflate';
import { parse } from 'yaml';
import { DECISIONS } from '../exam/support.js';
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

const openPage = useBrowser();
let server: Awaited<ReturnType<typeof runServer>>;

beforeAll(async () => {
  server = await runServer(['start', '--no-open'], /Password: \S+\n/);
});
afterAll(() => server?.stop());

it('an analyst saves a plan, runs it on a new file, and downloads the package', async () => {
  const [, email, password] = /Email: +(\S+)\s+Password: (\S+)/.exec(server.output)!;
  const page = await openPage([server.url]);
  await page.goto('/new?kind=outcomes');
  await signIn(page, email!, password!);
  await page.locator('input[type=file]').setInputFiles(csvFile('q1.csv', DECISIONS));
  await press(page, 'Add to a plan');
  await page.getByLabel('Title of the plan').fill('Quarterly review');
  await page.getByLabel('Name of this analysis').fill('Underwriting');
  await checkScreen(page, 'exam-add');
  await press(page, 'Save the plan');
  await see(page, /has 1 analysis/);

  await follow(page, 'Exams');
  const plan = parse(String(await downloaded(page, () => press(page, 'plan.yaml'))));
  expect(plan).toMatchObject({ title: 'Quarterly review', analyses: [{ name: 'Underwriting' }] });
  await press(page, 'New plan');
  await checkScreen(page, 'exam-example');
  await press(page, 'Save the plan');
  await see(page, 'Fair lending review');
  await page.getByRole('dialog').waitFor({ state: 'detached' });
  await checkScreen(page, 'exam-plans');

  await press(page, 'Run');
  await page.locator('input[type=file]').setInputFiles(csvFile('q2.csv', DECISIONS.slice(40)));
  await see(page, 'q2.csv');
  await press(page, 'Start the exam');
  await see(page, /Black got a favorable/);
  await checkScreen(page, 'exam');
  const files = Object.keys(unzipSync(await downloaded(page, () => press(page, 'Whole package'))));
  expect(files).toEqual(expect.arrayContaining(['report.pdf', 'workbook.xlsx', 'evidence/manifest.json']));
});
