import { z } from 'zod';
import { mayReadOwned, type Principal } from '../../accounts/principal.js';
import { zipOf } from '../../evidence/archive.js';
import { examViewSchema, type Exam } from '../../exam/exam.js';
import { DOCUMENTS, drawDocument, examReport, storedPackage } from '../../exam/package.js';
import { planSchema } from '../../exam/plan.js';
import { describedReportSchema } from '../../reports/blocks.js';
import type { Service } from '../../service/service.js';
import { download } from '../download.js';
import { route, type Route } from '../route.js';
import { idParams, idSchema, pageOf, pageQuery } from '../schemas.js';

export function examRoutes(service: Service): Route[] {
  const { exams, uploads, runtime } = service;
  const one = { method: 'GET', access: 'submitter', params: idParams } as const;
  const readable = (principal: Principal, id: string): Promise<Exam> =>
    exams.get(id, (exam) => mayReadOwned(principal, exam));
  return [
    route(
      {
        method: 'POST',
        path: '/v1/exams',
        name: 'startExam',
        summary: "Run a plan's analyses on an uploaded file. None starts unless all fit it",
        access: 'submitter',
        headers: z.object({ 'idempotency-key': z.string().min(1).max(255).optional() }),
        body: z.strictObject({
          plan: planSchema,
          upload: idSchema.describe('The id of a file from /v1/uploads'),
        }),
        status: 202,
        reply: examViewSchema,
      },
      async ({ principal: { id: owner }, body: { plan, upload }, headers }) => {
        const input = await uploads.asInput(upload, owner);
        return exams.view(
          await exams.start({ plan, input, owner, idempotencyKey: headers['idempotency-key'] }),
        );
      },
    ),
    route(
      {
        method: 'GET',
        path: '/v1/exams',
        name: 'listExams',
        summary: 'The exams that the caller may read, newest first',
        access: 'submitter',
        query: pageQuery,
        reply: pageOf(examViewSchema),
      },
      async ({ principal, query: { limit, cursor } }) => {
        const matches = (exam: Exam): boolean => mayReadOwned(principal, exam);
        const page = await exams.records.page({ limit, after: cursor, descending: true, matches });
        return { ...page, items: await Promise.all(page.items.map((exam) => exams.view(exam))) };
      },
    ),
    route(
      {
        ...one,
        path: '/v1/exams/{id}',
        name: 'getExam',
        summary: "An exam's status and verdict, and each analysis's audit",
        reply: examViewSchema,
      },
      async ({ principal, params }) => exams.view(await readable(principal, params.id)),
    ),
    route(
      {
        ...one,
        path: '/v1/exams/{id}/findings',
        name: 'getExamFindings',
        summary: "The report's opening page, as blocks",
        reply: describedReportSchema,
      },
      async ({ principal, params }) => {
        const { title, blocks } = await examReport(exams, await readable(principal, params.id));
        return { title, blocks: blocks.slice(0, 1) };
      },
    ),
    route(
      {
        ...one,
        path: '/v1/exams/{id}/report',
        name: 'getExamReport',
        summary: "An exam's report or its workbook",
        query: z.object({ format: z.enum(['pdf', 'xlsx']).default('pdf') }),
        produces: Object.values(DOCUMENTS).map(({ mediaType }) => mediaType),
      },
      async ({ principal, params, query: { format } }) => {
        const content = [await drawDocument(exams, await readable(principal, params.id), format)];
        return download(runtime, { ...DOCUMENTS[format], content });
      },
    ),
    route(
      {
        ...one,
        path: '/v1/exams/{id}/package',
        name: 'getExamPackage',
        summary: 'The report, the workbook and the signed evidence, as one zip',
        access: 'compliance',
        produces: ['application/zip'],
      },
      async ({ principal, params }) => {
        const content = zipOf(await storedPackage(service, await readable(principal, params.id)));
        return download(runtime, { name: `${params.id}.zip`, mediaType: 'application/zip', content });
      },
    ),
  ];
}
