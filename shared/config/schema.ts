import { z } from 'zod';
import { chatSection } from './chat.js';
import { censusSection } from './census.js';
import { domainSchema } from './domain.js';
import { modelsSection, pricesSection } from './models.js';

export const configSchema = z.strictObject({
  models: modelsSection.prefault({}),
  prices: pricesSection.prefault({}),
  census: censusSection.optional(),
  domains: z.record(z.string(), domainSchema).prefault({}),
  chat: chatSection,
});

export type Config = z.infer<typeof configSchema>;

/** A configuration as it is written, before defaults. */
export type ConfigDefinition = z.input<typeof configSchema>;
