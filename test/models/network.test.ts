import { once } from 'node:events';
import { createServer, type Server } from 'node:http';
import { createServer as createTlsServer } from 'node:https';
import { connect, type AddressInfo } from 'node:net';
import { brotliCompressSync, deflateSync, gzipSync } from 'node:zlib';
import { describe, expect, test } from '@jest/globals';
import { send, sendStreaming } from '../../shared/models/transport.js';
import { collect } from '../../shared/support/iterate.js';
import { privateCertificate } from '../support/certificate.js';
import { evenhand } from '../support/cli.js';
import { APPLICATION } from '../support/endpoint.js';
import { serveOnLoopback } from '../support/loopback.js';
import { tempFolder } from '../support/temp.js';
import { forThisTest } from './fixtures.js';

async function compressing(encoding: string, bytes: Buffer) {
  const { url, requests } = await forThisTest(
    serveOnLoopback((_request, response) =>
      response.writeHead(200, { 'content-encoding': encoding }).end(bytes),
    ),
  );
  return { requests, request: { url, headers: {}, timeoutMs: 5000 } };
}

test.each([
  ['gzip', gzipSync],
  ['deflate', deflateSync],
  ['br', brotliCompressSync],
])('a request names its sender, and a reply in %s is read', async (encoding, compress) => {
  const { request, requests } = await compressing(encoding, compress('approve'));
  expect((await send(request)).body).toBe('approve');
  expect((await collect((await sendStreaming(request)).body)).join('')).toBe('approve');
  expect(requests[0]!.headers['user-agent']).toMatch(/^evenhand\/\d/);
});

test('the limit on a reply holds once it is decompressed', async () => {
  const { request } = await compressing('gzip', gzipSync(Buffer.alloc(5_000_000)));
  await expect(send(request)).rejects.toMatchObject({ code: 'TOO_LARGE' });
});

describe('a model with a private certificate', () => {
  async function portOf(server: Server) {
    await once(server.listen(0, '127.0.0.1'), 'listening');
    await forThisTest(Promise.resolve({ close: async () => void server.close() }));
    return (server.address() as AddressInfo).port;
  }

  async function audit(env: Record<string, string>) {
    const identity = privateCertificate();
    const port = await portOf(
      createTlsServer(identity, (_request, response) => response.end('{"decision":"approve"}')),
    );
    const tunnels: unknown[] = [];
    const proxy = createServer().on('connect', ({ url, headers }, socket) => {
      tunnels.push([url!.replace(/:\d+/, ''), headers['proxy-authorization']]);
      const onward = connect(port, '127.0.0.1', () => socket.write('HTTP/1.1 200 OK\r\n\r\n'));
      for (const end of [socket, onward]) end.on('error', () => undefined);
      socket.pipe(onward).pipe(socket);
    });
    const folder = tempFolder({ 'ca.pem': identity.cert, 'case.json': JSON.stringify([APPLICATION]) });
    const run = await evenhand(
      folder,
      ['audit', 'case.json', '--model', `https://localhost:${port}`, '--json'],
      {
        HTTPS_PROXY: `http://me:pw@127.0.0.1:${await portOf(proxy)}`,
        ...env,
      },
    );
    return { tunnels, report: run.json() };
  }

  test('is reached through HTTPS_PROXY, once its authority is trusted', async () => {
    const { report, tunnels } = await audit({ NODE_EXTRA_CA_CERTS: 'ca.pem' });
    expect(report).toMatchObject({ status: 'done', cases: [{ draft: { decision: 'approve' } }] });
    expect(tunnels[0]).toEqual(['localhost', `Basic ${btoa('me:pw')}`]);
  });

  test('is reached directly under NO_PROXY, and pauses with the remedy when it is not trusted', async () => {
    const { report, tunnels } = await audit({ NO_PROXY: 'localhost' });
    expect(report).toMatchObject({
      status: 'paused',
      pauseReason: expect.stringContaining('NODE_EXTRA_CA_CERTS'),
    });
    expect(tunnels).toEqual([]);
  });
});
