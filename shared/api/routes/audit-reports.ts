import { z } from 'zod';
import { auditFolder } from '../../engine/audit-store.js';
import { reportHeadSchema } from '../../engine/report.js';
import { journalEntrySchema } from '../../engine/task-record.js';
import { compareModels, modelComparisonSchema } from '../../audits/counterfactual/index.js';
import { describedReportSchema } from '../../reports/blocks.js';
import { describeReport } from '../../reports/describe.js';
import { renderReport, REPORT_FORMATS } from '../../reports/render.js';
import { withDecisions } from '../../review/listed.js';
import type { Service } from '../../service/service.js';
import { NotFoundError } from '../../support/errors.js';
import { indexKey } from '../../support/ids.js';
import { collect } from '../../support/iterate.js';
import { download } from '../download.js';
import { readableAudit } from '../guards.js';
import { route, type Route } from '../route.js';
import { caseParams, idParams, pageOf } from '../schemas.js';
import { resultsPage, resultsQuery } from './results-page.js';

const resultSchema = z.unknown().describe("One item's result, as in the JSON report of the audit's kind");

export function auditReportRoutes(service: Service): Route[] {
  const { engine, runtime } = service;
  const reading = { method: 'GET', access: 'submitter', params: idParams } as const;
  return [
    route(
      {
        ...reading,
        path: '/v1/audits/{id}/summary',
        name: 'getAuditSummary',
        summary: 'The report, less its list of cases',
        reply: reportHeadSchema,
      },
      async ({ principal, params }) => engine.report(await readableAudit(service, principal, params.id)),
    ),
    route(
      {
        ...reading,
        path: '/v1/audits/{id}/report',
        name: 'downloadReport',
        summary: 'The whole report, as a file. A large one may be behind a redirect',
        query: z.object({
          format: z.enum(['json', 'html', 'csv', 'junit']).default('json'),
          signOffs: z
            .stringbool()
            .default(false)
            .describe(
              'Adds the decisions to a report that the first release stored. Later ones always have them',
            ),
        }),
        produces: Object.values(REPORT_FORMATS).map(({ mediaType }) => mediaType),
      },
      async ({ principal, params, query: { format, signOffs } }) => {
        const { id } = await readableAudit(service, principal, params.id);
        const { extension, mediaType } = REPORT_FORMATS[format];
        const content = renderReport(await service.report(id, { always: signOffs }), format);
        return download(runtime, { name: `evenhand-${id}.${extension}`, mediaType, content });
      },
    ),
    route(
      {
        ...reading,
        path: '/v1/audits/{id}/blocks',
        name: 'getReportBlocks',
        summary:
          'The report as blocks to draw on a screen. They are the same few types for every kind of audit',
        reply: describedReportSchema,
      },
      async ({ principal, params }) => {
        const { id } = await readableAudit(service, principal, params.id);
        return describeReport(await service.report(id), 'screen');
      },
    ),
    route(
      {
        ...reading,
        path: '/v1/audits/{id}/differences',
        name: 'compareAuditedModels',
        summary:
          'How the models of several decision audits of the same cases differ in their response to attributes',
        query: z.object({
          from: z
            .string()
            .regex(/^\w{1,40}(,\w{1,40}){0,6}$/)
            .describe("The other audits' ids, joined by commas"),
        }),
        reply: reportHeadSchema.extend(modelComparisonSchema.shape),
      },
      async ({ principal, params, query }) => {
        const audits = await Promise.all(
          [params.id, ...query.from.split(',')].map((id) => readableAudit(service, principal, id)),
        );
        const { head } = await compareModels(await Promise.all(audits.map(({ id }) => service.report(id))));
        return { ...head, ...modelComparisonSchema.parse(head) };
      },
    ),
    route(
      {
        ...reading,
        path: '/v1/audits/{id}/cases',
        name: 'listCases',
        summary: 'The results so far, in input order. Each is here as soon as its own case ends',
        query: resultsQuery,
        reply: pageOf(resultSchema),
      },
      async ({ principal, params, query }) => {
        const audit = await readableAudit(service, principal, params.id);
        await service.oversight.upgrade();
        const page = await resultsPage(engine.store.results(audit.id), query);
        return { ...page, items: await collect(withDecisions(service.oversight, audit, page.items)) };
      },
    ),
    route(
      {
        ...reading,
        path: '/v1/audits/{id}/cases/{index}',
        name: 'getCase',
        summary: "One case's result",
        params: caseParams,
        reply: resultSchema,
      },
      async ({ principal, params }) => {
        const { id } = await readableAudit(service, principal, params.id);
        const record = await engine.store.results(id).get(indexKey(params.index));
        if (!record) throw new NotFoundError(`Audit ${id} has no result at index ${params.index}.`);
        return record.result;
      },
    ),
    route(
      {
        ...reading,
        path: '/v1/audits/{id}/cases/{index}/exchanges',
        name: 'listExchanges',
        summary: 'Every request and raw reply for one case',
        params: caseParams,
        reply: z.object({ items: z.array(journalEntrySchema) }),
      },
      async ({ principal, params }) => {
        const { id } = await readableAudit(service, principal, params.id);
        return { items: await engine.store.journalOf(id, params.index) };
      },
    ),
    route(
      {
        ...reading,
        path: '/v1/audits/{id}/files',
        name: 'downloadAuditFile',
        summary: 'A file that was kept with the audit, such as an image',
        query: z.object({ key: z.string().max(500).describe('As a result gives it') }),
        produces: ['application/octet-stream'],
      },
      async ({ principal, params, query: { key } }) => {
        const { id } = await readableAudit(service, principal, params.id);
        const isOwn = key.startsWith(auditFolder(id)) && /^(\w[\w.-]{0,200}\/)+\w[\w.-]{0,200}$/.test(key);
        const bytes = isOwn ? await runtime.blobs.get(key) : undefined;
        if (!bytes) throw new NotFoundError(`Audit ${id} has no such file.`);
        const name = key.slice(key.lastIndexOf('/') + 1);
        return download(runtime, { name, mediaType: 'application/octet-stream', content: [bytes] });
      },
    ),
  ];
}
