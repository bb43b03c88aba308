import type { Secrets } from '../../runtime/ports/runtime.js';
import type { CallOptions, Model } from '../model.js';
import type { Prompt } from '../prompt.js';

export type Environment = Readonly<Record<string, string | undefined>>;

export interface Surroundings {
  readonly secrets: Secrets;
  readonly env: Environment;
}

export interface Closable {
  /** Ends any process or thread that was started for it. */
  close?(): Promise<void>;
}

/** One way to reach a model. It loads its SDK at the first call, as most commands need none. */
export interface Provider<Entry> {
  /** The setting that the name `<provider>:<text>` fills. Without one, a model needs an entry. */
  readonly namedBy?: string;
  /** It runs code on this machine, so it cannot be deployed, and no caller of a server may name it. */
  readonly runsCode?: boolean;
  /** Its API has log probabilities. */
  readonly givesProbabilities?: boolean;
  /** Calls nothing. Throws `InputError` when a secret or a setting is missing. */
  connect(name: string, entry: Entry, surroundings: Surroundings): Promise<Model & Closable>;
  /** For a language model: all that its API would be sent, to show before any call. */
  wholeRequest?(entry: Entry, prompt: Prompt): Promise<unknown>;
}

/** Moves a request's bytes to the user's own system, and brings back the reply's. */
export interface Channel extends Closable {
  exchange(body: string, options: CallOptions): Promise<string>;
}
