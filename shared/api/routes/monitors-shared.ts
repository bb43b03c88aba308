import { z } from 'zod';
import type { Principal } from '../../accounts/principal.js';
import type { Submission } from '../../engine/submit.js';
import type { Test } from '../../drift/monitors/read-audit.js';
import type { Act } from '../../evidence/evidence.js';
import { actorOf, signedBy, words } from '../../evidence/people.js';
import type { Service } from '../../service/service.js';
import { InputError } from '../../support/errors.js';
import { parseInput } from '../../support/parse-input.js';
import { requireNamedModel } from '../guards.js';
import { idSchema } from '../schemas.js';

export const inputShape = {
  cases: z.array(z.unknown()).min(1).max(10_000).optional().describe('Rows. Give this, or an upload'),
  upload: idSchema.optional().describe('The id of a file from /v1/uploads. Images come as a zip'),
};

export async function inputFrom(
  { uploads }: Service,
  { id }: Principal,
  { cases, upload }: { cases?: unknown[]; upload?: string },
): Promise<Submission['input']> {
  if (upload !== undefined && !cases) return uploads.asInput(upload, id);
  if (upload === undefined && cases) return { type: 'rows', rows: cases };
  throw new InputError('Body: give either "cases" or "upload".');
}

/** Checks the options, and every model that they would call. */
export async function requireNamedModels(
  service: Service,
  principal: Principal,
  { kind, options, model }: Test & { model: string },
): Promise<void> {
  const auditKind = await service.engine.kind(kind);
  for (const name of auditKind.modelsNamed(
    parseInput(auditKind.schemas.options, { ...options, model }, 'options'),
  ))
    requireNamedModel(service, name, 'model', principal);
}

export const actShape = { ...signedBy, reason: words(2000) };

export const actOf = (principal: Principal, { by, reason }: { by?: string; reason: string }): Act => ({
  ...actorOf(principal, by),
  reason,
});
