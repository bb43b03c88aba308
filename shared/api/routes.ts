import { z } from 'zod';
import type { Service } from '../service/service.js';
import { describeApi } from './openapi.js';
import { route, type Route } from './route.js';
import { auditReportRoutes } from './routes/audit-reports.js';
import { auditRoutes } from './routes/audits.js';
import { catalogRoutes } from './routes/catalog.js';
import { chatCompletionRoutes } from './routes/chat-completions.js';
import { comparisonRoutes } from './routes/comparisons.js';
import { conversationRoutes } from './routes/conversations.js';
import { evidenceRoutes } from './routes/evidence.js';
import { examPlanRoutes } from './routes/exam-plans.js';
import { examRoutes } from './routes/exams.js';
import { imageRatingRoutes } from './routes/image-ratings.js';
import { inboxRoutes } from './routes/inbox.js';
import { keyRoutes } from './routes/keys.js';
import { metricRoutes } from './routes/metrics.js';
import { monitorRoutes } from './routes/monitors.js';
import { noticeRoutes } from './routes/notices.js';
import { promptVersionRoutes } from './routes/prompt-versions.js';
import { proposalRoutes } from './routes/proposals.js';
import { reviewRoutes } from './routes/reviews.js';
import { sessionRoutes } from './routes/sessions.js';
import { submissionRoutes } from './routes/submissions.js';
import { taskRoutes } from './routes/tasks.js';
import { uploadColumnRoutes } from './routes/upload-columns.js';
import { uploadRoutes } from './routes/uploads.js';
import { userRoutes } from './routes/users.js';

const GROUPS: readonly ((service: Service) => Route[])[] = [
  submissionRoutes,
  auditRoutes,
  auditReportRoutes,
  reviewRoutes,
  noticeRoutes,
  evidenceRoutes,
  examRoutes,
  examPlanRoutes,
  uploadRoutes,
  uploadColumnRoutes,
  catalogRoutes,
  conversationRoutes,
  chatCompletionRoutes,
  monitorRoutes,
  proposalRoutes,
  promptVersionRoutes,
  comparisonRoutes,
  inboxRoutes,
  taskRoutes,
  metricRoutes,
  keyRoutes,
  sessionRoutes,
  userRoutes,
  imageRatingRoutes,
];

export function allRoutes(service: Service): Route[] {
  const open = { method: 'GET', access: 'open' } as const;
  let description: Promise<object> | undefined;
  const routes: Route[] = [
    route(
      {
        ...open,
        path: '/health',
        name: 'getHealth',
        summary: 'Whether the API is up',
        reply: z.object({ status: z.literal('ok') }),
      },
      () => ({ status: 'ok' as const }),
    ),
    route(
      {
        ...open,
        path: '/openapi.json',
        name: 'getOpenApi',
        summary: 'This document',
        produces: ['application/json'],
      },
      async () => Response.json(await (description ??= describeApi(routes))),
    ),
    ...GROUPS.flatMap((group) => group(service)),
  ];
  return routes;
}
