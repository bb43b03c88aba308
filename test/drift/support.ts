import { afterEach } from '@jest/globals';
import type { ConfigDefinition } from '../../shared/config/schema.js';
import { monitorRequestSchema } from '../../shared/drift/monitors/request.js';
import { systemClock } from '../../shared/runtime/ports/system-clock.js';
import type { LocalServiceOptions } from '../../shared/service/local-service.js';
import { testService } from '../support/service.js';
import { PANEL, SECRETS, serveUnderwriter } from './underwriter.js';

export const PERSON = { by: 'Pat', account: 'test', reason: 'A test' };
export const HOUR = 3_600_000;

const open: { close(): Promise<void> }[] = [];

afterEach(async () => {
  for (const server of open.splice(0)) await server.close();
});

export async function underwriter() {
  const server = await serveUnderwriter();
  open.push(server);
  return server;
}

/** A service whose clock the test can move, and which has no tick of its own. */
export function driftService(config: ConfigDefinition, options: Partial<LocalServiceOptions> = {}) {
  const time = { ahead: 0 };
  const clock = { ...systemClock, now: () => Date.now() + time.ahead };
  const service = testService(config, { env: SECRETS, clock, ...options });
  const { monitors } = service.drift;
  const idle = () => service.runtime.queue.idle();
  return Object.assign(service, {
    time,
    idle,
    notices: () =>
      service.logged.map(({ message }: any) => message).filter((message) => message.startsWith('Monitor')),
    /** Adds the monitor `m`. With `input` null, it watches live audits. */
    add: (request: object, input: any = { type: 'rows', rows: PANEL }) =>
      monitors.add(
        monitorRequestSchema.parse({ name: 'm', seed: 'test', ...request }),
        input ?? undefined,
        PERSON,
      ),
    run: () =>
      monitors
        .run('m')
        .then(idle)
        .then(() => monitors.view('m')),
    runs: async () => (await monitors.store.runs(await monitors.store.get('m')).page({ limit: 100 })).items,
    async later(milliseconds: number) {
      time.ahead += milliseconds;
      await Promise.all([service.tick(), service.tick()]);
      await idle();
      return monitors.view('m');
    },
  });
}
