import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { getMimeType } from 'hono/utils/mime';
import { UnavailableError } from '../support/errors.js';
import { CONSOLE_POLICY } from './console-policy.js';

/** One folder deep, and never hidden, so that no path leads out of the console's folder. */
const ASSET = /^\/assets\/\w[\w.-]*$/;
const API_PATH = /^\/(v1|auth|uploads|assets)\//;

/** Answers a request that no route took, if it is for the built console in `folder`. */
export async function consoleFile(folder: string, request: Request): Promise<Response | undefined> {
  if (request.method !== 'GET' && request.method !== 'HEAD') return undefined;
  const { pathname } = new URL(request.url);
  // An asset's name holds a hash of its content.
  if (ASSET.test(pathname)) return file(join(folder, pathname), 'public, max-age=31536000, immutable');

  const wantsPage = pathname === '/' || request.headers.get('accept')?.includes('text/html');
  if (!wantsPage || API_PATH.test(pathname)) return undefined;
  const page = await file(join(folder, 'index.html'), 'no-cache');
  if (!page) throw new UnavailableError('The console has not been built. Run "npm run build".');
  return page;
}

async function file(path: string, caching: string): Promise<Response | undefined> {
  const content = await readFile(path).catch(() => undefined);
  const headers = {
    'content-type': getMimeType(path) ?? 'application/octet-stream',
    'content-security-policy': CONSOLE_POLICY,
    'cache-control': caching,
  };
  return content && new Response(content, { headers });
}
