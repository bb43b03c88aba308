import { z } from 'zod';
import { chatSection } from './chat.js';
import { apiSection, webhooksSection } from './api.js';
import { censusSection } from './census.js';
import { domainSchema } from './domain.js';
import { modelsSection, pricesSection } from './models.js';
import { creditorSection, retentionSection, reviewSection } from './oversight.js';
import { tracingSection } from './tracing.js';

export const configSchema = z.strictObject({
  models: modelsSection.prefault({}),
  prices: pricesSection.prefault({}),
  census: censusSection.optional(),
  domains: z.record(z.string(), domainSchema).prefault({}),
  chat: chatSection,
  creditor: creditorSection.prefault({}),
  review: reviewSection.prefault({}),
  retention: retentionSection.prefault({}),
  api: apiSection.prefault({}),
  webhooks: webhooksSection.prefault({}),
  tracing: tracingSection.prefault({}),
});

export type Config = z.infer<typeof configSchema>;

/**
 * A configuration as it is written, before defaults.
 *
 * @example
 * const config: ConfigDefinition = { models: { risk: { provider: 'exec', command: 'python risk.py' } } };
 */
export type ConfigDefinition = z.input<typeof configSchema>;
