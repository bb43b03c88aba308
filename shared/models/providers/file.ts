import { existsSync } from 'node:fs';
import { resolve as resolvePath } from 'node:path';
import { pathToFileURL } from 'node:url';
import { Worker } from 'node:worker_threads';
import type { EntryOf } from '../../config/models.js';
import { InputError, messageOf } from '../../support/errors.js';
import { Misconfigured, RequestRejected, type ModelFault } from '../faults.js';
import { overChannel } from './endpoint.js';
import { brief } from './http-faults.js';
import { unlessStopped, withinSeconds } from './patience.js';
import type { Provider } from './provider.js';

/** What the module prints goes to standard error, as standard output may be carrying a report. */
const HOST = `import('node:worker_threads').then(async ({ parentPort, workerData }) => {
  process.stdout.write = process.stderr.write.bind(process.stderr);
  const { default: decide } = await import(workerData);
  if (typeof decide !== 'function') throw new Error('its default export must be a function');
  parentPort.on('message', async ({ id, body }) => {
    try {
      parentPort.postMessage({ id, reply: JSON.stringify(await decide(JSON.parse(body))) ?? '' });
    } catch (error) {
      parentPort.postMessage({ id, thrown: String(error?.message ?? error) });
    }
  });
});`;

type Outcome = { readonly id: number } & ({ readonly reply: string } | { readonly thrown: string });

/** A module in a thread of its own, where it cannot block Evenhand or choose its exit code. */
class Thread {
  fault: ModelFault | undefined;
  private readonly worker: Worker;
  private readonly waiting = new Map<number, (outcome: string | ModelFault) => void>();
  private calls = 0;

  constructor(name: string, path: string) {
    this.worker = new Worker(HOST, { eval: true, workerData: pathToFileURL(path).href })
      .on('message', (outcome: Outcome) => {
        this.waiting.get(outcome.id)?.(
          'reply' in outcome ? outcome.reply : new RequestRejected(`${name} threw: ${brief(outcome.thrown)}`),
        );
        this.waiting.delete(outcome.id);
      })
      .on('error', (error) => this.fail(`${name} crashed: ${brief(messageOf(error))}`))
      .on('exit', (code) => this.fail(`${name} exited with code ${code} before it replied.`));
    this.worker.unref();
  }

  async ask(body: string): Promise<string> {
    const id = this.calls++;
    this.worker.postMessage({ id, body });
    const outcome = await new Promise<string | ModelFault>((settle) => this.waiting.set(id, settle));
    if (typeof outcome === 'string') return outcome;
    throw outcome;
  }

  fail(message: string): ModelFault {
    this.fault ??= new Misconfigured(message);
    for (const settle of this.waiting.values()) settle(this.fault);
    void this.close();
    return this.fault;
  }

  async close(): Promise<void> {
    await this.worker.terminate();
  }
}

/** A JavaScript module whose default export takes a request and returns its reply. */
export const file: Provider<EntryOf<'file'>> = {
  namedBy: 'path',
  runsCode: true,
  connect(name, entry) {
    const path = resolvePath(entry.path);
    if (!existsSync(path)) throw new InputError(`The model ${name} needs ${path}, which does not exist.`);
    const seconds = entry.limits.timeoutSeconds;
    let latest: Thread | undefined;

    return Promise.resolve(
      overChannel(name, entry, {
        exchange(body, { signal }) {
          const thread = latest && !latest.fault ? latest : (latest = new Thread(name, path));
          const giveUp = (): ModelFault => thread.fail(`${name} gave no reply in ${seconds} s.`);
          return unlessStopped(name, withinSeconds(seconds, thread.ask(body), giveUp), signal);
        },
        close: async () => latest?.close(),
      }),
    );
  },
};
