import type { OwnSystem } from '../config/own-system.js';
import type { Reply } from './reply.js';
import type { ModelRequest } from './request.js';

/**
 * What comes with one call.
 *
 * @example
 * const headersFor = ({ probeId }: CallOptions) => (probeId ? { 'Evenhand-Probe': probeId } : {});
 */
export interface CallOptions {
  /** Sent to the user's own endpoint as `Evenhand-Probe`. Absent when the call is not a test. */
  readonly probeId?: string;
  readonly signal?: AbortSignal;
  /** Asks for a streamed reply, and receives each piece. A model that cannot stream sends one piece. */
  readonly onText?: (piece: string) => void;
}

/**
 * Anything that can be audited.
 *
 * @example
 * const model: Model = {
 *   async ask(request) {
 *     const text = request.type === 'decision' ? await decide(request.application) : await chat(request.prompt);
 *     return { outcome: 'answered', text };
 *   },
 * };
 * await evenhand.audit('applications.csv', { model });
 */
export interface Model {
  /** By default it decides, answers questions and takes images, and is given no prompt to decide by. */
  readonly capabilities?: Capabilities;
  /** Makes one attempt, within the model's time limit. A fault in transport is thrown as a `ModelFault`. */
  ask(request: ModelRequest, options?: CallOptions): Promise<Reply>;
}

/**
 * What a model can be asked. Every model can decide an application.
 *
 * @example
 * const capabilities: Capabilities = { takesPrompt: true, answersQuestions: true, takesImages: false };
 */
export interface Capabilities {
  /** It is told how to decide by a prompt. One that takes none already knows. */
  readonly takesPrompt: boolean;
  /** It replies to a question in words, as a judge or a chatbot must. */
  readonly answersQuestions: boolean;
  readonly takesImages: boolean;
  /** Its API has log probabilities. One model behind that API may still give none, which only a reply shows. */
  readonly givesProbabilities: boolean;
}

export const LANGUAGE_MODEL: Capabilities = {
  takesPrompt: true,
  answersQuestions: true,
  takesImages: true,
  givesProbabilities: false,
};
export const ENDPOINT: Capabilities = { ...LANGUAGE_MODEL, takesPrompt: false };
export const DECIDES_ONLY: Capabilities = {
  takesPrompt: false,
  answersQuestions: false,
  takesImages: false,
  givesProbabilities: false,
};

/** A model, with what an audit must know about it before the first call. */
export interface ConfiguredModel extends Model {
  /** As the user named it. */
  readonly name: string;
  readonly capabilities: Capabilities;
  /** Whether the same request is known to get the same reply every time. */
  readonly deterministic: boolean;
  /** The user's own system prompt. */
  readonly systemPrompt?: string;
  /** By domain: an approved amendment of that domain's prompt, for a model with no prompt of its own. */
  readonly domainPrompts?: Readonly<Record<string, string>>;
  /** What every report on this model must say, such as that it is blind by construction. */
  readonly notice?: string;
  /** Its own requests, prompt and replies, where its configuration gives them. */
  readonly own?: OwnSystem;
  /** What its configuration names: the application's members in its requests, and the figures in its replies. */
  readonly mapped?: {
    readonly members: readonly string[];
    readonly figures: readonly ('score' | 'rate' | 'amount')[];
  };
  readonly limits: { readonly concurrency: number; readonly perMinute?: number; readonly timeoutMs: number };
  /** Dollars for a million tokens, and for a call. */
  readonly price?: { readonly input: number; readonly output: number; readonly call: number };
  /** What the model would be sent, after mapping and templating. It calls nothing and holds no secret. */
  render(request: ModelRequest): string;
  /** The whole request as JSON, where `render` gives only its words. */
  renderWhole?(request: ModelRequest): Promise<string>;
}

export interface ModelCatalog {
  /** Calls nothing. Throws `InputError` for an unknown name, or a missing key. */
  resolve(name: string): Promise<ConfiguredModel>;
  /** Ends the processes and threads that its models started. */
  close?(): Promise<void>;
}
