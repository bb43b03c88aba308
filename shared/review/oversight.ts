import type { Config } from '../config/schema.js';
import type { Audit } from '../engine/audit.js';
import type { Engine } from '../engine/engine.js';
import type { Runtime } from '../runtime/ports/runtime.js';
import { UPGRADE_MS, type Upgrade } from '../runtime/ports/upgrade.js';
import { ChangeLog } from '../evidence/changes.js';
import { Evidence, refusePurged } from '../evidence/evidence.js';
import { signManifest, type ExportRequest } from '../evidence/export.js';
import type { SignedManifest } from '../evidence/manifest.js';
import { purgeOf, type Purge } from '../evidence/purge.js';
import { Retention } from '../evidence/retention.js';
import { dayIn } from '../support/dates.js';
import { allEnded } from '../support/iterate.js';
import { openCase, reviewableAudit, type CaseFile } from './case-file.js';
import { Reviews } from './reviews.js';
import { reviewsUpgrade } from './upgrade.js';

/** All that follows an audit: its evidence, the review of its cases, and how long both are kept. */
export class Oversight {
  readonly evidence: Evidence;
  readonly changes: ChangeLog;
  readonly reviews: Reviews;
  readonly retention: Retention;
  private readonly olderCases: Upgrade<Audit>;

  constructor(
    readonly engine: Engine,
    readonly runtime: Runtime,
    readonly config: Config,
    /** Erases what other parts have copied from audits that are being purged. */
    private readonly eraseCopies: (purge: Purge) => Promise<void>,
  ) {
    this.changes = new ChangeLog(runtime);
    this.evidence = new Evidence(runtime, engine.store);
    this.reviews = new Reviews(runtime, engine.store, this.evidence, config.creditor.timeZone);
    this.retention = new Retention(this.evidence, config.retention.months, (ids) => this.removeRecords(ids));
    this.olderCases = reviewsUpgrade(this);
    engine.listen({
      onResult: (audit, record) => this.reviews.onResult(audit, record),
      onEnd: async (audit) => {
        await this.reviews.onEnd(audit);
        await this.evidence.seal(audit);
      },
    });
  }

  async openCase(auditId: string, index: number): Promise<CaseFile> {
    await this.refusePurged(auditId);
    await this.upgrade();
    return openCase(this.engine.store, auditId, index);
  }

  async reviewableAudit(auditId: string): Promise<Audit> {
    await this.refusePurged(auditId);
    return reviewableAudit(this.engine.store, auditId);
  }

  /** Comes before any use of the queue, a search or a case, since the command line has no scheduled work. */
  upgrade(): Promise<void> {
    return this.olderCases.run();
  }

  async indexOf(auditId: string, caseId: string): Promise<number> {
    await this.refusePurged(auditId);
    return this.reviews.indexOf(auditId, caseId);
  }

  /** Begins an export, once every sign-off is in its log. */
  async signManifest(request: ExportRequest): Promise<SignedManifest> {
    await this.reviews.repair();
    await this.changes.signWaiting();
    return signManifest(this.evidence, request, this.config.creditor.timeZone);
  }

  now(): string {
    return new Date(this.runtime.clock.now()).toISOString();
  }

  /** By the creditor's calendar. */
  today(): string {
    return dayIn(this.config.creditor.timeZone, this.runtime.clock.now());
  }

  /** Finishes what a crash or a time limit cut short. It never starts a purge. */
  async tick(): Promise<void> {
    await this.retention.finishPurges();
    await this.reviews.repair();
    await this.olderCases.run(UPGRADE_MS.tick);
  }

  private async refusePurged(auditId: string): Promise<void> {
    const custody = await this.evidence.custody.get(auditId);
    if (custody) refusePurged(custody);
  }

  private async removeRecords(auditIds: readonly string[]): Promise<void> {
    const purge = await purgeOf(this.engine.store, auditIds);
    await allEnded([this.eraseCopies(purge), ...purge.audits.map((audit) => this.reviews.remove(audit))]);
    await allEnded(auditIds.map((id) => this.engine.remove(id)));
  }
}
