import { EvenhandClient } from '../shared/client/client.js';
import { InputError } from '../shared/support/errors.js';
import type { Desk } from './desk.js';
import { localDesk } from './local-desk.js';
import { localUser, openLocalService, setting } from './local.js';
import type { CommonFlags, RunFlags } from './options.js';
import { remoteDesk } from './remote-desk.js';

function remoteClient(url: string): EvenhandClient {
  if (!/^https?:\/\//.test(url) || !URL.canParse(url))
    throw new InputError('--api takes an http:// or https:// address.');
  const key = setting('EVENHAND_API_KEY')?.trim();
  if (key === undefined || !/^[!-~]+$/.test(key))
    throw new InputError('With --api, put the key in EVENHAND_API_KEY.');
  return new EvenhandClient({ url, key });
}

/** For commands that run audits. Locally they skip the API, and so can read files in place and call any model. */
export async function withDesk<T>(flags: RunFlags, use: (desk: Desk) => Promise<T>): Promise<T> {
  const desk =
    flags.api === undefined ? localDesk(await openLocalService(flags)) : remoteDesk(remoteClient(flags.api));
  try {
    return await use(desk);
  } finally {
    await desk.close();
  }
}

/** For all other commands. Locally the routes run in this process, so each command is written once. */
export async function withApi<T>(
  flags: CommonFlags & { readonly serves?: boolean },
  use: (client: EvenhandClient) => Promise<T>,
): Promise<T> {
  if (flags.api !== undefined) return use(remoteClient(flags.api));
  const { createApp } = await import('../shared/api/app.js');
  const service = await openLocalService(flags);
  try {
    const app = createApp(service, { trusted: { id: localUser(), name: localUser(), role: 'admin' } });
    const result = await use(new EvenhandClient({ url: 'http://localhost', key: 'local', fetch: app.fetch }));
    await service.runtime.queue.idle();
    return result;
  } finally {
    await service.close();
  }
}
