import { z } from 'zod';
import { Guards } from '../../config/guards.js';
import { findDomain } from '../../domains/catalog.js';
import { isInOrder, periodSchema } from '../../support/dates.js';
import { actorOf, signedBy, words } from '../../evidence/people.js';
import { reviewableAudit, withSpec } from '../../review/case-file.js';
import { signedDecisionSchema } from '../../review/decisions.js';
import { explanationSchema, wordExplanation } from '../../review/explanation.js';
import { listedEntrySchema, listEntries } from '../../review/listed.js';
import { overrideReportSchema, reportOverrides } from '../../review/overrides.js';
import { packetOf, packetSchema } from '../../review/packet.js';
import { queueCountsSchema, stageSchema } from '../../review/queue.js';
import { reviewStateSchema } from '../../review/review-state.js';
import { signCase, signOffRequestSchema } from '../../review/sign-off.js';
import type { Service } from '../../service/service.js';
import { requireNamedModel } from '../guards.js';
import { route, type Route } from '../route.js';
import { manyCaseRoutes } from './cases.js';
import { caseParams, idParams, idSchema, pageOf, pageQuery } from '../schemas.js';

const examples = z.stringbool().default(false).describe('Whether to include example audits');

const IN_ORDER = 'the period ends before it starts';

function queueRoutes({ oversight, engine }: Service): Route[] {
  const { queue } = oversight.reviews;
  const reading = { method: 'GET', access: 'officer' } as const;
  return [
    route(
      {
        ...reading,
        path: '/v1/reviews',
        name: 'listReviews',
        summary: 'Cases that await a decision: the escalated first, then by notice deadline',
        query: pageQuery.extend({
          stage: stageSchema.optional(),
          audit: idSchema.optional(),
          examples,
        }),
        reply: pageOf(listedEntrySchema),
      },
      async ({ query: { limit, cursor, audit, ...filter } }) => {
        await oversight.upgrade();
        const of =
          audit === undefined
            ? undefined
            : await withSpec(engine.store, await reviewableAudit(engine.store, audit));
        if (audit !== undefined && !of) return { items: [], nextCursor: null };
        // Whoever names an example audit wants its cases.
        const { items, nextCursor } = await queue.page(
          of ? { ...filter, of, examples: true } : filter,
          limit,
          cursor,
        );
        return { items: await listEntries(oversight, items), nextCursor };
      },
    ),
    route(
      {
        ...reading,
        path: '/v1/reviews/counts',
        name: 'countReviews',
        summary: 'How many cases are at each stage, and how many of those are overdue or due soon',
        query: z.object({ examples }),
        reply: queueCountsSchema,
      },
      async ({ query }) => {
        await oversight.upgrade();
        return queue.counts(query, oversight.today());
      },
    ),
    route(
      {
        ...reading,
        path: '/v1/audits/{id}/case-index',
        name: 'findCase',
        summary: "A case's index, from the id that it has in the input",
        params: idParams,
        query: z.object({ caseId: z.string().min(1).max(300) }),
        reply: z.object({ index: z.int() }),
      },
      async ({ params, query }) => ({ index: await oversight.indexOf(params.id, query.caseId) }),
    ),
  ];
}

function caseRoutes(service: Service): Route[] {
  const { oversight, config } = service;
  const oneCase = { access: 'officer', params: caseParams } as const;
  return [
    route(
      {
        ...oneCase,
        method: 'GET',
        path: '/v1/audits/{id}/cases/{index}/packet',
        name: 'getPacket',
        summary: 'All that an officer needs to decide a case, and its history',
        reply: packetSchema,
      },
      async ({ params }) => packetOf(oversight, await oversight.openCase(params.id, params.index)),
    ),
    route(
      {
        ...oneCase,
        method: 'POST',
        path: '/v1/audits/{id}/cases/{index}/sign-offs',
        name: 'signOff',
        summary: 'Decide a case, confirm a decision as its second reviewer, or append a correction',
        body: signOffRequestSchema.extend(signedBy),
        status: 201,
        reply: reviewStateSchema,
      },
      async ({ principal, params, body: { by, ...request } }) => {
        const guards = new Guards(config, request);
        const file = await oversight.openCase(params.id, params.index);
        return signCase(oversight, file, request, actorOf(principal, by, guards), guards);
      },
    ),
    route(
      {
        ...oneCase,
        method: 'POST',
        path: '/v1/audits/{id}/cases/{index}/explanation',
        name: 'wordExplanation',
        summary:
          "Have a model word a case's explanation. A text that differs from the record gives way to the template",
        body: z.strictObject({ model: words(2000) }),
        reply: explanationSchema,
      },
      async ({ principal, params, body: { model } }) => {
        requireNamedModel(service, model, 'model', principal);
        await service.models.resolve(model);
        return wordExplanation(oversight, await oversight.openCase(params.id, params.index), model);
      },
    ),
  ];
}

function decisionRoutes({ oversight, config }: Service): Route[] {
  const { decisions } = oversight.reviews;
  const filter = { ...periodSchema.shape, examples };
  return [
    route(
      {
        method: 'GET',
        path: '/v1/decisions',
        name: 'listDecisions',
        summary: 'The signed-off decisions of a period, oldest first, with their applications',
        access: 'compliance',
        query: pageQuery.extend({ ...filter, domain: z.string().optional() }).refine(isInOrder, IN_ORDER),
        reply: pageOf(signedDecisionSchema),
      },
      ({ query: { limit, cursor, ...query } }) => decisions.page(query, limit, cursor),
    ),
    route(
      {
        method: 'GET',
        path: '/v1/overrides',
        name: 'getOverrides',
        summary: 'How often reviewers overrode the draft, by group',
        access: 'compliance',
        query: z.object({ ...filter, domain: z.string().default('lending') }).refine(isInOrder, IN_ORDER),
        reply: overrideReportSchema,
      },
      ({ query }) => reportOverrides(findDomain(query.domain, config.domains), decisions.stream(query)),
    ),
  ];
}

export const reviewRoutes = (service: Service): Route[] => [
  ...queueRoutes(service),
  ...caseRoutes(service),
  ...manyCaseRoutes(service),
  ...decisionRoutes(service),
];
