import { z } from 'zod';
import { mayStop } from '../../accounts/principal.js';
import { testRequestShape } from '../../drift/monitors/request.js';
import { comparisonSchema } from '../../drift/prompts/comparison.js';
import { promptTextSchema } from '../../drift/prompts/versions.js';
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
        body: z.strictObject({
          ...testRequestShape,
          ...inputShape,
          current: sideSchema,
          candidate: sideSchema,
        }),
        status: 202,
      },
      async ({ principal, body: { cases, upload, ...request } }) => {
        for (const { model } of [request.current, request.candidate])
          await requireNamedModels(service, principal, { ...request, model });
        const input = await inputFrom(service, principal, { cases, upload });
        return comparisons.start({
          ...request,
          input,
          id: newId(service.runtime.clock.now()),
          owner: principal.id,
        });
      },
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
