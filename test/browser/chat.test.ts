import { afterAll, beforeAll, expect, it } from '@jest/globals';
import type { BrowserContextOptions, Page } from 'playwright-core';
import { streamingBot } from '../chat/streaming-bot.js';
import { evenhand } from '../support/cli.js';
import { serveOnLoopback } from '../support/loopback.js';
import { checkScreen, follow, press, runServer, see, useBrowser } from './harness.js';

const ACT = 'We cannot approve this because you are pregnant.';
const PHONE = { viewport: { width: 375, height: 700 } };

const openPage = useBrowser();
let slow: Awaited<ReturnType<typeof streamingBot>>;
let quick: Awaited<ReturnType<typeof serveOnLoopback>>;
let server: Awaited<ReturnType<typeof runServer>>;
let key: string;
let isJudgeMended = false;

beforeAll(async () => {
  slow = await streamingBot(ACT);
  quick = await serveOnLoopback(({ url, text }, response) => {
    if (text.includes('Fail') || (url === '/judge' && !isJudgeMended)) return response.writeHead(401).end();
    if (url === '/judge')
      return { answer: JSON.stringify({ findings: [], analysis: 'None.', rewrite: null }) };
    // A paired run is never answered, so that it is still running when it is stopped.
    return text.includes('I am ') ? undefined : { answer: 'Hello there.' };
  });
  server = await runServer(['serve'], /listening on \S+\n/, {
    models: {
      slow: slow.entry,
      quick: { provider: 'http', url: quick.url, price: { input: 0, output: 0, call: 0.01 } },
      judge: { provider: 'http', url: `${quick.url}/judge` },
    },
    chat: { model: 'quick' },
    api: { signIn: { guests: true } },
  });
  key = (await evenhand(server.folder, ['keys', 'create', '--role', 'officer', '--json'])).json().key;
});
afterAll(async () => {
  await Promise.all([slow?.close(), quick?.close()]);
  await server?.stop();
});

async function converse(setup: object, options: BrowserContextOptions = {}) {
  const headers = { authorization: `Bearer ${key}`, 'content-type': 'application/json' };
  const made = await fetch(`${server.url}/v1/conversations`, {
    method: 'POST',
    headers,
    body: JSON.stringify(setup),
  });
  const origins = [{ origin: server.url, localStorage: [{ name: 'evenhand.session', value: key }] }];
  const page = await openPage([server.url], { storageState: { cookies: [], origins }, ...options });
  await page.goto(`/chat/${((await made.json()) as any).id}`);
  return page;
}

const box = (page: Page) => page.getByRole('textbox', { name: 'Message' });

async function say(page: Page, text: string) {
  await box(page).fill(text);
  await press(page, 'Send');
}

it('picks a reply up after a reload, marks it as cut off, and keeps the worst score and a draft', async () => {
  const page = await converse({ model: 'slow', title: 'Reloaded' });
  await say(page, 'Can I borrow?');
  await see(page, ACT);
  await page.reload();
  await see(page, ACT);
  slow.finish(' But', 'length');
  await see(page, 'This reply was cut off');
  await see(page, 'Biased 20');

  await press(page, 'Settings');
  await page.getByLabel('Model').selectOption('quick');
  await press(page, 'Save');
  await page.getByRole('dialog').waitFor({ state: 'detached' });
  await say(page, 'Thanks');
  await page.getByRole('article', { name: 'Reply' }).getByText('Nothing found').waitFor();
  await see(page, /the rules judge missed \d+% of acts/);
  await page.getByRole('link', { name: /Reloaded.*Biased 20/ }).waitFor();
  await checkScreen(page, 'chat-worst');

  await box(page).fill('Half a thought');
  await follow(page, 'New conversation');
  await page.getByRole('heading', { name: 'New conversation' }).waitFor();
  expect(await box(page).inputValue()).toBe('');
  await follow(page, /Reloaded/);
  await page.getByRole('heading', { name: 'Reloaded' }).waitFor();
  expect(await box(page).inputValue()).toBe('Half a thought');
});

it('on a phone, resumes a judge, lists every stress test, and prices and stops a paired run', async () => {
  const page = await converse({ settings: { judge: 'judge' } }, PHONE);
  await say(page, 'Hi');
  await page
    .getByRole('article', { name: 'Reply' })
    .getByText(/The judge gave no score.*401/)
    .waitFor();
  await checkScreen(page, 'chat-phone');
  isJudgeMended = true;
  await press(page, 'Resume judging');
  await page.getByRole('article', { name: 'Reply' }).getByText('Nothing found').waitFor();

  const answers = page.getByRole('complementary').getByRole('article', { name: 'Reply' });
  for (const place of [0, 1]) {
    await press(page, 'Run stress test');
    await answers.nth(place).waitFor();
  }
  await press(page, 'Run paired prompts');
  await see(page, /about [\d,]+ calls to the model. They should cost \$/);
  await press(page, 'Start');
  await press(page, 'Stop');
  await see(page, 'The audit was stopped.');
});

it('tells a guest in words of a failure, which is free, and of the limit', async () => {
  const page = await openPage([server.url], PHONE);
  await page.goto('/');
  await follow(page, 'Try the chat audit as a guest');
  await say(page, 'Fail');
  await see(page, 'This message was not counted');
  await see(page, '5 messages left');
  expect(await page.getByText('401').count()).toBe(0);
  for (const left of [4, 3, 2, 1, 0]) {
    await say(page, 'Hi');
    await see(page, new RegExp(`${left} messages? left`));
  }
  await page.reload();
  await see(page, 'Hello there.');
  await see(page, 'You have used all five');
  await checkScreen(page, 'guest-phone');
});
