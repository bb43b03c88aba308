import type { Desk } from './desk.js';
import { localDesk } from './local-desk.js';
import { openLocalService } from './local.js';
import type { RunFlags } from './options.js';

export async function withDesk<T>(flags: RunFlags, use: (desk: Desk) => Promise<T>): Promise<T> {
  const desk = localDesk(await openLocalService(flags));
  try {
    return await use(desk);
  } finally {
    await desk.close();
  }
}
