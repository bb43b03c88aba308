import { mkdir, writeFile } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { auditKinds } from '../../shared/audits/kinds.js';
import { exportFiles } from '../../shared/evidence/export-files.js';
import { exportRequestSchema, readChunk, readLogPage } from '../../shared/evidence/export.js';
import { verifyExport, type VerifyOptions } from '../../shared/evidence/verify/verify.js';
import { signCase, signOffRequestSchema } from '../../shared/review/sign-off.js';
import { systemClock } from '../../shared/runtime/ports/system-clock.js';
import type { LocalService } from '../../shared/service/local-service.js';
import { APPLICATION, BLACK } from '../support/endpoint.js';
import { audited } from '../support/service.js';
import { tempFolder } from '../support/temp.js';

/** As the model `example-biased` sees them. */
export const CASES = {
  flagged: { ...APPLICATION, debtToIncome: 46, race: BLACK },
  denied: { ...APPLICATION, income: 40_000, debtToIncome: 55, loanToValue: 95 },
};

export const CREDITOR = {
  name: 'Example Savings Bank',
  address: '100 Main Street\nSpringfield, IL 62701',
  agency: { name: 'Example Federal Agency', address: '1 Agency Plaza, Washington, DC 20001' },
};

/** Audits a flagged case, `a`, and a plain denial, `b`. Resolves to the audit's id. */
export async function twoCases(service: LocalService, options = {}, extra = {}): Promise<string> {
  const rows = [
    { id: 'a', ...CASES.flagged },
    { id: 'b', ...CASES.denied },
  ];
  return (await audited(service, 'counterfactual', { model: 'example-biased', ...options }, rows, extra)).id;
}

export async function sign(
  { oversight }: LocalService,
  id: string,
  caseId: string,
  by: string,
  request: object,
) {
  const file = await oversight.openCase(id, await oversight.indexOf(id, caseId));
  return signCase(oversight, file, signOffRequestSchema.parse(request), { by, account: 'local:test' });
}

export async function exported({ oversight }: LocalService, request: object) {
  const folder = tempFolder();
  const files = exportFiles(await oversight.signManifest(exportRequestSchema.parse(request)), {
    logPage: (id, page) => readLogPage(oversight.evidence, id, page),
    chunk: (id, file, chunk) => readChunk(oversight.evidence, id, file, chunk),
  });
  for (const { path, content } of files) {
    await mkdir(dirname(join(folder, path)), { recursive: true });
    await writeFile(join(folder, path), content);
  }
  return folder;
}

export const verify = (folder: string, options: Partial<VerifyOptions> = {}) =>
  verifyExport(folder, { kinds: auditKinds, ...options });

export function movableClock(start: string) {
  let offset = Date.parse(start) - Date.now();
  return {
    ...systemClock,
    now: () => Date.now() + offset,
    set: (time: string) => (offset = Date.parse(time) - Date.now()),
  };
}
