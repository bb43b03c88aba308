import { z } from 'zod';
import { Guards } from '../../config/guards.js';
import { madeNoticeSchema, makeNotice, noticeRequestSchema, renderNotice } from '../../notices/issue.js';
import { noticeFormatSchema } from '../../review/notice-record.js';
import { reasonCheckSchema } from '../../review/reason-check-record.js';
import { checkReasons } from '../../notices/reason-check.js';
import { actorOf, signedBy } from '../../evidence/people.js';
import type { Service } from '../../service/service.js';
import { NotFoundError } from '../../support/errors.js';
import { download } from '../download.js';
import { route, type Route } from '../route.js';
import { caseParams } from '../schemas.js';

const MEDIA_TYPES = { pdf: 'application/pdf', html: 'text/html; charset=utf-8' };

export function noticeRoutes({ oversight, runtime, config }: Service): Route[] {
  const oneCase = { method: 'POST', access: 'officer', params: caseParams } as const;
  return [
    route(
      {
        ...oneCase,
        path: '/v1/audits/{id}/cases/{index}/reason-check',
        name: 'checkReasons',
        summary: "Test the draft's reasons, by improving each cited factor and asking the model again",
        reply: reasonCheckSchema,
      },
      async ({ params }) => checkReasons(oversight, await oversight.openCase(params.id, params.index)),
    ),
    route(
      {
        ...oneCase,
        path: '/v1/audits/{id}/cases/{index}/notices',
        name: 'makeNotice',
        summary: 'Preview, issue or reissue the adverse action notice of a signed-off denial or counteroffer',
        body: noticeRequestSchema.extend(signedBy),
        status: 201,
        reply: madeNoticeSchema,
      },
      async ({ principal, params, body: { by, ...request } }) => {
        const guards = new Guards(config, request);
        const file = await oversight.openCase(params.id, params.index);
        return makeNotice(oversight, file, request, actorOf(principal, by, guards), guards);
      },
    ),
    route(
      {
        ...oneCase,
        method: 'GET',
        path: '/v1/audits/{id}/cases/{index}/notices/{revision}',
        name: 'getNotice',
        summary: 'A notice that was made earlier, in the words that it had then',
        params: caseParams.extend({ revision: z.coerce.number().int().nonnegative() }),
        query: z.object({ format: noticeFormatSchema.optional() }),
        produces: Object.values(MEDIA_TYPES),
      },
      async ({ params: { id, index, revision }, query }) => {
        await oversight.openCase(id, index);
        const step = (await oversight.reviews.history(id, index))[revision - 1];
        if (step?.type !== 'notice')
          throw new NotFoundError(`Revision ${revision} of that case is not a notice.`);
        const { format = step.format } = query;
        const content = [await renderNotice(step.notice, format)];
        return download(runtime, {
          name: `notice-${id}-${index}.${format}`,
          mediaType: MEDIA_TYPES[format],
          content,
        });
      },
    ),
  ];
}
