import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout } from 'node:timers/promises';
import { afterEach, expect, it } from '@jest/globals';
import { evenhand, startEvenhand } from '../support/cli.js';
import { serveOnLoopback } from '../support/loopback.js';
import { tempFolder } from '../support/temp.js';

const RECORDS = 'activity_year,lei\n2024,A\n2024,B\n';
const FETCH = ['hmda', 'fetch', '--state', 'de', '--year', '2024'];

let server: Awaited<ReturnType<typeof serveOnLoopback>>;
afterEach(() => server.close());

async function setUp(handle: Parameters<typeof serveOnLoopback>[0]) {
  server = await serveOnLoopback(handle);
  return { folder: tempFolder(), env: { EVENHAND_HMDA_URL: server.url } };
}

it('follows the redirect to a cached file', async () => {
  const { folder, env } = await setUp(({ url }, response) =>
    url === '/cached.csv'
      ? response.end(RECORDS)
      : response.writeHead(301, { location: '/cached.csv' }).end(),
  );
  const { code, json } = await evenhand(folder, [...FETCH, '--json'], env);
  expect([code, json()]).toEqual([0, { path: 'hmda-2024-DE.csv', rows: 2, bytes: RECORDS.length }]);
  expect(server.requests[0].url).toBe('/view/csv?years=2024&states=DE');
  expect(readFileSync(join(folder, 'hmda-2024-DE.csv'), 'utf8')).toBe(RECORDS);
});

it("brings a lender's market: its metropolitan areas, and its counties outside them", async () => {
  const [lei, header] = ['A'.repeat(20), 'activity_year,lei,derived_msa-md,county_code\n'];
  const answers = {
    [`leis=${lei}`]: `2024,${lei},48864,10003\n2024,${lei},99999,10005\n2024,${lei},0,NA\n`,
    'msamds=48864': `2024,${lei},48864,10003\n2024,B,48864,24015`,
    'counties=10005': `2024,${lei},99999,10005\n`,
  };
  const { folder, env } = await setUp(({ url }, response) =>
    response.end(header + answers[url!.split('&')[1]]),
  );
  const flags = ['--year', '2024', '--lei', lei, '--market', '--out', 'market.csv'];
  const { code, stdout, stderr } = await evenhand(folder, ['hmda', 'fetch', ...flags], env);
  expect([code, stdout, stderr]).toEqual([
    0,
    expect.stringContaining(`3 records. Next: evenhand outcomes market.csv --lender ${lei}`),
    expect.stringContaining('naming no area: 1 record'),
  ]);
  expect(readFileSync(join(folder, 'market.csv'), 'utf8')).toBe(
    `${header}${answers['msamds=48864']}\n${answers['counties=10005']}`,
  );
});

it.each<[string, number, Parameters<typeof serveOnLoopback>[0]]>([
  [
    'answered 400: no such year',
    2,
    (_, response) => response.writeHead(400).end('{"message": "no such year"}'),
  ],
  ['answered 503: later', 3, (_, response) => response.writeHead(503).end('later')],
  ['sent no HMDA records', 3, (_, response) => response.end('<html>Sign in</html>')],
  ['has no records of 2024', 2, (_, response) => response.end('activity_year,lei\n')],
  ['cut short', 3, (_, response) => void response.write(RECORDS, () => response.destroy())],
])('leaves no file when it says "%s"', async (message, exitCode, handle) => {
  const { folder, env } = await setUp(handle);
  const { code, stderr } = await evenhand(folder, FETCH, env);
  expect([code, stderr, readdirSync(folder)]).toEqual([exitCode, expect.stringContaining(message), []]);
});

it('leaves no file when it is interrupted', async () => {
  const { folder, env } = await setUp((_, response) => void response.write(RECORDS));
  const { child, ended } = startEvenhand(folder, FETCH, env);
  while (server.requests.length === 0) await setTimeout(20);
  child.kill('SIGINT');
  expect([(await ended).code, readdirSync(folder)]).toEqual([3, []]);
});

it('refuses a query with no place or lender before sending it', async () => {
  const { folder, env } = await setUp(() => ({}));
  const { code } = await evenhand(folder, ['hmda', 'fetch', '--year', '2024'], env);
  expect([code, server.requests]).toEqual([2, []]);
});
