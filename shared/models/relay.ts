import type { JsonObject } from './find-json.js';
import type { CallOptions } from './model.js';

/** A client's own request in OpenAI's protocol, which is sent in place of the prompt. */
export interface Relay {
  readonly body: JsonObject;
  /** Receives the completion, or each chunk of a streamed one, as the provider sent it. */
  readonly onPiece: (piece: unknown) => void;
}

export interface RelayOptions extends CallOptions {
  readonly relay?: Relay;
}
