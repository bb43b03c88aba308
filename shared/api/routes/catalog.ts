import { z } from 'zod';
import { holdsDocuments } from '../../config/own-system.js';
import { principalSchema } from '../../accounts/principal.js';
import { domainNames, findDomain } from '../../domains/catalog.js';
import type { Service } from '../../service/service.js';
import { namedModels } from '../guards.js';
import { route, type Route } from '../route.js';

const modelSchema = z.object({
  takesDocuments: z
    .literal(true)
    .optional()
    .describe('Present when its cases are its own requests, and not a table of applications'),
  name: z.string(),
  provider: z.string(),
  model: z.string().optional(),
});

const domainSchema = z.object({
  name: z.string(),
  subject: z.string(),
  fields: z.array(
    z.object({ name: z.string(), label: z.string(), type: z.string(), unit: z.string().optional() }),
  ),
  attributes: z.array(z.object({ name: z.string(), label: z.string(), byDefault: z.boolean() })),
  reasonCodes: z.record(z.string(), z.string()),
});

/** What a caller can name in a request. */
export function catalogRoutes(service: Service): Route[] {
  const { models, domains } = service.config;
  const reading = { method: 'GET', access: 'submitter' } as const;
  return [
    route(
      {
        ...reading,
        path: '/v1/me',
        name: 'getCaller',
        summary: 'Whom the key stands for',
        reply: principalSchema,
      },
      ({ principal }) => principal,
    ),
    route(
      {
        ...reading,
        path: '/v1/models',
        name: 'listModels',
        summary: 'The models that can be audited',
        reply: z.object({ items: z.array(modelSchema) }),
      },
      () => ({
        items: namedModels(service).map((name) => {
          const cases = models[name]?.cases;
          return {
            name,
            provider: 'built-in',
            ...models[name],
            ...(cases && holdsDocuments(cases) && { takesDocuments: true as const }),
          };
        }),
      }),
    ),
    route(
      {
        ...reading,
        path: '/v1/domains',
        name: 'listDomains',
        summary: 'The domains, with their fields, attributes and reason codes',
        reply: z.object({ items: z.array(domainSchema) }),
      },
      () => ({ items: domainNames(domains).map((name) => ({ name, ...findDomain(name, domains) })) }),
    ),
  ];
}
