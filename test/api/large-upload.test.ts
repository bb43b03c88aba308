import { truncateSync } from 'node:fs';
import { expect, it } from '@jest/globals';
import { EvenhandClient } from '../../shared/client/client.js';
import { tempFile } from '../support/temp.js';

it('declares all of a file of over 4 GiB', async () => {
  const path = tempFile('national.csv', '');
  truncateSync(path, 5e9);
  const declared: number[] = [];
  async function fetch(request: Request) {
    if (request.method === 'PUT') await request.body!.cancel();
    declared.push(
      request.method === 'PUT'
        ? Number(request.headers.get('content-length'))
        : ((await request.json()) as any).bytes,
    );
    return Response.json({ id: 'a', url: 'http://127.0.0.1/uploads/a' });
  }
  await new EvenhandClient({ url: 'http://127.0.0.1', key: 'test', fetch }).uploadFile('national.csv', path);
  expect(declared).toEqual([5e9, 5e9]);
});
