import { z } from 'zod';
import type { Principal } from '../../accounts/principal.js';
import type { Act } from '../../evidence/evidence.js';
import { proposalSchema, proposalStatusSchema, type Proposal } from '../../drift/prompts/proposal.js';
import type { Service } from '../../service/service.js';
import { route, type Route } from '../route.js';
import { idParams, pageOf, pageQuery } from '../schemas.js';
import { actOf, actShape } from './monitors-shared.js';

export function proposalRoutes({ drift: { proposals }, changes }: Service): Route[] {
  const deciding = { method: 'POST', access: 'compliance', params: idParams, reply: proposalSchema } as const;
  const body = z.strictObject(actShape);
  async function decide(
    type: string,
    call: { principal: Principal; params: { id: string }; body: z.infer<typeof body> },
    apply: (id: string, act: Act) => Promise<Proposal>,
  ): Promise<Proposal> {
    const act = actOf(call.principal, call.body);
    const proposal = await apply(call.params.id, act);
    await changes.record(type, act, { subject: proposal.monitor, proposal: proposal.id });
    return proposal;
  }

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
      (call) => decide('fix-approved', call, (id, act) => proposals.approve(id, act)),
    ),
    route(
      {
        ...deciding,
        path: '/v1/proposals/{id}/reject',
        name: 'rejectProposal',
        summary: 'Turn the fix down. The alert stays open',
        body,
      },
      (call) => decide('fix-rejected', call, (id, act) => proposals.reject(id, act)),
    ),
    route(
      {
        ...deciding,
        path: '/v1/proposals/{id}/rollback',
        name: 'rollBackProposal',
        summary: 'Return to the prompt that an approved fix replaced',
        body,
      },
      (call) => decide('fix-rolled-back', call, (id, act) => proposals.rollBack(id, act)),
    ),
  ];
}
