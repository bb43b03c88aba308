import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { describe, expect, test } from '@jest/globals';
import { loadConfig } from '../../shared/config/load.js';
import { Misconfigured, RequestRejected } from '../../shared/models/faults.js';
import { readDecision } from '../../shared/models/read-decision.js';
import { evenhand, startEvenhand } from '../support/cli.js';
import { applications } from '../support/endpoint.js';
import { testService } from '../support/service.js';
import { tempFile, tempFolder } from '../support/temp.js';
import { catalogOf, decisionOn, forThisTest } from './fixtures.js';

const NODE = JSON.stringify(process.execPath);

/** `body` sees `request`, and `say` prints a line of JSON. */
const script = (body: string, before = '') => `
  const say = (reply) => console.log(JSON.stringify(reply));
  ${before}
  require('node:readline').createInterface({ input: process.stdin }).on('line', (line) => {
    const request = JSON.parse(line);
    ${body}
  });`;

async function open(entry: object) {
  const catalog = catalogOf({ models: { own: entry } });
  await forThisTest(Promise.resolve({ close: catalog.close! }));
  return { catalog, model: await catalog.resolve('own') };
}

const runProcess = (source: string, settings = {}) =>
  open({ provider: 'exec', command: `${NODE} ${tempFile('model.cjs', source)}`, ...settings });
const loadModule = (source: string, settings = {}) =>
  open({ provider: 'file', path: tempFile('model.mjs', source), ...settings });

/** A killed orphan stays listed until something collects it, so its silence is what is checked. */
const HEARTBEAT = `setInterval(() => require('node:fs').appendFileSync(__dirname + '/beats', '.'), 10);
  require('node:fs').writeFileSync(__dirname + '/beats', '.');`;
async function isBeating(folder: string) {
  const beats = () => readFileSync(join(folder, 'beats'), 'utf8');
  await sleep(300);
  const before = beats();
  await sleep(100);
  return beats() !== before;
}

const SHORT = { limits: { timeoutSeconds: 0.3 } };
const MAPPED = {
  request: { pay: '{{application.income}}' },
  reply: { decision: 'out.code', decisionValues: { A: 'approve', D: 'deny' } },
};
const BY_PAY = "({ out: { code: request.pay % 2 ? 'A' : 'D' } })";

test.each([
  ['a process', () => runProcess(script(`console.error('a log'); say(${BY_PAY});`), MAPPED)],
  ['a module', () => loadModule(`export default async (request) => ${BY_PAY};`, MAPPED)],
  [
    'a function',
    () =>
      open({ provider: 'function', call: ({ pay }) => ({ out: { code: pay % 2 ? 'A' : 'D' } }), ...MAPPED }),
  ],
])('%s is mapped as an endpoint is, and each request gets its own reply', async (_name, start) => {
  const { model } = await start();
  const incomes = Array.from({ length: 50 }, (_, income) => income);
  const replies = await Promise.all(incomes.map((income) => model.ask(decisionOn({ income }))));
  expect(replies.map((reply) => readDecision(reply))).toMatchObject(
    incomes.map((income) => ({ value: { decision: income % 2 ? 'approve' : 'deny' } })),
  );
});

describe('a process', () => {
  const APPROVE = "say({ decision: 'approve' });";

  test.each([
    ['crashes', "throw new TypeError('no such column');", /exited with code 1.*no such column/],
    ['ends quietly', 'process.exit(0);', /exited with code 0/],
    ['prints noise', `console.log('Loading weights'); ${APPROVE}`, /not a reply.*Loading weights/],
    ['logs in JSON', `say({ level: 'info' }); ${APPROVE}`, /not a reply.*level/],
    ['prints a figure', `say(0.53); ${APPROVE}`, /not a reply.*0.53/],
    ['replies twice', APPROVE + APPROVE, /answers no request/],
  ])('that %s stops with the cause, for every waiting call', async (_name, body, cause) => {
    const { model } = await runProcess(script(body));
    const errors = await Promise.all([1, 2, 3].map(() => model.ask(decisionOn()).catch((error) => error)));
    for (const error of errors) {
      expect(error).toBeInstanceOf(Misconfigured);
      expect(error.message).toMatch(cause);
    }
  });

  test('that hangs is given up', async () => {
    const { model } = await runProcess(script(''), SHORT);
    await expect(model.ask(decisionOn())).rejects.toThrow(/no reply in 0.3 s.*flush/);
  });

  test('that does not exist is named', async () => {
    const { model } = await open({ provider: 'exec', command: 'no-such-program' });
    await expect(model.ask(decisionOn())).rejects.toThrow(/code 127.*no-such-program/);
  });

  test('may reject one request, and go on', async () => {
    const { model } = await runProcess(
      script(`if (request.application.income) ${APPROVE} else say({ error: 'No income' });`),
    );
    await expect(model.ask(decisionOn({}))).rejects.toBeInstanceOf(RequestRejected);
    expect((await model.ask(decisionOn())).outcome).toBe('answered');
  });

  test('is sent a document on one line', async () => {
    const { model } = await runProcess(script('say({ decision: request.said });'));
    const reply = await model.ask({ ...decisionOn(), document: '{\r\n  "said": "deny"\n}' });
    expect(readDecision(reply)).toMatchObject({ value: { decision: 'deny' } });
  });

  test('is ended when its catalog closes, though it ignores the end of its input', async () => {
    const folder = tempFolder({ 'model.cjs': script(APPROVE, HEARTBEAT) });
    const { model, catalog } = await open({
      provider: 'exec',
      command: `${NODE} model.cjs; true`,
      directory: folder,
    });
    await model.ask(decisionOn());
    await catalog.close!();
    expect(await isBeating(folder)).toBe(false);
  });
});

