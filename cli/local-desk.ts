import { viewAudit } from '../shared/engine/audit-view.js';
import type { Audit } from '../shared/engine/audit.js';
import type { LocalService } from '../shared/service/local-service.js';
import type { Desk } from './desk.js';
import { localUser } from './local.js';

export function localDesk(service: LocalService): Desk {
  const { engine } = service;
  return {
    submit: async (request) => viewAudit(engine, await engine.submit({ ...request, owner: localUser() })),
    dryRun: (request) => engine.dryRun(request),
    get: async (id) => viewAudit(engine, await engine.store.get(id)),
    async finish(id) {
      await service.finish(id);
    },
    async list({ limit, kind, status }) {
      const matches = (audit: Audit): boolean =>
        audit.kind === (kind ?? audit.kind) && audit.status === (status ?? audit.status);
      return Promise.all(
        (await engine.store.list({ limit, matches })).map((audit) => viewAudit(engine, audit)),
      );
    },
    async resume(id) {
      await engine.resume(id);
    },
    cancel: async (id) => viewAudit(engine, await engine.cancel(id)),
    report: (id) => service.report(id),
    close: () => service.close(),
  };
}
