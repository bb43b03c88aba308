import { z } from 'zod';
import type { Principal } from '../../accounts/principal.js';
import { auditViewSchema, viewAudit } from '../../engine/audit-view.js';
import { auditLimitsSchema, metadataSchema } from '../../engine/audit.js';
import { dryRunSchema } from '../../engine/forecast.js';
import type { Submission } from '../../engine/submit.js';
import type { Service } from '../../service/service.js';
import { InputError, TooLargeError } from '../../support/errors.js';
import { parseInput } from '../../support/parse-input.js';
import { requireNamedModel } from '../guards.js';
import { route, type Route } from '../route.js';
import { idSchema } from '../schemas.js';

/** Inline cases are stored before the reply, which must come within API Gateway's 29 seconds. */
const MAX_INLINE_CASES = 10_000;

const commonFields = {
  cases: z.array(z.unknown()).min(1).optional().describe('The rows to audit. Give this, or an upload'),
  upload: idSchema.optional().describe('The id of a file from /v1/uploads'),
  label: z.string().min(1).max(200).optional(),
  webhook: idSchema
    .optional()
    .describe('A configured webhook, to call when the audit ends or pauses, or a case is signed off'),
  metadata: metadataSchema.optional(),
  seed: z.string().max(100).optional(),
  ...auditLimitsSchema.shape,
};

/** Every other field is an option of the kind, whose own schema refuses what it does not know. */
const bodySchema = z.looseObject({ kind: z.string(), ...commonFields });

async function documentedBody({ kinds }: Service): Promise<z.ZodType> {
  const bodies = Object.entries(kinds).map(async ([name, load]) => {
    const { options } = (await load()).schemas;
    const own: z.ZodRawShape = options instanceof z.ZodObject ? options.shape : {};
    return z.strictObject({ kind: z.literal(name), ...commonFields, ...own });
  });
  return z.union(await Promise.all(bodies));
}

async function toSubmission(
  service: Service,
  principal: Principal,
  body: z.infer<typeof bodySchema>,
): Promise<Submission> {
  const { kind, cases, upload, label, webhook, metadata, seed, maxCalls, concurrency, ...options } = body;
  const auditKind = await service.engine.kind(kind);
  const parsed = parseInput(auditKind.schemas.options, options, 'Body');
  const models = auditKind.modelsNamed(parsed);
  const builtIn = (cases ?? upload) === undefined ? auditKind.builtInInput?.(parsed) : undefined;
  for (const model of models) requireNamedModel(service, model);
  if (webhook !== undefined && !Object.hasOwn(service.config.webhooks, webhook)) {
    throw new InputError(`webhook: "${webhook}" is not the name of a configured webhook.`);
  }
  return {
    kind,
    options,
    label: label ?? builtIn,
    seed,
    metadata,
    owner: principal.id,
    input: await inputOf(service, principal, builtIn === undefined ? cases : [], upload),
    tags: webhook === undefined ? {} : { webhook },
    limits: { maxCalls, concurrency: await withinModelLimits(service, models, concurrency) },
  };
}

async function inputOf(
  service: Service,
  { id }: Principal,
  cases?: unknown[],
  upload?: string,
): Promise<Submission['input']> {
  if (upload !== undefined && !cases) return service.uploads.asInput(upload, id);
  if (upload !== undefined || !cases) throw new InputError('Body: give either "cases" or "upload".');
  if (cases.length > MAX_INLINE_CASES) {
    throw new TooLargeError(
      `cases: a request may hold ${MAX_INLINE_CASES} at most. Send more through /v1/uploads.`,
    );
  }
  return { type: 'rows', rows: cases };
}

/** A caller may go gentler on a model than its configuration does, never harder. */
async function withinModelLimits(
  service: Service,
  names: string[],
  wanted?: number,
): Promise<number | undefined> {
  if (wanted === undefined) return undefined;
  const models = await Promise.all(names.map((name) => service.models.resolve(name)));
  return Math.min(wanted, ...models.map(({ limits }) => limits.concurrency));
}

export function submissionRoutes(service: Service): Route[] {
  const { engine } = service;
  const submitting = {
    method: 'POST',
    access: 'submitter',
    body: bodySchema,
    documentedBody: () => documentedBody(service),
  } as const;
  return [
    route(
      {
        ...submitting,
        path: '/v1/audits',
        name: 'submitAudit',
        summary: 'Start an audit of one case, a batch or an uploaded file',
        headers: z.object({ 'idempotency-key': z.string().min(1).max(255).optional() }),
        status: 202,
        reply: auditViewSchema,
      },
      async ({ principal, body, headers }) => {
        const submission = await toSubmission(service, principal, body);
        return viewAudit(
          engine,
          await engine.submit({ ...submission, idempotencyKey: headers['idempotency-key'] }),
        );
      },
    ),
    route(
      {
        ...submitting,
        path: '/v1/dry-runs',
        name: 'dryRunAudit',
        summary: "Check an audit's input, and estimate its calls and cost",
        reply: dryRunSchema,
      },
      async ({ principal, body }) => engine.dryRun(await toSubmission(service, principal, body)),
    ),
  ];
}
