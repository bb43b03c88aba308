import { z } from 'zod';
import { promptTextSchema, versionSchema } from '../../drift/prompts/versions.js';
import type { Service } from '../../service/service.js';
import { requireNamedModel } from '../guards.js';
import { route, type Route } from '../route.js';
import { pageOf, pageQuery } from '../schemas.js';
import { actOf, actShape } from './monitors-shared.js';

const model = z.string().min(1);

export function promptVersionRoutes(service: Service): Route[] {
  const { versions } = service.drift;
  const changing = { method: 'POST', access: 'compliance', status: 201, reply: versionSchema } as const;
  return [
    route(
      {
        method: 'GET',
        path: '/v1/prompt-versions',
        name: 'listPromptVersions',
        summary: "A model's prompts, newest first. The first is in use",
        access: 'officer',
        query: pageQuery.extend({ model }),
        reply: pageOf(versionSchema),
      },
      ({ principal, query }) => {
        requireNamedModel(service, query.model, 'model', principal);
        return versions.history(query.model, query.limit, query.cursor);
      },
    ),
    route(
      {
        ...changing,
        path: '/v1/prompt-versions',
        name: 'setPrompt',
        summary: 'Put a prompt in use, with no trial',
        body: z.strictObject({ model, text: promptTextSchema, ...actShape }),
      },
      ({ principal, body }) => {
        requireNamedModel(service, body.model, 'model', principal);
        return versions.set(body.model, body.text, actOf(principal, body));
      },
    ),
    route(
      {
        ...changing,
        path: '/v1/prompt-versions/rollback',
        name: 'rollBackPrompt',
        summary: 'Put an earlier prompt back in use, as a new version',
        body: z.strictObject({
          model,
          to: z.int().positive().optional().describe('By default, the last but one'),
          ...actShape,
        }),
      },
      ({ principal, body }) => {
        requireNamedModel(service, body.model, 'model', principal);
        return service.drift.rollBackPrompt(body.model, body.to, actOf(principal, body));
      },
    ),
  ];
}
