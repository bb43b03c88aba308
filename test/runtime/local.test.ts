import { afterAll } from '@jest/globals';
import { openLocalRuntime } from '../../shared/runtime/local/local-runtime.js';
import type { Message } from '../../shared/runtime/ports/queue.js';
import { tempFolder } from '../support/temp.js';
import { describeRuntimeContract } from './contract.js';

const handled: Message[] = [];
const logged: string[] = [];
const write = (message: string) => void logged.push(message);

const runtime = openLocalRuntime({
  home: tempFolder(),
  env: { CONTRACT_SECRET: 'kept' },
  log: { info: write, error: write },
});
runtime.queue.consume({
  handle: async (message) => void handled.push(message),
  abandon: async () => undefined,
});

afterAll(() => runtime.close());

describeRuntimeContract(() => ({
  runtime,
  delivered: () => runtime.queue.idle().then(() => handled.splice(0)),
  notified: async () => logged,
}));
