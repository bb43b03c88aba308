import type { EntryOf, ModelEntry } from '../../config/models.js';
import { azure } from './azure.js';
import { exec } from './exec.js';
import { file } from './file.js';
import { inProcess } from './function.js';
import { http } from './http.js';
import { lambda } from './lambda.js';
import { bedrock, gemini, openai } from './makers.js';
import { ollama } from './ollama.js';
import type { Provider } from './provider.js';
import { sagemaker } from './sagemaker.js';
import { vertex } from './vertex.js';

export const PROVIDERS: { readonly [Name in ModelEntry['provider']]: Provider<EntryOf<Name>> } = {
  openai,
  azure,
  ollama,
  gemini,
  vertex,
  bedrock,
  http,
  exec,
  file,
  lambda,
  sagemaker,
  function: inProcess,
};

export const providerOf = (entry: ModelEntry): Provider<ModelEntry> => PROVIDERS[entry.provider];
