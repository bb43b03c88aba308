import { auditKinds } from '../shared/audits/kinds.js';
import type { AuditBody, EvenhandClient } from '../shared/client/client.js';
import { loadKind } from '../shared/engine/audit-cache.js';
import { isReviewable } from '../shared/review/case-file.js';
import type { AuditRequest, Desk } from './desk.js';
import { uploadPath } from './upload.js';

export function remoteDesk(client: EvenhandClient): Desk {
  async function bodyOf(request: AuditRequest): Promise<AuditBody> {
    const { kind, options, input, label, metadata, limits, seed } = request;
    const source =
      input.type === 'rows'
        ? { cases: input.rows.length > 0 ? input.rows : undefined }
        : { upload: await uploadPath(client, input.path, input.name) };
    return { ...options, kind, label, metadata, seed, ...limits, ...source };
  }

  return {
    submit: async (request) => client.submit(await bodyOf(request)),
    dryRun: async (request) => client.dryRun(await bodyOf(request)),
    get: (id) => client.get(id),
    finish: (id) => client.finish(id),
    list: (filter) => client.list(filter),
    resume: (id) => client.resume(id),
    cancel: (id) => client.cancel(id),
    async report(id) {
      const [head, audit] = await Promise.all([client.summary(id), client.get(id)]);
      const kind = await loadKind(auditKinds, head.kind);
      return {
        head,
        resultsField: kind.resultsField,
        renderer: () => kind.renderer(),
        withSignOffs: isReviewable(audit),
        results: () => client.cases(id),
        journal: (index) => client.exchanges(id, index),
        file: (key) => client.file(id, key),
      };
    },
    close: () => Promise.resolve(),
  };
}
