import type { Prompt } from '../prompt.js';
import type { RelayOptions } from '../relay.js';
import type { Reply } from '../reply.js';

/** One call through a maker's SDK. */
export type Completer = (prompt: Prompt, options: RelayOptions) => Promise<Reply>;
