import { z } from 'zod';
import { proposalSchema, proposalStatusSchema } from '../../drift/prompts/proposal.js';
import type { Service } from '../../service/service.js';
import { route, type Route } from '../route.js';
import { idParams, pageOf, pageQuery } from '../schemas.js';
import { actOf, actShape } from './monitors-shared.js';

export function proposalRoutes({ drift: { proposals } }: Service): Route[] {
  const deciding = { method: 'POST', access: 'compliance', params: idParams, reply: proposalSchema } as const;
  const body = z.strictObject(actShape);
  return [
    route(
      {
        method: 'GET',
        path: '/v1/proposals',
        name: 'listProposals',
        summary: 'Proposed fixes for drift, newest first',
        access: 'officer',
        query: pageQuery.extend({ monitor: z.string().optional(), status: proposalStatusSchema.optional() }),
        reply: pageOf(proposalSchema),
      },
      ({ query: { cursor, ...filter } }) => proposals.list({ ...filter, after: cursor }),
    ),
    route(
      {
        method: 'GET',
        path: '/v1/proposals/{id}',
        name: 'getProposal',
        summary: 'A diagnosis, and each prompt tried with its diff and trial',
        access: 'officer',
        params: idParams,
        reply: proposalSchema,
      },
      ({ params }) => proposals.get(params.id),
    ),
    route(
      {
        ...deciding,
        path: '/v1/proposals/{id}/approve',
        name: 'approveProposal',
        summary: 'Put the fix in use, and resolve its alert',
        body: body.extend({ reason: actShape.reason.default('The fix passed its trial') }),
      },
      (call) => proposals.approve(call.params.id, actOf(call.principal, call.body)),
    ),
    route(
      {
        ...deciding,
        path: '/v1/proposals/{id}/reject',
        name: 'rejectProposal',
        summary: 'Turn the fix down. The alert stays open',
        body,
      },
      (call) => proposals.reject(call.params.id, actOf(call.principal, call.body)),
    ),
    route(
      {
        ...deciding,
        path: '/v1/proposals/{id}/rollback',
        name: 'rollBackProposal',
        summary: 'Return to the prompt that an approved fix replaced',
        body,
      },
      (call) => proposals.rollBack(call.params.id, actOf(call.principal, call.body)),
    ),
  ];
}
