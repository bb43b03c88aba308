import type { ModelsSection } from '../config/models.js';
import { directEntry } from './direct-names.js';

const SPEAK_OPENAI = ['openai', 'azure', 'ollama'];

/** Whether this model heeds a `relay`. */
export const takesRelay = (name: string, models: ModelsSection): boolean =>
  SPEAK_OPENAI.includes((Object.hasOwn(models, name) ? models[name] : directEntry(name))?.provider ?? '');
