// The other side of run-apart.ts.
import { once } from 'node:events';
import { pathToFileURL } from 'node:url';
import { messageOf, UserError } from '../../support/errors.js';
import type { Job } from '../ports/runtime.js';
import type { JobReply } from './run-apart.js';

process.once('disconnect', () => process.exit());
// Ctrl-C reaches the whole group, and the server lets work under way end.
process.on('SIGINT', () => undefined);

const [{ input }] = (await once(process, 'message')) as [{ input: unknown }];
const { job } = (await import(pathToFileURL(process.argv[2] ?? '').href)) as { job: Job<unknown, unknown> };
const reply: JobReply<unknown> = await job.run(input).then(
  (result) => ({ result }),
  (error: unknown) => ({ error: messageOf(error), isUserError: error instanceof UserError }),
);
process.send?.(reply);
