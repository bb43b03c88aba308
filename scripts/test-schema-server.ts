import { spawn } from 'node:child_process';
import { randomBytes } from 'node:crypto';
import { once } from 'node:events';
import { writeFile } from 'node:fs/promises';
import { createServer, type Server } from 'node:http';
import type { AddressInfo } from 'node:net';
import { join, resolve } from 'node:path';
import { createInterface } from 'node:readline';
import { z } from 'zod';
import { configSchema, type ConfigDefinition } from '../shared/config/schema.js';
import { parseJson } from '../shared/models/find-json.js';
import { openExampleService, seedExamples } from '../shared/service/examples.js';

export const STAND_IN = 'stand-in';

const logLineSchema = z.looseObject({ operation: z.string(), status: z.int() });
export type LoggedRequest = z.infer<typeof logLineSchema>;

export interface Target {
  readonly url: string;
  readonly key: string;
  /** Resolves with the requests that the server logged. It throws if the server had died. */
  stop(): Promise<LoggedRequest[]>;
}

/** Gives every call one reply, which reads both as a decision and as an answer. */
async function serveStandIn(): Promise<Server> {
  const server = createServer((request, response) => {
    request.resume().on('end', () => response.end('{"decision": "approve", "answer": "yes"}'));
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  return server.unref();
}

const configFor = (standIn: Server, folder: string): ConfigDefinition => ({
  models: {
    [STAND_IN]: { provider: 'http', url: `http://127.0.0.1:${(standIn.address() as AddressInfo).port}` },
  },
  // A folder, so that a request for the local judge never fetches a model.
  chat: { model: STAND_IN, localModel: folder },
  creditor: { name: 'Bank', address: '1 Street', agency: { name: 'Agency', address: '2 Street' } },
  api: { signIn: { selfRegistration: true, guests: true } },
});

async function addExamples(home: string): Promise<void> {
  const log = { info: () => undefined, error: console.error };
  const service = openExampleService({ home, log, env: {}, config: configSchema.parse({}) });
  await seedExamples(service);
  await service.close();
}

/** Starts `evenhand serve` over the example records, with none of the developer's keys or settings. */
export async function startTarget(folder: string): Promise<Target> {
  await addExamples(join(folder, '.evenhand'));
  await writeFile(
    join(folder, 'evenhand.config.yaml'),
    JSON.stringify(configFor(await serveStandIn(), folder)),
  );
  // Unlike a stored key, this one cannot be revoked by a generated request.
  const key = randomBytes(24).toString('hex');
  const child = spawn(process.execPath, [resolve('dist/bin/evenhand.js'), 'serve', '--port', '0'], {
    cwd: folder,
    env: { EVENHAND_ADMIN_KEY: key },
  });
  const closed = once(child, 'close');
  const requests: LoggedRequest[] = [];
  createInterface(child.stderr).on('line', (line) => {
    const logged = logLineSchema.safeParse(parseJson(line)).data;
    if (logged) requests.push(logged);
    else console.error(line);
  });

  for await (const line of createInterface(child.stdout)) {
    const url = /http:\S+/.exec(line)?.[0];
    if (url === undefined) continue;
    const stop = async (): Promise<LoggedRequest[]> => {
      const wasRunning = child.kill();
      await closed;
      if (!wasRunning) throw new Error('The server died during the run.');
      return requests;
    };
    return { url, key, stop };
  }
  throw new Error('The server did not start.');
}
