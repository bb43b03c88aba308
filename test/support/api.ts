import { afterEach } from '@jest/globals';
import { startServer } from '../../shared/api/node-server.js';
import { roleSchema, type Role } from '../../shared/config/api.js';
import { testService } from './service.js';

const open: { close(): Promise<void> }[] = [];

afterEach(async () => {
  for (const server of open.splice(0)) await server.close();
});

/** The real server on loopback, with a key for each role. It is closed when the test ends. */
export async function testApi(...args: Parameters<typeof testService>) {
  const service = testService(...args);
  const server = await startServer(service, { host: '127.0.0.1', port: 0 });
  open.push(server);

  const newKey = async (role: Role, name?: string) =>
    (await service.accounts.keys.create({ role, name }, { id: 'test', name: 'test', role: 'admin' })).key;
  const keys = {} as Record<Role, string>;
  for (const role of roleSchema.options) keys[role] = await newKey(role);

  /** `as` is a role, or a token. A body that is not a string is sent as JSON. */
  async function call(as: string | undefined, method: string, path: string, body?: unknown, headers = {}) {
    const response = await fetch(server.url + path, {
      method,
      headers: {
        ...(as && { authorization: `Bearer ${keys[as] ?? as}` }),
        'content-type': 'application/json',
        ...headers,
      },
      body: typeof body === 'string' ? body : JSON.stringify(body),
    });
    const text = await response.text();
    const json: any = response.headers.get('content-type')?.includes('json') ? JSON.parse(text) : undefined;
    return { status: response.status, headers: response.headers, text, json };
  }
  return { service, url: server.url, keys, newKey, call };
}
