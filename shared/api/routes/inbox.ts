import { actorOf, signedBy } from '../../evidence/people.js';
import { inboxCountsSchema, inboxFilterSchema, inboxItemSchema } from '../../inbox/item.js';
import { taskChangeSchema } from '../../inbox/task.js';
import { openInbox } from '../../service/inbox/open-inbox.js';
import type { Service } from '../../service/service.js';
import { route, type Route } from '../route.js';
import { idParams, pageOf, pageQuery } from '../schemas.js';

export function inboxRoutes(service: Service): Route[] {
  const inbox = openInbox(service);
  const reading = { method: 'GET', access: 'submitter' } as const;
  const one = { path: '/v1/inbox/{id}', params: idParams, reply: inboxItemSchema } as const;
  return [
    route(
      {
        ...reading,
        path: '/v1/inbox',
        name: 'listInbox',
        summary: 'All that needs a person and that the caller may see, most urgent first',
        query: pageQuery.extend(inboxFilterSchema.shape),
        reply: pageOf(inboxItemSchema),
      },
      ({ principal, query: { limit, cursor, ...filter } }) => inbox.page(principal, filter, limit, cursor),
    ),
    route(
      {
        ...reading,
        path: '/v1/inbox/counts',
        name: 'countInbox',
        summary: 'How many items each source has, and how many of those are overdue',
        reply: inboxCountsSchema,
      },
      ({ principal }) => inbox.counts(principal),
    ),
    route(
      { ...reading, ...one, name: 'getInboxItem', summary: 'An item, with its history' },
      ({ principal, params }) => inbox.get(principal, params.id),
    ),
    route(
      {
        ...one,
        method: 'PATCH',
        access: 'officer',
        name: 'changeInboxItem',
        summary: "Set an item's owner or status, or add a note",
        body: taskChangeSchema.extend(signedBy),
      },
      ({ principal, params, body: { by, ...change } }) =>
        inbox.change(principal, params.id, change, actorOf(principal, by)),
    ),
  ];
}
