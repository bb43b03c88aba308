import { z } from 'zod';
import { ConflictError } from '../support/errors.js';
import { sha256 } from '../support/hash.js';
import { dayOf } from '../support/dates.js';
import type { Actor } from '../evidence/evidence.js';
import type { Oversight } from '../review/oversight.js';
import type { CaseFile } from '../review/case-file.js';
import { answerDueOn } from '../review/deadline.js';
import { standingOf, type SignOff, type Step } from '../review/history.js';
import { factsFor, noticeDetailsSchema } from './facts.js';
import { noticeAsHtml } from './html.js';
import { noticeFormatSchema, noticeSchema, type Notice, type NoticeFormat } from '../review/notice-record.js';
import { reasonCheckSchema, stateCheckedReason, type ReasonCheck } from '../review/reason-check-record.js';
import { checkReasons } from './reason-check.js';
import { fillTemplate } from './template.js';

/** More are seldom helpful, though none that was principal may be left out. */
const USUAL_REASONS = 4;

export const noticeRequestSchema = noticeDetailsSchema.extend({
  format: noticeFormatSchema.default('pdf'),
  /** Makes the document, marked as a preview, without recording that a notice was made. */
  preview: z.boolean().default(false),
});
export type NoticeRequest = z.infer<typeof noticeRequestSchema>;

export const madeNoticeSchema = noticeSchema.pick({ dueOn: true, reasons: true }).extend({
  auditId: z.string(),
  caseId: z.string(),
  format: noticeFormatSchema,
  /** Its place in the case's history, from 1. A preview has none. */
  revision: z.int().nullable(),
  /** Absent when the reasons are the reviewer's own, which no model can speak for. */
  reasonCheck: reasonCheckSchema.optional(),
  /** What the officer should know before sending it. */
  warnings: z.array(z.string()),
  sha256: z.string(),
  document: z.base64(),
});
export type MadeNotice = z.infer<typeof madeNoticeSchema>;

export async function renderNotice(notice: Notice, format: NoticeFormat): Promise<Buffer> {
  return format === 'html'
    ? Buffer.from(noticeAsHtml(notice))
    : (await import('./pdf.js')).noticeAsPdf(notice);
}

export async function makeNotice(
  oversight: Oversight,
  file: CaseFile,
  request: NoticeRequest,
  actor: Actor,
): Promise<MadeNotice> {
  const { reviews, config } = oversight;
  const { audit, result } = file;
  const { format, preview } = request;
  const history = await reviews.history(audit.id, result.index);
  const at = oversight.now();
  const filled = fillTemplate(
    factsFor(file, history, request, { creditor: config.creditor, today: dayOf(at) }),
  );
  const notice = preview ? { ...filled, title: `Preview: ${filled.title}` } : filled;
  const document = await renderNotice(notice, format);
  const { signOff } = standingOf(history);
  const reasonCheck =
    signOff?.principalReasons?.source === 'draft' ? await checkReasons(oversight, file) : undefined;

  const step = {
    type: 'notice',
    ...actor,
    at: oversight.now(),
    format,
    sha256: sha256(document),
    notice,
  } as const;
  return {
    auditId: audit.id,
    caseId: result.id,
    format,
    revision: preview ? null : await record(oversight, file, history, step),
    dueOn: notice.dueOn,
    reasons: notice.reasons,
    reasonCheck,
    warnings: warningsAbout(notice, signOff, reasonCheck),
    sha256: step.sha256,
    document: document.toString('base64'),
  };
}

/** The same document made again is the same notice. One made from a sign-off that was just corrected is none. */
async function record(
  { reviews }: Oversight,
  file: CaseFile,
  seen: readonly Step[],
  step: Extract<Step, { type: 'notice' }>,
): Promise<number> {
  for (let history = seen; ; history = await reviews.history(file.audit.id, file.result.index)) {
    const signedAt = history.findLastIndex(({ type }) => type === 'sign-off');
    if (signedAt >= seen.length)
      throw new ConflictError(
        `The sign-off of case ${file.result.id} was just corrected. Make the notice again.`,
      );
    const same = history.findLastIndex((other) => other.type === 'notice' && other.sha256 === step.sha256);
    if (same > signedAt) return same + 1;
    if (await reviews.append(file, history, step)) return history.length + 1;
  }
}

function warningsAbout(
  { date, dueOn, reasons, applicant }: Notice,
  signOff: SignOff | undefined,
  check: ReasonCheck | undefined,
): string[] {
  const doubtful = check?.reasons.filter(({ result }) => result !== 'made-a-difference') ?? [];
  return [
    ...doubtful.map((reason) => stateCheckedReason(reason, check?.failure)),
    date > dueOn && `This notice is late: it was due on ${dueOn}.`,
    signOff?.decision === 'counteroffer' &&
      `The counteroffer itself must reach the applicant by ${answerDueOn(signOff.completedOn)}.`,
    reasons.length > USUAL_REASONS &&
      `It gives ${reasons.length} reasons. More than ${USUAL_REASONS} is seldom helpful: keep those that were principal.`,
    applicant.length === 0 && 'It names no applicant, as none was given.',
  ].filter((warning) => warning !== false);
}
