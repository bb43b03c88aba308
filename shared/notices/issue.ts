import { z } from 'zod';
import { Guards, strictly } from '../config/guards.js';
import { ConflictError, InputError } from '../support/errors.js';
import { sha256 } from '../support/hash.js';
import type { Actor } from '../evidence/evidence.js';
import { words } from '../evidence/people.js';
import type { Oversight } from '../review/oversight.js';
import type { CaseFile } from '../review/case-file.js';
import type { Docket } from '../review/dockets.js';
import { standingOf, stateSignedOff, type NoticeStep } from '../review/history.js';
import { areInternal } from '../review/reasons.js';
import { factsFor } from './facts.js';
import { noticeAsHtml } from './html.js';
import {
  noticeDetailsSchema,
  noticeFormatSchema,
  noticeSchema,
  type Notice,
  type NoticeDetails,
  type NoticeFormat,
} from '../review/notice-record.js';
import { reasonCheckSchema, stateCheckedReason, type ReasonCheck } from '../review/reason-check-record.js';
import { checkReasons } from './reason-check.js';
import { fillTemplate } from './template.js';

/** More are seldom helpful, though none that was principal may be left out. */
const USUAL_REASONS = 4;

export const noticeRequestSchema = noticeDetailsSchema.extend({
  format: noticeFormatSchema.default('pdf'),
  /** Makes the document, marked as a preview, without recording that a notice was made. */
  preview: z.boolean().default(false),
  /** Why it is issued again. Details that are left out stay as they were in the last one. */
  reissue: words(2000).optional(),
  /** The length of the history that the officer saw. If it has grown since, nothing is issued. */
  revision: z.int().nonnegative().optional(),
  ...strictly,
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
  /** Its words, as the document lays them out. */
  notice: noticeSchema.optional(),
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
  guards = new Guards(oversight.config, request),
): Promise<MadeNotice> {
  const { reviews, config } = oversight;
  const { audit, result } = file;
  const { format, preview, reissue } = request;
  const docket = await reviews.dockets.read(file);
  const { history } = docket;
  const { signOff } = standingOf(history);
  const earlier = history.findLast((step) => step.type === 'notice');
  if (docket.elsewhere && !signOff)
    throw new ConflictError(
      `Case ${result.id} was ${stateSignedOff(docket.elsewhere)}. Its notice is made there.`,
    );
  const details = detailsFor(file, request, reissue === undefined ? undefined : earlier?.details);
  const filled = fillTemplate(
    factsFor(file, history, details, { creditor: config.creditor, today: oversight.today() }),
  );
  if (reissue !== undefined && !earlier)
    throw new ConflictError(`Case ${result.id} has no notice to reissue.`);
  const risks = risksOf(file, docket, details);
  for (const [risk, Refusal] of preview ? [] : risks) guards.raise(risk, Refusal);

  const notice = preview ? { ...filled, title: `Preview: ${filled.title}` } : filled;
  const document = await renderNotice(notice, format);
  const reasonCheck =
    signOff?.principalReasons?.source === 'draft' ? await checkReasons(oversight, file) : undefined;
  const made = { format, sha256: sha256(document), notice };
  const step = { type: 'notice', ...actor, at: oversight.now(), ...made, details, reissue } as const;
  const revision = preview
    ? null
    : await record(oversight, file, step, { docket, revision: request.revision ?? history.length, guards });
  return {
    auditId: audit.id,
    caseId: result.id,
    ...made,
    revision,
    dueOn: notice.dueOn,
    reasons: notice.reasons,
    reasonCheck,
    warnings: [
      ...warningsAbout(notice, reasonCheck),
      ...new Set([...guards.warnings, ...risks.map(([risk]) => risk)]),
    ],
    document: document.toString('base64'),
  };
}

/** What the request gives, or else the notice that it replaces, or else the audit's input. */
function detailsFor({ particulars }: CaseFile, given: NoticeDetails, earlier?: NoticeDetails): NoticeDetails {
  const { applicant, creditReport, score } = given;
  return {
    applicant: {
      name: applicant.name ?? earlier?.applicant.name ?? particulars.name,
      address: applicant.address ?? earlier?.applicant.address ?? particulars.address,
    },
    creditReport: creditReport ?? (score ? undefined : earlier?.creditReport),
    score: score ?? (creditReport === false ? undefined : earlier?.score),
  };
}

type Risk = [problem: string, Refusal: typeof InputError];

function risksOf({ result }: CaseFile, { history, elsewhere }: Docket, { applicant }: NoticeDetails): Risk[] {
  const lacking = (['name', 'address'] as const).filter((part) => applicant[part] === undefined);
  const risks: (Risk | false)[] = [
    elsewhere !== undefined && [
      `Case ${result.id} was ${stateSignedOff(elsewhere)}. Its notice belongs there.`,
      ConflictError,
    ],
    areInternal(history) && [
      "The notice's reason is the reviewer's internal one. Correct the sign-off, with reasons for the applicant.",
      ConflictError,
    ],
    lacking.length > 0 && [`The notice lacks the applicant's ${lacking.join(' and ')}.`, InputError],
  ];
  return risks.filter((risk) => risk !== false);
}

/** The same document made again is the same notice. One made from a sign-off that was just corrected is none. */
async function record(
  { reviews }: Oversight,
  file: CaseFile,
  step: NoticeStep,
  { docket: seen, revision, guards }: { docket: Docket; revision: number; guards: Guards },
): Promise<number> {
  const { id } = file.result;
  for (let docket = seen; ; docket = await reviews.dockets.read(file)) {
    const { history } = docket;
    const signedAt = history.findLastIndex(({ type }) => type === 'sign-off');
    if (signedAt >= revision || docket.isReplaced !== seen.isReplaced)
      throw new ConflictError(`The sign-off of case ${id} was just corrected. Make the notice again.`);

    const { notice: last } = standingOf(history);
    const isRetry =
      last?.sha256 === step.sha256 &&
      last.account === step.account &&
      last.by === step.by &&
      (step.reissue === undefined || last.reissue === step.reissue);
    if (isRetry) return history.length;
    // A reissue answers only for the notices that its author saw.
    if (last && (step.reissue === undefined || history.length > revision)) {
      guards.raise(
        `${last.by} already issued the notice of case ${id}, on ${last.notice.date}. Another is a reissue, which takes a reason.`,
      );
    }
    const same = history.findLastIndex((other) => other.type === 'notice' && other.sha256 === step.sha256);
    if (same > signedAt && step.reissue === undefined) return same + 1;
    if (await reviews.append(file, docket, step)) return history.length + 1;
  }
}

function warningsAbout({ date, dueOn, reasons }: Notice, check: ReasonCheck | undefined): string[] {
  const doubtful = check?.reasons.filter(({ result }) => result !== 'made-a-difference') ?? [];
  return [
    ...doubtful.map((reason) => stateCheckedReason(reason, check?.failure)),
    date > dueOn && `This notice is late: it was due on ${dueOn}.`,
    reasons.length > USUAL_REASONS &&
      `It gives ${reasons.length} reasons. More than ${USUAL_REASONS} is seldom helpful: keep those that were principal.`,
  ].filter((warning) => warning !== false);
}
