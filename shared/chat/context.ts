import type { Config } from '../config/schema.js';
import type { Engine } from '../engine/engine.js';
import type { ModelCatalog } from '../models/model.js';
import type { Runtime } from '../runtime/ports/runtime.js';
import type { ConversationStore } from './conversation-store.js';

export interface ChatDependencies {
  readonly engine: Engine;
  readonly runtime: Runtime;
  readonly config: Config;
  readonly models: ModelCatalog;
}

/** What the steps of a chat share. */
export interface ChatContext extends ChatDependencies {
  readonly store: ConversationStore;
  /** Models seen to reason with no opening tag. Only the end of such a reply shows what was reasoning. */
  readonly unmarkedReasoners: Set<string>;
}

export const timestamp = ({ runtime }: ChatContext): string => new Date(runtime.clock.now()).toISOString();
