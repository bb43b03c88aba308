import { z } from 'zod';
import { mayRead, mayStop } from '../../accounts/principal.js';
import { auditFilterSchema, matchesFilter } from '../../engine/audit-filter.js';
import { auditViewSchema, viewAudit } from '../../engine/audit-view.js';
import type { Service } from '../../service/service.js';
import { ForbiddenError } from '../../support/errors.js';
import { idPrefixAt } from '../../support/ids.js';
import { readableAudit } from '../guards.js';
import { route, type Route } from '../route.js';
import { idParams, MAX_WAIT_SECONDS, pageOf, pageQuery } from '../schemas.js';

export function auditRoutes(service: Service): Route[] {
  const { engine } = service;
  const oneAudit = { access: 'submitter', params: idParams, reply: auditViewSchema } as const;

  const control = (action: 'cancel' | 'resume', summary: string): Route =>
    route(
      { ...oneAudit, method: 'POST', path: `/v1/audits/{id}/${action}`, name: `${action}Audit`, summary },
      async ({ principal, params }) => {
        if (!mayStop(principal, await readableAudit(service, principal, params.id))) {
          throw new ForbiddenError(`Only an audit's owner, or compliance, may ${action} it.`);
        }
        return viewAudit(engine, await engine[action](params.id));
      },
    );

  return [
    route(
      {
        method: 'GET',
        path: '/v1/audits',
        name: 'listAudits',
        summary: 'The audits that the caller may read, newest first',
        access: 'submitter',
        query: pageQuery.extend(auditFilterSchema.shape),
        reply: pageOf(auditViewSchema),
      },
      async ({ principal, query: { limit, cursor, ...filter } }) => {
        // Ids sort by time, so the dates say where to start and when to stop.
        const keyAt = (date?: string): string | undefined =>
          date && idPrefixAt(Math.max(0, Date.parse(date)));
        const { items, nextCursor } = await engine.store.audits.page({
          limit,
          descending: true,
          after: cursor ?? keyAt(filter.before),
          matches: (audit) => mayRead(principal, audit) && matchesFilter(audit, filter),
        });
        return {
          items: await Promise.all(items.map((audit) => viewAudit(engine, audit))),
          nextCursor: nextCursor !== null && nextCursor >= (keyAt(filter.since) ?? '') ? nextCursor : null,
        };
      },
    ),
    route(
      {
        ...oneAudit,
        method: 'GET',
        path: '/v1/audits/{id}',
        name: 'getAudit',
        summary: "An audit's status and, when it is done, its verdict",
        query: z.object({
          wait: z.coerce
            .number()
            .min(0)
            .default(0)
            .describe(`Seconds to wait for it to end. At most ${MAX_WAIT_SECONDS} are used`),
        }),
      },
      async ({ principal, params, query }) => {
        const audit = await readableAudit(service, principal, params.id);
        const waitMs = 1000 * Math.min(query.wait, MAX_WAIT_SECONDS);
        return viewAudit(engine, waitMs === 0 ? audit : await engine.wait(audit.id, waitMs));
      },
    ),
    control('cancel', 'Stop an audit for good, and keep its results so far'),
    control('resume', 'Take up an audit that was paused'),
  ];
}
