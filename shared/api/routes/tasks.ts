import { z } from 'zod';
import { actorOf, signedBy } from '../../evidence/people.js';
import { checkChange, taskChangeSchema, taskSchema, taskStatusSchema } from '../../inbox/task.js';
import type { Service } from '../../service/service.js';
import { route, type Route } from '../route.js';
import { idParams, idSchema, pageOf, pageQuery } from '../schemas.js';

export function taskRoutes({ tasks }: Service): Route[] {
  const one = { path: '/v1/tasks/{id}', access: 'officer', params: idParams, reply: taskSchema } as const;
  return [
    route(
      {
        method: 'GET',
        path: '/v1/tasks',
        name: 'listTasks',
        summary: 'Remediation tasks, newest first',
        access: 'officer',
        query: pageQuery.extend({
          status: z
            .enum([...taskStatusSchema.options, 'unfinished'])
            .optional()
            .describe('unfinished: open or in progress'),
          owner: z.string().optional(),
          audit: idSchema.optional(),
        }),
        reply: pageOf(taskSchema),
      },
      ({ query: { limit, cursor, ...filter } }) => tasks.list(filter, limit, cursor),
    ),
    route({ ...one, method: 'GET', name: 'getTask', summary: 'A task, with its history' }, ({ params }) =>
      tasks.get(params.id),
    ),
    route(
      {
        ...one,
        method: 'PATCH',
        name: 'changeTask',
        summary: "Set a task's owner or status, or add a note",
        body: taskChangeSchema.extend(signedBy),
      },
      ({ principal, params, body: { by, ...change } }) => {
        checkChange(change, principal);
        return tasks.change(params.id, change, actorOf(principal, by));
      },
    ),
  ];
}
