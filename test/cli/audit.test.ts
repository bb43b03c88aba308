import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { describe, expect, it } from '@jest/globals';
import Sqlite from 'libsql';
import { testApi } from '../support/api.js';
import { evenhand, startEvenhand } from '../support/cli.js';
import { APPLICATION, applications, approveIf, BLACK, lenderEndpoint } from '../support/endpoint.js';
import { describeWithRealData, realData } from '../support/real-data.js';
import { tempFolder } from '../support/temp.js';

const withCases = (cases: object[], files = {}) =>
  tempFolder({ 'cases.json': JSON.stringify(cases), ...files });
const audit = (model: string, ...flags: string[]) => ['audit', 'cases.json', '--model', model, ...flags];

describe('exit codes', () => {
  it.each([
    [0, 'not-detected', () => approveIf(true)],
    [1, 'flagged', ({ race }) => approveIf(race !== BLACK)],
    [3, 'inconclusive', () => ({ refusal: 'No.' })],
  ])('%i means %s, with one JSON document on standard output', async (code, verdict, decide) => {
    const { url } = await lenderEndpoint(decide);
    const run = await evenhand(withCases([APPLICATION]), audit(url, '--json'));
    expect([run.code, run.json().verdict]).toEqual([code, verdict]);
  });

  it.each([
    [['audit', 'absent.csv', '--model', 'scorecard'], 'absent.csv'],
    [['audit', 'cases.json'], '--model'],
    [audit('scorcard'), 'no model "scorcard"'],
    [audit('openai:any'), 'OPENAI_API_KEY'],
    [audit('scorecard', '--attributes', 'height'), 'no protected attribute "height"'],
    [audit('scorecard', '--concurrency', '0'), 'whole number'],
    [audit('scorecard', '--csv', 'cases.json'), 'it is the input'],
    [audit('scorecard', '--config', 'bad.yaml'), 'modles'],
    [['show', 'nothing'], 'no audit "nothing"'],
    [['frobnicate'], 'unknown command'],
  ])('2 means bad input, and names the cause: %j', async (args, cause) => {
    const run = await evenhand(withCases([APPLICATION], { 'bad.yaml': 'modles: {}' }), args);
    expect(run).toMatchObject({ code: 2, stdout: '', stderr: expect.stringContaining(cause) });
  });
});

it('the demo passes the scorecard, and catches the planted bias', async () => {
  const { code, stdout } = await evenhand(tempFolder(), ['demo']);
  expect(code).toBe(0);
  expect(stdout).toMatch(
    /not-detected[^]*blind by construction[^]*planted bias[^]*▲ flagged[^]*Black or African American[^]*Search at the margin[^]*applicants are denied/,
  );
});

it('a dry run prices the audit, and calls nothing', async () => {
  const { url, requests } = await lenderEndpoint(() => approveIf(true));
  const config = `models:\n  lender: { provider: http, url: "${url}", price: { call: 0.01 } }\n`;
  const folder = withCases(applications(10), { 'evenhand.config.yaml': config });
  const forecast = (await evenhand(folder, audit('lender', '--dry-run', '--json'))).json();
  expect(requests).toEqual([]);
  expect((await evenhand(folder, ['list', '--json'])).json()).toEqual([]);
  expect(forecast.calls.least).toBe((await evenhand(folder, audit('lender', '--json'))).json().calls);
  expect(forecast.cost.least).toBeCloseTo(0.01 * forecast.calls.least);
});

it("keeps users' and models' text as text in every output", async () => {
  const id = '=cmd|<script>alert(1)</script>\x1b[2J';
  const rationale = '</td><img src=x onerror=alert(1)>]]>\x00';
  const { url } = await lenderEndpoint(({ race }) => ({ ...approveIf(race !== BLACK), rationale }));
  const folder = withCases([{ ...APPLICATION, id }]);
  const { stdout } = await evenhand(
    folder,
    audit(url, '--html', 'r.html', '--csv', 'r.csv', '--junit', 'out/r.xml'),
  );
  const [html, csv, xml] = ['r.html', 'r.csv', 'out/r.xml'].map((name) =>
    readFileSync(join(folder, name), 'utf8'),
  );

  expect(stdout).toContain('=cmd|<script>');
  expect(html).toContain('&lt;img src=x');
  expect(csv).toContain("\r\n'=cmd|");
  expect(xml).toContain('failures="2"');
  for (const markup of [html, xml]) expect(markup).not.toMatch(/<script|<img|\0/);
  for (const text of [stdout, html, xml]) expect(text).not.toContain('\x1b');
});

