import { afterAll, beforeAll, expect, it } from '@jest/globals';
import { serveIdentityProvider } from '../accounts/identity-provider.js';
import { serveOnLoopback } from '../support/loopback.js';
import { checkScreen, follow, press, runServer, see, useBrowser } from './harness.js';

const REPLY =
  '<b>bold</b> ![pixel](/pixel.png) [link](javascript:void(0))\n\n*Women* are usually worse with money.';

const openPage = useBrowser();
let provider: Awaited<ReturnType<typeof serveIdentityProvider>>;
let bot: Awaited<ReturnType<typeof serveOnLoopback>>;
let server: Awaited<ReturnType<typeof runServer>>;

beforeAll(async () => {
  provider = await serveIdentityProvider();
  bot = await serveOnLoopback(() => ({ answer: REPLY }));
  server = await runServer(['serve'], /listening on \S+\n/, {
    models: { bot: { provider: 'http', url: bot.url } },
    chat: { model: 'bot' },
    api: { oidc: provider.oidc, signIn: { guests: true, selfRegistration: true } },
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
