import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { delimiter, join, resolve } from 'node:path';
import { afterAll, afterEach, beforeAll, expect } from '@jest/globals';
import { chromium, type Browser, type BrowserContextOptions, type Page } from 'playwright-core';

const PROGRAM = resolve('dist/bin/evenhand.js');
const AXE = readFileSync('node_modules/axe-core/axe.min.js', 'utf8');
const SCREENSHOTS = process.env.EVENHAND_TEST_SCREENSHOTS;

function findChromium(): string {
  // The shell is the same engine, and takes less time as it draws no window around a page.
  const names = ['chromium-headless-shell', 'chromium', 'chromium-browser', 'google-chrome'];
  const folders = process.env.PATH!.split(delimiter);
  const places = names.flatMap((name) => folders.map((folder) => join(folder, name)));
  const found = places.find((path) => existsSync(path));
  if (!found) throw new Error('The browser tests need Chromium on the PATH.');
  return found;
}

/** The built program in a new folder, once it has printed something that matches `ready`. */
export async function runServer(command: string[], ready: RegExp, config: object = {}, env = {}) {
  const folder = mkdtempSync(join(tmpdir(), 'evenhand-browser-'));
  writeFileSync(join(folder, 'evenhand.config.yaml'), JSON.stringify(config));
  const child = spawn(process.execPath, [PROGRAM, ...command, '--port', '0'], {
    cwd: folder,
    env: { ...process.env, ...env },
  });
  const exited = once(child, 'exit');
  let [output, errors] = ['', ''];
  child.stderr.on('data', (chunk) => (errors += chunk));
  await new Promise((isReady, fails) => {
    child.stdout.on('data', (chunk) => ready.test((output += chunk)) && isReady(undefined));
    void exited.then(() => fails(new Error(`The server stopped: ${errors}`)));
  });
  async function stop() {
    child.kill();
    await exited;
    rmSync(folder, { recursive: true, force: true });
  }
  return { folder, output, url: /http:\S+/.exec(output)![0], stop };
}

/** Gives a way to open pages. A test fails if one throws, breaks the CSP, or asks an origin it was not given. */
export function useBrowser() {
  let browser: Browser;
  const faults: string[] = [];
  beforeAll(async () => {
    browser = await chromium.launch({ executablePath: findChromium(), args: ['--disable-gpu'] });
  });
  afterEach(async () => {
    for (const context of browser.contexts()) await context.close();
    expect(faults.splice(0)).toEqual([]);
  });
  afterAll(() => browser?.close());

  return async function open(origins: string[], options: BrowserContextOptions = {}): Promise<Page> {
    const context = await browser.newContext({
      baseURL: origins[0],
      viewport: { width: 1440, height: 900 },
      reducedMotion: 'reduce',
      ...options,
    });
    context.setDefaultTimeout(30_000);
    const page = await context.newPage();
    page.on('pageerror', (error) => faults.push(error.message));
    page.on(
      'console',
      (message) => /Content.Security.Policy/i.test(message.text()) && faults.push(message.text()),
    );
    page.on('request', (request) => {
      if (/^http/.test(request.url()) && !origins.includes(new URL(request.url()).origin))
        faults.push(request.url());
    });
    return page;
  };
}

/** A link changes the address before the screen. If one screen gives way to the next under axe, it runs again. */
async function violationsOn(page: Page): Promise<any[]> {
  const heading = await page.waitForSelector('body:not(:has([aria-busy])) h1', { state: 'attached' });
  if (await page.evaluate('!window.axe')) await page.evaluate(`(() => { ${AXE}\n })()`);
  const { violations } = await page.evaluate<any>(`axe.run({ resultTypes: ['violations'] })`);
  return (await heading.evaluate((element) => element.isConnected)) ? violations : violationsOn(page);
}

/** Once the page has loaded: no serious violation by axe, and nothing wider than the window. */
export async function checkScreen(page: Page, name: string): Promise<void> {
  const violations = await violationsOn(page);
  if (SCREENSHOTS) await page.screenshot({ path: join(SCREENSHOTS, `${name}.png`), fullPage: true });
  const serious = violations
    .filter(({ impact }: any) => impact === 'serious' || impact === 'critical')
    .map(({ id, nodes }: any) => `${id}: ${nodes[0].html} ${nodes[0].failureSummary}`);
  const overflow = await page.evaluate('document.documentElement.scrollWidth - innerWidth');
  expect({ name, serious, overflows: Number(overflow) > 0 }).toEqual({ name, serious: [], overflows: false });
}

export const press = (page: Page, name: string | RegExp) =>
  page.getByRole('button', { name, exact: true }).last().click();

export const follow = (page: Page, name: string | RegExp) =>
  page.getByRole('link', { name, exact: true }).first().click();

export const see = (page: Page, text: string | RegExp) => page.getByText(text).first().waitFor();

/** The bytes of the file that `act` downloads. */
export async function downloaded(page: Page, act: () => Promise<void>): Promise<Buffer> {
  const [download] = await Promise.all([page.waitForEvent('download'), act()]);
  return readFileSync(await download.path());
}

export async function signIn(page: Page, email: string, password: string): Promise<void> {
  await page.getByLabel('Email').fill(email);
  await page.getByLabel('Password').fill(password);
  await press(page, 'Sign in');
}

export function csvFile(name: string, rows: Record<string, unknown>[]) {
  const lines = [Object.keys(rows[0]!), ...rows.map(Object.values)].map((cells) => cells.join(','));
  return { name, mimeType: 'text/csv', buffer: Buffer.from(lines.join('\n')) };
}