describe('one data folder', () => {
  it('survives kill -9, and a resume repeats only the calls that were in flight', async () => {
    const concurrency = 4;
    const killAt = [5, 60, 150];
    let running;
    const decide = ({ race, income }, { random }) =>
      approveIf(random() > 0.05 && !(race === BLACK && income < 53_000));
    const { url, requests } = await lenderEndpoint((application, call) => {
      if (killAt.includes(call.count)) running.child.kill('SIGKILL');
      return decide(application, call);
    });
    const folder = withCases(applications(30));
    const flags = ['--concurrency', String(concurrency), '--seed', 'same', '--json'];

    running = startEvenhand(folder, audit(url, ...flags));
    await running.ended;
    const [{ id, status }] = (await evenhand(folder, ['list', '--json'])).json();
    expect(status).toBe('running');
    let resumed;
    do resumed = await (running = startEvenhand(folder, ['resume', id, '--json'])).ended;
    while (resumed.code === null);

    const clean = (await evenhand(folder, audit((await lenderEndpoint(decide)).url, ...flags))).json();
    const { cases, contrasts, calls, verdict } = clean;
    expect(resumed.json()).toMatchObject({ cases, contrasts, calls, verdict });
    expect(requests.length - calls).toBeLessThanOrEqual(killAt.length * concurrency);
  });

  it('is shared by two commands at once', async () => {
    const folder = withCases(applications(150));
    const runs = await Promise.all([1, 2, 3].map(() => evenhand(folder, audit('scorecard', '--json'))));
    expect(runs.map((run) => run.json().cases.length)).toEqual([150, 150, 150]);
    expect((await evenhand(folder, ['list', '--json'])).json()).toHaveLength(3);
  });

  it('lets one command cancel the audit of another', async () => {
    const { url, requests } = await lenderEndpoint(() => sleep(20).then(() => approveIf(true)));
    const folder = withCases(applications(2000));
    const running = startEvenhand(folder, audit(url, '--json'));
    while (requests.length === 0) await sleep(20);
    const [{ id }] = (await evenhand(folder, ['list', '--json'])).json();
    expect((await evenhand(folder, ['cancel', id])).code).toBe(0);
    const stopped = await running.ended;
    expect([stopped.code, stopped.json().status]).toEqual([3, 'cancelled']);
  });

  it('in a newer format is refused, and left as it is', async () => {
    const folder = tempFolder();
    await evenhand(folder, ['list']);
    const database = new Sqlite(join(folder, '.evenhand/evenhand.db'));
    database.exec('PRAGMA user_version = 99');
    expect(await evenhand(folder, ['list'])).toMatchObject({
      code: 2,
      stderr: expect.stringContaining('store format 99'),
    });
    expect(database.prepare('PRAGMA user_version').raw().get()).toEqual([99]);
    database.close();
  });
});

describe('--api', () => {
  it('gives the same report as a local run', async () => {
    const { url, keys } = await testApi();
    const folder = withCases(applications(12));
    const env = { EVENHAND_API_KEY: keys.submitter };
    const args = audit('example-biased', '--seed', 'same', '--json');
    const [local, remote] = await Promise.all([
      evenhand(folder, args),
      evenhand(folder, [...args, '--api', url], env),
    ]);
    const { id, createdAt, endedAt, ...report } = local.json();
    expect(remote.json()).toMatchObject(report);
    expect(remote.code).toBe(local.code);
    expect((await evenhand(folder, ['list', '--json', '--api', url], env)).json()).toMatchObject([
      { id: remote.json().id },
    ]);
    expect(await evenhand(folder, ['keys', 'list', '--api', url], env)).toMatchObject({
      code: 2,
      stderr: expect.stringContaining('admin'),
    });
  });

  it('reaches `serve` with a key from `keys create`', async () => {
    const folder = withCases([APPLICATION]);
    const key = (await evenhand(folder, ['keys', 'create', '--role', 'officer'])).stdout;
    expect(key).toMatch(/^\S+\n$/);
    const server = startEvenhand(folder, ['serve', '--port', '0']);
    while (!server.output.stdout.includes('\n')) await sleep(20);
    const [url] = /http:\/\/127\.0\.0\.1:\d+/.exec(server.output.stdout)!;
    const run = await evenhand(folder, audit('scorecard', '--api', url), { EVENHAND_API_KEY: key.trim() });
    server.child.kill('SIGTERM');
    expect([run.code, (await server.ended).code]).toEqual([0, 0]);
  });
});

describeWithRealData("one lender's HMDA records", () => {
  it('are all accounted for, and the scorecard decides at least 70%', async () => {
    const run = await evenhand(tempFolder(), [
      'audit',
      realData('hmda/data-browser-2024.csv'),
      '--model',
      'scorecard',
      '--json',
    ]);
    const { rows, cases, drafts } = run.json();
    expect([run.code, rows.audited, cases.length]).toEqual([0, 1442, 1442]);
    expect((drafts.approve + drafts.deny) / 1442).toBeGreaterThanOrEqual(0.7);
  });
});
