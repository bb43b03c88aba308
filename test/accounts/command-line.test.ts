import { expect, it } from '@jest/globals';
import { join } from 'node:path';
import { testApi } from '../support/api.js';
import { evenhand } from '../support/cli.js';
import { tempFolder } from '../support/temp.js';

it('invites the first admin to a running server, and can disable them', async () => {
  const folder = tempFolder();
  const { call, url } = await testApi({}, { home: join(folder, '.evenhand') });
  const users = (...args: string[]) => evenhand(folder, ['users', ...args]);
  const { stdout } = await users(
    'invite',
    'Admin@bank.example',
    '--name',
    'First',
    '--role',
    'admin',
    '--console',
    url,
  );
  const link = new URL(stdout);
  expect(link.origin + link.pathname).toBe(`${url}/join`);
  const body = { token: link.hash.slice(1), password: 'a long enough phrase' };
  const { token } = (await call(undefined, 'POST', '/auth/acceptances', body)).json;
  expect((await call(token, 'GET', '/v1/users')).status).toBe(200);

  expect((await users('disable', 'admin@bank.example', '--json')).json().status).toBe('disabled');
  expect((await call(token, 'GET', '/v1/users')).status).toBe(401);
  expect(await users('reset', 'nobody@bank.example')).toMatchObject({
    code: 2,
    stderr: expect.stringContaining('has no account'),
  });
});
