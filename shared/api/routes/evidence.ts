import { createPublicKey } from 'node:crypto';
import { z } from 'zod';
import { periodSchema } from '../../support/dates.js';
import { exportArchive } from '../../evidence/archive.js';
import { exportRequestSchema, readChunk, readLogPage } from '../../evidence/export.js';
import { logPageSchema, signedManifestSchema } from '../../evidence/manifest.js';
import { MOST_PURGED_AT_ONCE, retentionViewSchema } from '../../evidence/retention.js';
import { fingerprintOf } from '../../evidence/signatures.js';
import { actorOf, signedBy, words } from '../../evidence/people.js';
import type { Service } from '../../service/service.js';
import { parseInput } from '../../support/parse-input.js';
import { download } from '../download.js';
import { route, type Route } from '../route.js';
import { idParams, idSchema, pageOf, pageQuery } from '../schemas.js';

const count = z.coerce.number().int().nonnegative();
const redacted = z.stringbool().default(false);

function exportRoutes({ oversight, runtime }: Service): Route[] {
  const { evidence } = oversight;
  const reading = { method: 'GET', access: 'compliance' } as const;
  return [
    route(
      {
        ...reading,
        path: '/v1/evidence/key',
        name: 'getEvidenceKey',
        summary: 'The public key that evidence is signed with',
        reply: z.object({ publicKey: z.string(), fingerprint: z.string() }),
      },
      async () => {
        const publicKey = await runtime.signer.publicKey();
        return { publicKey, fingerprint: fingerprintOf(createPublicKey(publicKey)) };
      },
    ),
    route(
      {
        ...reading,
        path: '/v1/evidence/archive',
        name: 'getEvidenceArchive',
        summary:
          'An export of one audit or a period, as one zip. One too large for a request is read in pieces',
        query: z.object({ auditId: idSchema.optional(), ...periodSchema.shape, redacted }),
        produces: ['application/zip'],
      },
      async ({ query }) => {
        const signed = await oversight.signManifest(parseInput(exportRequestSchema, query, 'Query'));
        return download(runtime, {
          name: 'evidence.zip',
          mediaType: 'application/zip',
          content: exportArchive(evidence, signed),
        });
      },
    ),
    route(
      {
        ...reading,
        method: 'POST',
        path: '/v1/evidence/manifests',
        name: 'signManifest',
        summary: 'Begin an export in pieces: sign the list of its logs, and where each ends',
        body: exportRequestSchema,
        reply: signedManifestSchema,
      },
      ({ body }) => oversight.signManifest(body),
    ),
    route(
      {
        ...reading,
        path: '/v1/evidence/logs/{id}',
        name: 'getLogPage',
        summary: 'The next parts of a log that a manifest lists',
        params: idParams,
        query: z.object({ after: count.default(0), parts: count, redacted }),
        reply: logPageSchema,
      },
      ({ params, query }) => readLogPage(evidence, params.id, query),
    ),
    route(
      {
        ...reading,
        path: '/v1/evidence/logs/{id}/files/{file}/{chunk}',
        name: 'getLogFileChunk',
        summary: 'One chunk of a file that a log names. Chunks count from 1',
        params: idParams.extend({ file: count, chunk: count }),
        produces: ['application/octet-stream'],
      },
      async ({ params: { id, file, chunk } }) => {
        const content = [await readChunk(evidence, id, file, chunk)];
        return download(runtime, { name: 'chunk', mediaType: 'application/octet-stream', content });
      },
    ),
  ];
}

function retentionRoutes({ oversight: { retention } }: Service): Route[] {
  const oneAudit = {
    method: 'POST',
    access: 'compliance',
    params: idParams,
    reply: retentionViewSchema,
  } as const;
  const act = z.strictObject({ ...signedBy, reason: words(2000) });
  const changeHold = (action: 'hold' | 'release', summary: string): Route =>
    route(
      {
        ...oneAudit,
        path: `/v1/audits/{id}/${action}`,
        name: `${action}Audit`,
        summary,
        body: act.extend({ name: words(200) }),
      },
      ({ principal, params, body: { by, name, reason } }) =>
        retention[action](params.id, name, { ...actorOf(principal, by), reason }),
    );
  return [
    route(
      {
        ...oneAudit,
        method: 'GET',
        path: '/v1/audits/{id}/retention',
        name: 'getRetention',
        summary: 'How long an audit is kept, its holds, and its purge if any',
      },
      ({ params }) => retention.view(params.id),
    ),
    changeHold('hold', 'Place a legal hold, under which an audit cannot be purged'),
    changeHold('release', 'Lift a legal hold'),
    route(
      {
        ...oneAudit,
        path: '/v1/audits/{id}/purge',
        name: 'purgeAudit',
        summary: 'Delete an audit with its reviews and evidence, for good, and log that',
        access: 'admin',
        body: act.extend({
          early: z.boolean().default(false).describe('Allows it within the retention period'),
        }),
      },
      ({ principal, params, body: { by, reason, early } }) =>
        retention.purge(params.id, { ...actorOf(principal, by), reason }, early),
    ),
    route(
      {
        method: 'GET',
        path: '/v1/evidence/expired',
        name: 'listExpired',
        summary: 'Audits past their retention period, those on hold included',
        access: 'compliance',
        query: pageQuery.pick({ cursor: true }),
        reply: pageOf(retentionViewSchema),
      },
      ({ query }) => retention.expired(query.cursor),
    ),
    route(
      {
        method: 'POST',
        path: '/v1/evidence/purges',
        name: 'purgeExpired',
        summary: 'Purge several audits that are past their retention period, stopping at one that is refused',
        access: 'admin',
        body: act.extend({ ids: z.array(idSchema).min(1).max(MOST_PURGED_AT_ONCE) }),
        reply: z.object({ items: z.array(retentionViewSchema) }),
      },
      async ({ principal, body: { by, reason, ids } }) => ({
        items: await retention.purgeExpired(ids, { ...actorOf(principal, by), reason }),
      }),
    ),
  ];
}

export const evidenceRoutes = (service: Service): Route[] => [
  ...exportRoutes(service),
  ...retentionRoutes(service),
];
