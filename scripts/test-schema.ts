import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdtemp, rm, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { z } from 'zod';
import { Connection } from '../shared/client/connection.js';
import { collect } from '../shared/support/iterate.js';
import { STAND_IN, startTarget, type LoggedRequest, type Target } from './test-schema-server.js';

const CHECKS = ['not_a_server_error', 'content_type_conformance', 'response_schema_conformance'];

/** The collections whose members are named in paths, and by which field. */
const COLLECTIONS = {
  audits: 'id',
  conversations: 'id',
  comparisons: 'id',
  monitors: 'name',
  proposals: 'id',
  tasks: 'id',
  users: 'id',
};

/** What test-schema-hooks.py puts into requests. */
async function knownNames({ url, key }: Target): Promise<object> {
  const api = new Connection({ url, key });
  await api.send('POST', '/v1/conversations', { body: {} });
  const members: Record<string, unknown[]> = {};
  for (const [name, field] of Object.entries(COLLECTIONS)) {
    const items = await collect(api.items(`/v1/${name}`, z.looseObject({})));
    members[`/v1/${name}/`] = items.map((item) => item[field]);
  }
  return { members, models: [STAND_IN, 'scorecard', 'example-biased'] };
}

async function runSchemathesis(target: Target, folder: string): Promise<boolean> {
  await writeFile(join(folder, 'known.json'), JSON.stringify(await knownNames(target)));
  const args = [
    ...['run', `${target.url}/openapi.json`, '--header', `Authorization: Bearer ${target.key}`],
    ...['--checks', CHECKS.join(), '--phases', 'coverage,fuzzing', '--seed', '1', '--max-examples', '20'],
    // A wait for an audit may take 20 seconds.
    ...['--request-timeout', '60', '--max-redirects', '0', '--no-shrink', '--continue-on-failure'],
    ...['--suppress-health-check', 'all', '--warnings', 'off', ...process.argv.slice(2)],
  ];
  const env = {
    PATH: process.env.PATH,
    SCHEMATHESIS_HOOKS: resolve('scripts/test-schema-hooks.py'),
    PYTHONPYCACHEPREFIX: resolve('.cache/pycache'),
  };
  const child = spawn('schemathesis', args, { cwd: folder, env, stdio: 'inherit' });
  await once(child, 'close');
  return child.exitCode === 0;
}

function summarize(requests: readonly LoggedRequest[]): void {
  const operationsIn = (some: readonly LoggedRequest[]): Set<string> =>
    new Set(some.map(({ operation }) => operation).filter((name) => name !== 'none'));
  const succeeded = operationsIn(requests.filter(({ status }) => status < 400));
  const refused = [...operationsIn(requests)].filter((name) => !succeeded.has(name));
  console.log(`${requests.length} requests. ${succeeded.size} operations succeeded at least once.`);
  console.log(`${refused.length} were only ever refused: ${refused.join(', ')}`);
  const failures = requests.filter(({ status }) => status >= 500);
  for (const { operation, status, error, frames } of new Map(
    failures.map((one) => [one.frames, one]),
  ).values())
    console.error(operation, status, error, '\n', frames);
  if (failures.length > 0) process.exitCode = 1;
}

const folder = await mkdtemp(join(tmpdir(), 'evenhand-schema-'));
try {
  const target = await startTarget(folder);
  try {
    if (!(await runSchemathesis(target, folder))) process.exitCode = 1;
  } finally {
    summarize(await target.stop());
  }
} finally {
  await rm(folder, { recursive: true, force: true });
}
