import { z } from 'zod';
import { mayStop, type Principal } from '../../accounts/principal.js';
import { testRequestShape } from '../../drift/monitors/request.js';
import { comparisonSchema } from '../../drift/prompts/comparison.js';
import { promptTextSchema } from '../../drift/prompts/versions.js';
import type { ComparisonRequest } from '../../drift/prompts/comparisons.js';
import { dryRunSchema } from '../../engine/forecast.js';
import type { Service } from '../../service/service.js';
import { ForbiddenError } from '../../support/errors.js';
import { newId } from '../../support/ids.js';
import { route, type Route } from '../route.js';
import { idParams, pageOf, pageQuery } from '../schemas.js';
import { inputFrom, inputShape, requireNamedModels } from './monitors-shared.js';

const sideSchema = z.strictObject({
  model: z.string().min(1),
  prompt: promptTextSchema.optional().describe("By default, the model's active prompt"),
});

const bodySchema = z.strictObject({
  ...testRequestShape,
  ...inputShape,
  current: sideSchema,
  candidate: sideSchema,
  repeats: z
    .int()
    .min(1)
    .max(1000)
    .optional()
    .describe('How often each case or template is put to each side'),
  seed: z.string().max(100).optional().describe('Fixes the random choices of both sides'),
  maxCalls: z.int().min(2).optional().describe('For both sides together. Each gets half'),
});

async function toRequest(
  service: Service,
  principal: Principal,
  { cases, upload, ...request }: z.infer<typeof bodySchema>,
): Promise<ComparisonRequest> {
  for (const { model } of [request.current, request.candidate])
    await requireNamedModels(service, principal, { ...request, model });
  const input = await inputFrom(service, principal, { cases, upload });
  return { ...request, input, id: newId(service.runtime.clock.now()), owner: principal.id };
}

export function comparisonRoutes(service: Service): Route[] {
  const { comparisons } = service.drift;
  const one = { access: 'officer', reply: comparisonSchema } as const;
  return [
    route(
      {
        ...one,
        method: 'POST',
        path: '/v1/comparisons',
        name: 'startComparison',
        summary: 'Try two prompts or models side by side, on the same items',
        body: bodySchema,
        status: 202,
      },
      async ({ principal, body }) => comparisons.start(await toRequest(service, principal, body)),
    ),
    route(
      {
        method: 'POST',
        path: '/v1/comparisons/dry-runs',
        name: 'dryRunComparison',
        summary: "Check a comparison's input, and estimate the calls and cost of both sides",
        access: 'officer',
        body: bodySchema,
        reply: dryRunSchema,
      },
      async ({ principal, body }) => comparisons.dryRun(await toRequest(service, principal, body)),
    ),
    route(
      {
        method: 'GET',
        path: '/v1/comparisons',
        name: 'listComparisons',
        summary: 'Comparisons and trials, newest first',
        access: 'officer',
        query: pageQuery,
        reply: pageOf(comparisonSchema),
      },
      ({ query }) => comparisons.list(query.limit, query.cursor),
    ),
    route(
      {
        ...one,
        method: 'GET',
        path: '/v1/comparisons/{id}',
        name: 'getComparison',
        summary: 'A comparison, with its result once both audits have ended',
        params: idParams,
      },
      ({ params }) => comparisons.get(params.id),
    ),
    route(
      {
        ...one,
        method: 'POST',
        path: '/v1/comparisons/{id}/resume',
        name: 'resumeComparison',
        summary: 'Take up a comparison that was paused or interrupted',
        params: idParams,
      },
      async ({ principal, params }) => {
        if (!mayStop(principal, await comparisons.get(params.id)))
          throw new ForbiddenError("Only a comparison's owner, or compliance, may resume it.");
        await comparisons.resume(params.id);
        return comparisons.get(params.id);
      },
    ),
  ];
}
