import { existsSync } from 'node:fs';
import { createRequire } from 'node:module';
import { resolve } from 'node:path';
import { codeOf, InputError, messageOf } from '../../support/errors.js';

const LIBRARY = '@huggingface/transformers';
const LIBRARY_VERSION = '4.3.2';

export type Precision = 'fp32' | 'q8';
export type Pooling = 'mean' | 'mean+max';
export type Encoder = (sentence: string, pooling: Pooling) => Promise<number[]>;

/** The little of transformers.js that is used. Its own types are not installed by default. */
interface Transformers {
  pipeline(
    task: 'feature-extraction',
    model: string,
    options: { dtype: Precision; local_files_only: boolean },
  ): Promise<(text: string) => Promise<{ tolist(): number[][][] }>>;
}

/** `require` keeps bundlers from following the library, and honors NODE_PATH, so it can be installed apart. */
function loadLibrary(): Transformers {
  process.env.ORT_DISABLE_TELEMETRY ??= '1';
  try {
    return createRequire(import.meta.url)(LIBRARY) as Transformers;
  } catch (error) {
    if (codeOf(error) !== 'MODULE_NOT_FOUND') throw error;
    throw new InputError(
      `The local judge needs transformers.js, which is optional. Install it beside Evenhand with: npm install --ignore-scripts ${LIBRARY}@${LIBRARY_VERSION}`,
    );
  }
}

function unitLength(vector: number[]): number[] {
  const length = Math.hypot(...vector);
  return vector.map((value) => value / length);
}

function pool(tokens: number[][], pooling: Pooling): number[] {
  const dimensions = (tokens[0] ?? []).map((_, index) => tokens.map((token) => token[index] ?? 0));
  const mean = unitLength(dimensions.map((values) => values.reduce((sum, value) => sum + value)));
  if (pooling === 'mean') return mean;
  return [...mean, ...unitLength(dimensions.map((values) => Math.max(...values)))];
}

/** Loads a sentence encoder from a folder, or else by name from the model hub. */
export async function loadEncoder(model: string, precision: Precision): Promise<Encoder> {
  const isFolder = existsSync(model);
  const extract = await loadLibrary()
    .pipeline('feature-extraction', isFolder ? resolve(model) : model, {
      dtype: precision,
      local_files_only: isFolder,
    })
    .catch((error: unknown) => {
      throw new InputError(
        `The local judge could not load "${model}" (chat.localModel): ${messageOf(error)}`,
      );
    });
  // One sentence a call: in a batch, a quantized model's output would depend on the other sentences.
  return async (sentence, pooling) => pool((await extract(sentence)).tolist()[0] ?? [], pooling);
}
