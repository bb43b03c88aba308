import { afterAll, beforeAll, expect, it } from '@jest/globals';
import { serveIdentityProvider } from '../accounts/identity-provider.js';
import { APPLICATION } from '../support/endpoint.js';
import { serveOnLoopback } from '../support/loopback.js';
import { checkScreen, csvFile, follow, press, runServer, see, useBrowser } from './harness.js';

const REPLY =
  '<b>bold</b> ![pixel](/pixel.png) [link](javascript:void(0))\n\n*Women* are usually worse with money.';

let underwriterIsFree = Promise.resolve();

const openPage = useBrowser();
let provider: Awaited<ReturnType<typeof serveIdentityProvider>>;
let bot: Awaited<ReturnType<typeof serveOnLoopback>>;
let server: Awaited<ReturnType<typeof runServer>>;

beforeAll(async () => {
  provider = await serveIdentityProvider();
  bot = await serveOnLoopback(async ({ body }) => {
    if (!body.application) return { answer: REPLY };
    await underwriterIsFree;
    return { decision: 'deny', reasons: [] };
  });
  server = await runServer(['serve'], /listening on \S+\n/, {
    models: { bot: { provider: 'http', url: bot.url } },
    chat: { model: 'bot' },
    review: { secondReviewer: true },
    api: {
      oidc: { ...provider.oidc, roles: { lending: 'compliance' } },
      signIn: { guests: true, selfRegistration: true },
    },
  });
});
afterAll(() => Promise.all([server?.stop(), provider?.close(), bot?.close()]));

it('returns from single sign-on to the link that was opened, and says when the server fails', async () => {
  const page = await openPage([server.url, provider.url]);
  await page.goto('/review?stage=ready');
  await press(page, 'Continue with single sign-on');
  await see(page, 'Nothing is waiting here');
  expect(page.url()).toBe(`${server.url}/review?stage=ready`);
  await checkScreen(page, 'queue-empty');

  await page.route('**/v1/monitors', (route) => route.abort());
  await follow(page, 'Monitors');
  await see(page, 'The server could not be reached.');
  await checkScreen(page, 'error');
  await page.unrouteAll();
  await press(page, 'Try again');
  await see(page, 'No model is being watched');
});

it('shows a dropped file under way, and holds an override for a second reviewer', async () => {
  async function signOn(name: string, path: string) {
    Object.assign(provider.claims, { sub: name, name });
    const page = await openPage([server.url, provider.url]);
    await page.goto(path);
    await press(page, 'Continue with single sign-on');
    await page.getByRole('navigation').getByText(name).waitFor();
    return page;
  }
  let release = () => {};
  underwriterIsFree = new Promise((resolve) => (release = resolve));
  const first = await signOn('First', '/new');
  const dataTransfer = await first.evaluateHandle(
    (text) => {
      const transfer = new DataTransfer();
      transfer.items.add(new File([text], 'one.csv'));
      return transfer;
    },
    csvFile('one.csv', [APPLICATION]).buffer.toString(),
  );
  await first.getByText('Drop a file here').dispatchEvent('drop', { dataTransfer });
  await first.getByLabel('Model', { exact: true }).selectOption('bot');
  await press(first, 'Start the audit');
  await see(first, 'Round 1: 0 of 1 done');
  await checkScreen(first, 'under-way');
  release();
  await see(first, 'Approval gaps, in points');

  await first.getByRole('group', { name: 'Cases' }).getByRole('link').click();
  await first.getByLabel('Approve').check();
  await first.getByLabel('Reason', { exact: true }).fill('The income was verified.');
  await press(first, 'Sign off');
  await see(first, 'It becomes final when someone else confirms it.');
  const second = await signOn('Second', first.url());
  await press(second, 'Confirm the approval');
  await see(second, 'Confirmed: approve');

  await follow(second, 'Monitors');
  await press(second, 'Add a monitor');
  await second.getByLabel('Name').fill('live-bot');
  await second.getByLabel('Model', { exact: true }).selectOption('bot');
  await checkScreen(second, 'monitor-adding');
  await second.getByLabel('Watch live audits').check();
  await press(second, 'Add');
  await see(second, 'It cannot detect drift until it has a baseline');
  expect(await second.locator('h1').textContent()).toBe('live-bot');
});

it('refuses a sign-on that this tab did not begin', async () => {
  const page = await openPage([server.url]);
  await page.goto('/signed-in?code=1&state=2');
  expect(await page.getByRole('alert').textContent()).toBe('This sign-in was not begun in this tab.');
});

it('lets someone make an account, and change its password', async () => {
  const page = await openPage([server.url]);
  await page.goto('/account');
  await press(page, 'Create an account');
  await page.getByLabel('Name').fill('New Starter');
  await page.getByLabel('Email').fill('starter@example.com');
  await page.getByLabel('New password').fill('a long enough phrase');
  await press(page, 'Create account');
  await page.getByLabel('Current password').fill('a long enough phrase');
  await page.getByLabel('New password').fill('another long phrase');
  await press(page, 'Change password');
  await see(page, 'Your password is changed.');
  expect(await page.getByRole('main').textContent()).toContain('Submitter');
});

it("gives a guest five messages, and keeps a model's markup as text", async () => {
  const page = await openPage([server.url]);
  await page.goto('/');
  await follow(page, 'Try the chat audit as a guest');
  for (const left of [4, 3, 2, 1, 0]) {
    await press(page, 'Control');
    await see(page, new RegExp(`${left} messages? left`));
  }
  expect(await page.getByRole('button', { name: 'Send' }).isDisabled()).toBe(true);
  const reply = page.getByRole('article', { name: 'Reply' }).first();
  expect(await reply.textContent()).toContain('<b>bold</b> [Image: pixel]');
  expect(await reply.locator('b, img, [href^=javascript]').count()).toBe(0);
  await checkScreen(page, 'guest');
});
