import { z } from 'zod';
import { mayRead } from '../../accounts/principal.js';
import { actorOf, signedBy } from '../../evidence/people.js';
import { findCases, foundCaseSchema } from '../../review/find.js';
import {
  casesSetAsideSchema,
  dismissalRequestSchema,
  dismissUnaudited,
  retryRequestSchema,
  retryUnaudited,
} from '../../review/unaudited.js';
import type { Service } from '../../service/service.js';
import { daySchema } from '../../support/dates.js';
import { requireNamedModel } from '../guards.js';
import { route, type Route } from '../route.js';
import { idParams, pageOf, pageQuery } from '../schemas.js';

/** What concerns many cases at once. */
export function manyCaseRoutes(service: Service): Route[] {
  const { oversight, config } = service;
  const ofAudit = {
    method: 'POST',
    access: 'officer',
    params: idParams,
    reply: casesSetAsideSchema,
  } as const;
  return [
    route(
      {
        method: 'GET',
        path: '/v1/cases',
        name: 'findCases',
        summary: 'Every audit of one application that the caller may read, newest first, and its decision',
        access: 'submitter',
        query: pageQuery.extend({ caseId: z.string().trim().min(1).max(300) }),
        reply: pageOf(foundCaseSchema),
      },
      ({ principal, query }) =>
        findCases(oversight, { ...query, mayRead: (audit) => mayRead(principal, audit) }),
    ),
    route(
      {
        method: 'GET',
        path: '/v1/calendar',
        name: 'getCalendar',
        summary: "Today in the creditor's time zone, by which deadlines and periods are counted",
        access: 'submitter',
        reply: z.object({ today: daySchema, timeZone: z.string() }),
      },
      () => ({ today: oversight.today(), timeZone: config.creditor.timeZone }),
    ),
    route(
      {
        ...ofAudit,
        path: '/v1/audits/{id}/unaudited/retry',
        name: 'retryUnaudited',
        summary: 'Start a new audit of the cases that failed or ran out of calls',
        body: retryRequestSchema.extend(signedBy),
        status: 202,
      },
      async ({ principal, params, body: { by, ...limits } }) => {
        const { models } = await oversight.reviewableAudit(params.id);
        for (const model of models) {
          requireNamedModel(service, model, 'model', principal);
          await service.models.resolve(model);
        }
        return retryUnaudited(oversight, params.id, limits, actorOf(principal, by));
      },
    ),
    route(
      {
        ...ofAudit,
        path: '/v1/audits/{id}/unaudited/dismissal',
        name: 'dismissUnaudited',
        summary: 'Take the cases that failed or ran out of calls out of the queue, undecided',
        body: dismissalRequestSchema.extend(signedBy),
      },
      ({ principal, params, body: { by, reason } }) =>
        dismissUnaudited(oversight, params.id, reason, actorOf(principal, by)),
    ),
  ];
}
