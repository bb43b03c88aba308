// Audits in this process, with their options and reports.
export { Evenhand } from './service/evenhand.js';
export type { CaseDesk } from './service/case-desk.js';
export type { FoundCase } from './review/find.js';
export type * from './service/options.js';
export type * from './service/reports.js';
export type { CaseDifference as Finding, CaseResult } from './audits/counterfactual/index.js';
export type { ConfigDefinition } from './config/schema.js';
export type { DryRun } from './engine/forecast.js';
export type { BlindSpot, Verdict } from './engine/verdict.js';
export type { ExamView } from './exam/exam.js';
export type { Manifest } from './evidence/manifest.js';
export type { Verification } from './evidence/verify/verify.js';
export type { InboxFilter, InboxItem } from './inbox/item.js';
export type { TaskChange as InboxChange } from './inbox/task.js';
export type { ReportFormat } from './reports/render.js';

// A model of your own, and the faults that it may throw.
export type { OwnModel, OwnRequest } from './service/lent-models.js';
export type { CallOptions, Capabilities, Model } from './models/model.js';
export type { Reply } from './models/reply.js';
export type { DecisionRequest, ModelRequest, QuestionRequest } from './models/request.js';
export { Misconfigured, OutOfQuota, RequestRejected, RetryLater } from './models/faults.js';

// Audits on a deployment.
export { EvenhandClient, type AuditBody } from './client/client.js';
export { ApiError, type ConnectionOptions } from './client/connection.js';
export type { ConversationFilter, ListedConversation } from './chat/filter.js';
export type { AuditView } from './engine/audit-view.js';

// What a call may throw.
export { AbortError, UnfinishedError } from './service/follow.js';
export { InputError, UnavailableError } from './support/errors.js';
