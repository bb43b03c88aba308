import type { ModelsSection } from '../config/models.js';
import { directEntry } from './direct-names.js';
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

const SPEAK_OPENAI = ['openai', 'azure', 'ollama'];

/** Whether this model heeds a `relay`. */
export const takesRelay = (name: string, models: ModelsSection): boolean =>
  SPEAK_OPENAI.includes((Object.hasOwn(models, name) ? models[name] : directEntry(name))?.provider ?? '');
