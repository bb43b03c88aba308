import { fork } from 'node:child_process';
import { once } from 'node:events';
import { InputError } from '../../support/errors.js';
import { packageFile } from '../../support/package-files.js';
import { Semaphore } from '../../support/semaphore.js';
import type { Job } from '../ports/runtime.js';

export type JobReply<Result> = { result: Result } | { error: string; isUserError: boolean };

/** Each may need hundreds of megabytes. */
const slots = new Semaphore(2);

/** Runs a job in a process of its own, so that it can neither hold up the server nor take it down. */
export const runApart = <Input, Result>({ module }: Job<Input, Result>, input: Input): Promise<Result> =>
  slots.run(async () => {
    const child = fork(
      packageFile('dist/shared/runtime/local/job-process.js'),
      [packageFile('dist', module)],
      {
        serialization: 'advanced',
        stdio: ['ignore', 'ignore', 'ignore', 'ipc'],
      },
    );
    let reply = undefined as JobReply<Result> | undefined;
    child.once('message', (message: JobReply<Result>) => {
      reply = message;
      child.kill('SIGKILL');
    });
    child.send({ input });
    await once(child, 'close');
    if (reply === undefined) {
      const ending = child.signalCode ?? `exit code ${String(child.exitCode)}`;
      throw new Error(`The process that read the file crashed (${ending}), most likely for want of memory.`);
    }
    if ('result' in reply) return reply.result;
    throw reply.isUserError ? new InputError(reply.error) : new Error(reply.error);
  });
