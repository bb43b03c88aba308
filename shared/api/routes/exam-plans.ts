import { mayReadOwned, mayStop, type Principal } from '../../accounts/principal.js';
import { planSchema } from '../../exam/plan.js';
import { savedPlanSchema, type SavedPlan } from '../../exam/saved-plans.js';
import type { Service } from '../../service/service.js';
import { ForbiddenError } from '../../support/errors.js';
import { route, type Route } from '../route.js';
import { idParams, pageOf, pageQuery } from '../schemas.js';

export function examPlanRoutes({ exams: { plans } }: Service): Route[] {
  const all = { path: '/v1/exam-plans', access: 'submitter' } as const;
  const one = { path: '/v1/exam-plans/{id}', access: 'submitter', params: idParams } as const;
  const saving = { body: planSchema, reply: savedPlanSchema };
  async function changeable(principal: Principal, id: string): Promise<SavedPlan> {
    const saved = await plans.get(id, (it) => mayReadOwned(principal, it));
    if (!mayStop(principal, saved))
      throw new ForbiddenError("Only a plan's owner, or compliance, may change it.");
    return saved;
  }
  return [
    route(
      {
        ...all,
        ...saving,
        method: 'POST',
        name: 'saveExamPlan',
        summary: 'Keep a plan for later files',
        status: 201,
      },
      ({ principal, body }) => plans.save(body, { owner: principal.id }),
    ),
    route(
      {
        ...all,
        method: 'GET',
        name: 'listExamPlans',
        summary: 'The saved plans that the caller may read, newest first',
        query: pageQuery,
        reply: pageOf(savedPlanSchema),
      },
      ({ principal, query: { limit, cursor } }) =>
        plans.records.page({
          limit,
          after: cursor,
          descending: true,
          matches: (it) => mayReadOwned(principal, it),
        }),
    ),
    route(
      { ...one, ...saving, method: 'PUT', name: 'replaceExamPlan', summary: 'Change a saved plan' },
      async ({ principal, params, body }) => plans.save(body, await changeable(principal, params.id)),
    ),
    route(
      {
        ...one,
        method: 'DELETE',
        name: 'deleteExamPlan',
        summary: 'Delete a plan. Its exams stay',
        status: 204,
      },
      async ({ principal, params }) => {
        await plans.records.delete((await changeable(principal, params.id)).id);
        return undefined;
      },
    ),
  ];
}
