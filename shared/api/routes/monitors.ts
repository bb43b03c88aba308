import { z } from 'zod';
import { alertSchema, runViewSchema } from '../../drift/monitors/monitor.js';
import { monitorNameSchema, monitorRequestSchema } from '../../drift/monitors/request.js';
import { sendersNamed } from '../../drift/monitors/senders.js';
import { monitorViewSchema } from '../../drift/monitors/view.js';
import { actorOf } from '../../evidence/people.js';
import type { Service } from '../../service/service.js';
import { InputError } from '../../support/errors.js';
import { requireNamedModel } from '../guards.js';
import { route, type Route } from '../route.js';
import { pageOf, pageQuery } from '../schemas.js';
import { actOf, actShape, inputFrom, inputShape, requireNamedModels } from './monitors-shared.js';

const params = z.object({ name: monitorNameSchema });

export function monitorRoutes(service: Service): Route[] {
  const { monitors, proposals } = service.drift;
  const reading = { method: 'GET', access: 'officer' } as const;
  const acting = { method: 'POST', access: 'compliance', reply: monitorViewSchema } as const;
  return [
    route(
      {
        ...acting,
        path: '/v1/monitors',
        name: 'addMonitor',
        summary: 'Watch a model for drift, by a frozen panel or by its live audits',
        body: monitorRequestSchema.extend({
          ...inputShape,
          live: z.boolean().default(false),
          from: z
            .array(z.string().trim().min(1).max(300))
            .max(50)
            .optional()
            .describe(
              "Submitters, by a key's name or an email address, whose live audits may set the baseline",
            ),
        }),
        status: 201,
      },
      async ({ principal, body: { cases, upload, live, from: senders, ...request } }) => {
        await requireNamedModels(service, principal, request);
        if (request.writer !== undefined) requireNamedModel(service, request.writer, 'writer', principal);
        if (live && (cases ?? upload) !== undefined)
          throw new InputError('Body: a live monitor takes no panel.');
        if (senders && !live) throw new InputError('Only a live monitor has senders.');
        const from = senders && (await sendersNamed(service, senders));
        const input = live ? undefined : await inputFrom(service, principal, { cases, upload });
        const monitor = await monitors.add({ ...request, from }, input, actorOf(principal));
        const { name: subject, model, kind, every } = monitor;
        await service.changes.record('monitor-added', actorOf(principal), { subject, model, kind, every });
        return monitor;
      },
    ),
    route(
      {
        ...reading,
        path: '/v1/monitors',
        name: 'listMonitors',
        summary: 'Every monitor, by name',
        reply: z.object({ items: z.array(monitorViewSchema) }),
      },
      async () => ({ items: await monitors.list() }),
    ),
    route(
      {
        ...reading,
        path: '/v1/monitors/{name}',
        name: 'getMonitor',
        summary: 'A monitor, with its open alert',
        params,
        reply: monitorViewSchema,
      },
      ({ params: { name } }) => monitors.view(name),
    ),
    route(
      {
        method: 'DELETE',
        access: 'compliance',
        path: '/v1/monitors/{name}',
        name: 'removeMonitor',
        summary: 'Remove a monitor and its panel. Its audits stay',
        params,
      },
      async ({ principal, params: { name } }) => {
        await monitors.remove(name);
        await service.changes.record('monitor-removed', actorOf(principal), { subject: name });
        return undefined;
      },
    ),
    route(
      {
        ...acting,
        path: '/v1/monitors/{name}/runs',
        name: 'runMonitor',
        summary: 'Run the panel now, or take up the run or trial under way',
        params,
        status: 202,
      },
      async ({ params: { name } }) => {
        const { alert, panel } = await monitors.view(name);
        if (alert) await proposals.resume(alert.id);
        if (panel !== null || !alert) await monitors.run(name);
        return monitors.view(name);
      },
    ),
    route(
      {
        ...reading,
        path: '/v1/monitors/{name}/runs',
        name: 'listMonitorRuns',
        summary: 'Figures over time, with changes of prompt and model. Newest first',
        params,
        query: pageQuery,
        reply: pageOf(runViewSchema),
      },
      ({ params: { name }, query: { limit, cursor } }) => monitors.runs(name, limit, cursor),
    ),
    route(
      {
        ...reading,
        path: '/v1/monitors/{name}/alerts',
        name: 'listMonitorAlerts',
        summary: 'Alerts, open and resolved. Newest first',
        params,
        query: pageQuery,
        reply: pageOf(alertSchema),
      },
      async ({ params: { name }, query: { limit, cursor } }) =>
        monitors.store
          .alerts(await monitors.store.get(name))
          .page({ limit, after: cursor, descending: true }),
    ),
    route(
      {
        ...acting,
        path: '/v1/monitors/{name}/resolve',
        name: 'resolveMonitor',
        summary: 'Resolve the open alert, or set a new baseline',
        params,
        body: z.strictObject({ ...actShape, newBaseline: z.boolean().default(false) }),
      },
      async ({ principal, params: { name }, body }) => {
        const [monitor, act] = [await monitors.store.get(name), actOf(principal, body)];
        const { newBaseline } = body;
        await monitors.resolve(monitor, { ...act, newBaseline });
        const facts = { subject: name, alert: monitor.alert?.id, newBaseline };
        await service.changes.record('monitor-resolved', act, facts);
        return monitors.view(name);
      },
    ),
  ];
}
