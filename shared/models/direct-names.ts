import { addressSchema, modelEntrySchema, type ModelEntry } from '../config/models.js';
import { parseInput } from '../support/parse-input.js';
import { providerOf, PROVIDERS } from './providers/providers.js';

const NAMED_SETTING = new Map(
  Object.entries(PROVIDERS).flatMap(([provider, { namedBy }]) => (namedBy ? [[provider, namedBy]] : [])),
);

/** Such as "openai:<model>, exec:<command>". */
export const DIRECT_FORMS = [...NAMED_SETTING].map(([provider, key]) => `${provider}:<${key}>`).join(', ');

/** The entry that a name such as `openai:gpt-6-luna`, or an address, stands for. */
export function directEntry(name: string): ModelEntry | undefined {
  if (/^https?:/i.test(name)) {
    const url = parseInput(addressSchema, name, "The model's address");
    return modelEntrySchema.parse({ provider: 'http', url });
  }
  const [, provider = '', value] = /^(\w+):\s*(\S.*)$/s.exec(name) ?? [];
  const setting = NAMED_SETTING.get(provider);
  return setting === undefined ? undefined : modelEntrySchema.parse({ provider, [setting]: value });
}

export function directName(entry: ModelEntry): string {
  if (entry.provider === 'http') return entry.url;
  return `${entry.provider}:${String(Reflect.get(entry, providerOf(entry).namedBy ?? 'provider'))}`;
}
