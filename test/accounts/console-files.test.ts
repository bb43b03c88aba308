import { expect, it } from '@jest/globals';
import { join } from 'node:path';
import { consoleFile } from '../../shared/api/console-files.js';
import { tempFolder } from '../support/temp.js';

const root = tempFolder({
  'console/index.html': 'page',
  'console/assets/a-1.js': 'code',
  'outside.txt': 'private',
});
const get = (path: string, accept = 'text/html', folder = 'console') =>
  consoleFile(join(root, folder), new Request(`http://localhost${path}`, { headers: { accept } }));

it("gives the page for any screen's address, under a policy with no inline code", async () => {
  const page = (await get('/audits/1/cases/2'))!;
  expect(await page.text()).toBe('page');
  expect(page.headers.get('content-security-policy')).toMatch(/^default-src 'none'; script-src 'self';/);
  expect(page.headers.get('content-security-policy')).not.toContain('unsafe');
  expect((await get('/assets/a-1.js'))!.headers.get('content-type')).toMatch(/^text\/javascript/);
});

it.each(['/v1/nothing', '/assets/gone.js', '/assets/..%2f..%2foutside.txt'])(
  'leaves %s to be a 404',
  async (path) => {
    expect(await get(path)).toBeUndefined();
  },
);

it('says when the console has not been built', async () => {
  await expect(get('/', '*/*', 'missing')).rejects.toThrow('npm run build');
});
