import type { CallOptions } from '../model.js';
import type { Prompt } from '../prompt.js';
import type { Reply } from '../reply.js';

/** One call through a maker's SDK. */
export type Completer = (prompt: Prompt, options: CallOptions) => Promise<Reply>;
