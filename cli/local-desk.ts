import { matchesFilter } from '../shared/engine/audit-filter.js';
import { viewAudit, type AuditView } from '../shared/engine/audit-view.js';
import type { Audit } from '../shared/engine/audit.js';
import type { LocalService } from '../shared/service/local-service.js';
import type { Desk } from './desk.js';
import { localUser } from './local.js';

export function localDesk(service: LocalService): Desk {
  const { engine } = service;
  const view = (audit: Audit): Promise<AuditView> => viewAudit(engine, audit);
  return {
    async submit(request) {
      // An audit that could not be sealed is refused before it spends a call.
      await service.runtime.signer.publicKey();
      return view(await engine.submit({ ...request, owner: localUser() }));
    },
    dryRun: (request) => engine.dryRun(request),
    get: (id) => engine.store.get(id).then(view),
    finish: (id) => service.finish(id).then(view),
    async *list(filter) {
      for await (const audit of engine.store.audits.values({ descending: true })) {
        if (matchesFilter(audit, filter)) yield await view(audit);
      }
    },
    resume: (id) => engine.resume(id).then(view),
    cancel: (id) => engine.cancel(id).then(view),
    report: (id) => service.report(id),
    close: () => service.close(),
  };
}