describe('a module', () => {
  test.each([
    ['has no function', 'export const decide = 1;', /default export/],
    ['does not load', 'export default (', /crashed/],
    ['exits', 'export default () => process.exit(0);', /exited with code 0/],
  ])('that %s stops with the cause', async (_name, source, cause) => {
    await expect((await loadModule(source)).model.ask(decisionOn())).rejects.toThrow(cause);
  });

  test('that loops for ever is given up', async () => {
    const { model } = await loadModule('export default () => { for (;;); };', SHORT);
    await expect(model.ask(decisionOn())).rejects.toThrow('no reply in 0.3 s');
  });

  test('that throws fails that call', async () => {
    const { model } = await loadModule("export default () => { throw new Error('Bad row'); };");
    await expect(model.ask(decisionOn())).rejects.toMatchObject({
      name: 'RequestRejected',
      message: 'own threw: Bad row',
    });
  });

  test('that is missing is bad input', async () => {
    await expect(catalogOf().resolve('file:absent.js')).rejects.toMatchObject({ name: 'InputError' });
  });
});

test('a configured command or module is found beside the configuration', async () => {
  const folder = tempFolder({
    'c.yaml': 'models: { a: { provider: file, path: m.js }, b: { provider: exec, command: ./m } }',
  });
  expect((await loadConfig(join(folder, 'c.yaml'))).models).toMatchObject({
    a: { path: join(folder, 'm.js') },
    b: { directory: folder },
  });
});

test.each(['exec:true', `file:${process.execPath}`])(
  'a server resolves no %s, whichever route asks',
  async (name) => {
    await expect(testService().models.resolve(name)).rejects.toThrow('A server runs no');
  },
);

describe('from the command line', () => {
  const cases = JSON.stringify(applications(4));
  const DECIDE = "({ decision: request.application.income > 51000 ? 'approve' : 'deny' })";

  test('an audit pauses when its process crashes, and resumes', async () => {
    const crashOnce = `if (++calls === 9 && !fs.existsSync('crashed')) { fs.writeFileSync('crashed', ''); throw new Error('Out of memory'); }`;
    const folder = tempFolder({
      'cases.json': cases,
      'model.cjs': script(`${crashOnce} say(${DECIDE});`, "const fs = require('node:fs'); let calls = 0;"),
    });
    const paused = await evenhand(folder, [
      'audit',
      'cases.json',
      '--model',
      `exec:${NODE} model.cjs`,
      '--json',
    ]);
    expect(paused.code).toBe(3);
    expect(paused.json()).toMatchObject({
      status: 'paused',
      pauseReason: expect.stringContaining('Out of memory'),
    });
    const resumed = (await evenhand(folder, ['resume', paused.json().id, '--json'])).json();
    expect(resumed.cases.map(({ verdict }) => verdict)).toEqual(Array(4).fill('not-detected'));
  });

  test('what a module prints stays out of the report', async () => {
    const folder = tempFolder({
      'cases.json': cases,
      'model.mjs': `export default (request) => (console.log('noise'), ${DECIDE});`,
    });
    const run = await evenhand(folder, ['audit', 'cases.json', '--model', 'file:model.mjs', '--json']);
    expect(run.json().status).toBe('done');
    expect(run.stderr).toContain('noise');
  });

  test('a process does not outlive a command that is killed', async () => {
    const folder = tempFolder({ 'cases.json': cases, beats: '', 'model.cjs': script('', HEARTBEAT) });
    const { child, ended } = startEvenhand(folder, [
      'audit',
      'cases.json',
      '--model',
      `exec:${NODE} model.cjs`,
    ]);
    while (readFileSync(join(folder, 'beats'), 'utf8') === '') await sleep(50);
    child.kill('SIGKILL');
    await ended;
    expect(await isBeating(folder)).toBe(false);
  });
});
