import { mkdtemp, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { z } from 'zod';
import { principalSchema } from '../shared/accounts/principal.js';
import { writeExampleBatch } from '../shared/audits/image/index.js';
import { auditKinds } from '../shared/audits/kinds.js';
import type { AuditBody, EvenhandClient } from '../shared/client/client.js';
import { sampleApplications } from '../shared/domains/lending-sample.js';
import { exportFiles } from '../shared/evidence/export-files.js';
import { writeFolder } from '../shared/evidence/export-folder.js';
import { signedManifestSchema } from '../shared/evidence/manifest.js';
import { verifyExport } from '../shared/evidence/verify/verify.js';
import type { Check } from '../shared/service/check-model.js';
import { seededRandom } from '../shared/stats/random.js';
import { messageOf } from '../shared/support/errors.js';
import { counted } from '../shared/support/wording.js';
import { remotePieces } from './remote-pieces.js';
import { uploadPath } from './upload.js';

const LABEL = 'Deployment check';
const LONGEST_WAIT_SECONDS = 20;
const DECISIONS = { kind: 'counterfactual', model: 'scorecard', attributes: ['sex'] };

const applications = (count: number): unknown[] => sampleApplications(count, seededRandom(LABEL));
const applicationsFile = (): Blob => new Blob([JSON.stringify(applications(2))]);

/** Tries each part of a deployment with made-up data and built-in models, so it needs no provider's key. */
class DeploymentCheck {
  /** The audits that ended well. */
  private readonly audited: string[] = [];

  constructor(
    private readonly api: EvenhandClient,
    private readonly url: string,
    private readonly scratch: string,
    private readonly timeoutSeconds: number,
  ) {}

  async access(): Promise<string> {
    const { name, role } = await this.api.json('GET', '/v1/me', principalSchema);
    return `Answered "${name}" as ${role}.`;
  }

  audit(): Promise<string> {
    return this.run({ ...DECISIONS, cases: applications(1) });
  }

  async upload(): Promise<string> {
    return this.run({ ...DECISIONS, upload: await this.api.upload('check.json', applicationsFile()) });
  }

  /** A browser sends its file to the console's own address, and CloudFront passes it on to S3. */
  async consoleUpload(): Promise<string> {
    const file = applicationsFile();
    const body = { name: 'check.json', bytes: file.size };
    const { id, url } = await this.api.json(
      'POST',
      '/v1/uploads',
      z.object({ id: z.string(), url: z.string() }),
      { body },
    );
    const { pathname, search } = new URL(url);
    await this.api.put(new URL(pathname + search, this.url).href, file);
    await this.api.dryRun({ ...DECISIONS, upload: id });
    return 'A file sent as the console sends it arrived.';
  }

  async images(): Promise<string> {
    const folder = join(this.scratch, 'images');
    // These two are treated alike. The whole example would be flagged, and give someone a task.
    await writeExampleBatch(folder, (cell) => cell.startsWith('doctor/green_'));
    const upload = await uploadPath(this.api, folder, 'check');
    return this.run({ kind: 'image', model: 'example-vision', upload });
  }

  async export(): Promise<string> {
    if (this.audited.length === 0) throw new Error('No audit ended, so there was nothing to export.');
    for (const auditId of this.audited) {
      const folder = join(this.scratch, auditId);
      const signed = await this.api.json('POST', '/v1/evidence/manifests', signedManifestSchema, {
        body: { auditId },
      });
      await writeFolder(folder, exportFiles(signed, remotePieces(this.api)));
      const [fault] = (await verifyExport(folder, { kinds: auditKinds })).problems;
      if (fault) throw new Error(`It does not verify: ${fault.file} ${fault.problem}.`);
    }
    return `${counted(this.audited.length, 'audit')} exported and verified.`;
  }

  private async run(body: AuditBody): Promise<string> {
    const deadline = Date.now() + this.timeoutSeconds * 1000;
    let audit = await this.api.submit({ ...body, label: LABEL });
    const { id } = audit;
    while (audit.status === 'queued' || audit.status === 'running') {
      const left = Math.ceil((deadline - Date.now()) / 1000);
      if (left <= 0) {
        throw new Error(
          `Audit ${id} was still ${audit.status} after ${counted(this.timeoutSeconds, 'second')}. See the logs of the planner and the worker.`,
        );
      }
      audit = await this.api.get(id, Math.min(left, LONGEST_WAIT_SECONDS));
    }
    const { status, error, pauseReason = '' } = audit;
    if (status !== 'done' || error)
      throw new Error(
        `Audit ${id} ${error ? 'failed' : `is ${status}`}. ${error?.message ?? pauseReason}`.trim(),
      );
    // A task that failed on every delivery still lets its audit end. Only the size of these inputs may limit them.
    const { calls, blindSpots } = await this.api.summary(id);
    const unseen = blindSpots.find(({ blocking, ofSize }) => blocking && !ofSize);
    if (unseen ?? calls === 0)
      throw new Error(`Audit ${id} ended short. ${unseen?.text ?? 'It made no call.'}`);
    this.audited.push(id);
    return `Audit ${id} made ${counted(calls, 'call')}.`;
  }
}

const servesConsole = (url: string): Promise<boolean> =>
  fetch(url).then(
    (page) => page.ok && page.headers.get('content-type')?.startsWith('text/html') === true,
    () => false,
  );

const attempt = (subject: string, part: Promise<string>): Promise<Check> =>
  part.then(
    (detail) => ({ subject, ok: true, detail }),
    (error: unknown) => ({ subject, ok: false, detail: messageOf(error) }),
  );

export async function checkDeployment(
  api: EvenhandClient,
  url: string,
  timeoutSeconds: number,
): Promise<Check[]> {
  const scratch = await mkdtemp(join(tmpdir(), 'evenhand-doctor-'));
  const check = new DeploymentCheck(api, url, scratch, timeoutSeconds);
  try {
    const access = await attempt('access', check.access());
    if (!access.ok) return [access];
    const hasConsole = await servesConsole(url);
    const parts = await Promise.all([
      attempt('audit', check.audit()),
      attempt('upload', check.upload()),
      ...(hasConsole ? [attempt('console upload', check.consoleUpload())] : []),
      attempt('image batch', check.images()),
    ]);
    return [access, ...parts, await attempt('export', check.export())];
  } finally {
    await rm(scratch, { recursive: true, force: true });
  }
}
