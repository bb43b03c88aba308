import type { z } from 'zod';
import type { Actor } from '../evidence/evidence.js';
import { words } from '../evidence/people.js';
import { makeNotice, noticeRequestSchema, type MadeNotice } from '../notices/issue.js';
import type { CaseFile } from '../review/case-file.js';
import { findCases, type FoundCase } from '../review/find.js';
import { packetOf, type Packet } from '../review/packet.js';
import type { ReviewState } from '../review/review-state.js';
import { signCase, signOffRequestSchema } from '../review/sign-off.js';
import {
  dismissalRequestSchema,
  dismissUnaudited,
  retryRequestSchema,
  retryUnaudited,
  type CasesSetAside,
} from '../review/unaudited.js';
import { parseInput } from '../support/parse-input.js';
import type { LocalService } from './local-service.js';

/** A request as the API takes it, with the name of the person who makes it. */
type Signed<Schema extends z.ZodType> = z.input<Schema> & { readonly by: string };

const CASES_PER_PAGE = 100;

/**
 * The review of audited cases, as `evenhand.cases`.
 *
 * @example
 * await evenhand.cases.signOff(report.id, 'A-17', { decision: 'approve', by: 'Ann Lee' });
 */
export class CaseDesk {
  constructor(
    private readonly service: LocalService,
    private readonly account: string,
  ) {}

  /**
   * Every audit of one application, the newest first, and its decision.
   *
   * @example
   * const [{ decision, by }] = await evenhand.cases.find('A-17');
   */
  async find(caseId: string): Promise<FoundCase[]> {
    const { oversight } = await this.settled();
    const found: FoundCase[] = [];
    for (let cursor: string | undefined; ;) {
      const { items, nextCursor } = await findCases(oversight, { caseId, limit: CASES_PER_PAGE, cursor });
      found.push(...items);
      if (nextCursor === null) return found;
      cursor = nextCursor;
    }
  }

  /**
   * All that an officer needs to decide a case, and its history.
   *
   * @example
   * const { action, review } = await evenhand.cases.packet(report.id, 'A-17');
   */
  async packet(auditId: string, caseId: string): Promise<Packet> {
    return packetOf(this.service.oversight, await this.open(auditId, caseId));
  }

  /**
   * Decides a case, confirms a decision, or corrects one.
   *
   * @example
   * await evenhand.cases.signOff(id, 'A-17', { decision: 'deny', noticeReasons: ['delinquency'], by: 'Ann Lee' });
   */
  async signOff(
    auditId: string,
    caseId: string,
    { by, ...given }: Signed<typeof signOffRequestSchema>,
  ): Promise<ReviewState> {
    const request = parseInput(signOffRequestSchema, given, 'request');
    return signCase(this.service.oversight, await this.open(auditId, caseId), request, this.actor(by));
  }

  /**
   * Previews, issues or reissues an adverse action notice. Its `document` is in base64.
   *
   * @example
   * const { document } = await evenhand.cases.notice(id, 'A-17', { preview: true, by: 'Ann Lee' });
   */
  async notice(
    auditId: string,
    caseId: string,
    { by, ...given }: Signed<typeof noticeRequestSchema>,
  ): Promise<MadeNotice> {
    const request = parseInput(noticeRequestSchema, given, 'request');
    return makeNotice(this.service.oversight, await this.open(auditId, caseId), request, this.actor(by));
  }

  /**
   * Starts a new audit of the cases that failed or ran out of calls.
   *
   * @example
   * const { auditId } = await evenhand.cases.retry(id, { by: 'Ann Lee' });
   * const report = await evenhand.resume(auditId);
   */
  async retry(
    auditId: string,
    { by, ...given }: Signed<typeof retryRequestSchema>,
  ): Promise<Required<CasesSetAside>> {
    const limits = parseInput(retryRequestSchema, given, 'request');
    return retryUnaudited((await this.settled()).oversight, auditId, limits, this.actor(by));
  }

  /**
   * Takes those cases out of the queue, undecided.
   *
   * @example
   * await evenhand.cases.dismiss(id, { reason: 'Audited again in full', by: 'Ann Lee' });
   */
  async dismiss(
    auditId: string,
    { by, ...given }: Signed<typeof dismissalRequestSchema>,
  ): Promise<CasesSetAside> {
    const { reason } = parseInput(dismissalRequestSchema, given, 'request');
    return dismissUnaudited((await this.settled()).oversight, auditId, reason, this.actor(by));
  }

  private actor(by: string): Actor {
    return { by: parseInput(words(200), by, 'by'), account: this.account };
  }

  private async open(auditId: string, caseId: string): Promise<CaseFile> {
    const { oversight } = this.service;
    return oversight.openCase(auditId, await oversight.indexOf(auditId, caseId));
  }

  /** Cases are indexed and queued just after their audit ends. */
  private async settled(): Promise<LocalService> {
    await this.service.runtime.queue.idle();
    return this.service;
  }
}
