import { beforeAll, expect, test } from '@jest/globals';
import { deploy, type Deployment } from './harness/deployment.js';

let aws: Deployment;
beforeAll(async () => void (aws = await deploy({ config: { api: { signIn: { guests: true } } } })));

test('doctor --api passes on a new deployment', async () => {
  const { code, json } = await aws.cli(['doctor', '--json']);
  expect(json()).toMatchObject(
    ['access', 'audit', 'upload', 'image batch', 'export'].map((subject) => ({ subject, ok: true })),
  );
  expect(code).toBe(0);
});

test('each caller has a limit of their own', async () => {
  const ask = async (source: string) =>
    (await aws.fetch('POST', '/auth/guests', undefined, { 'x-test-source': source })).status;
  for (const status of [201, 201, 201, 429]) expect(await ask('203.0.113.7')).toBe(status);
  expect(await ask('192.0.2.5')).toBe(201);
});

test('a change to a key is signed', async () => {
  const { id } = await aws.call('POST', '/v1/keys', { role: 'officer', name: 'Branch' });
  await aws.call('DELETE', `/v1/keys/${id}`);
  const { items } = await aws.call('GET', '/v1/changes');
  expect(items.map(({ type }) => type)).toEqual(['key-revoked', 'key-created']);
});
