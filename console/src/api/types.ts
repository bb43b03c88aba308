// The API's own types, so that a change to a reply fails the console's type check.
import type { z } from 'zod';
import type { newKeySchema } from '../../../shared/accounts/api-keys';
import type { guestPassSchema } from '../../../shared/accounts/guests';
import type { signInOptionsSchema } from '../../../shared/accounts/sessions';
import type { escalationSchema } from '../../../shared/audits/image/index';
import type { Domain as DomainDefinition } from '../../../shared/config/domain';
import type { Judging } from '../../../shared/config/chat';

export type { KeyInfo } from '../../../shared/accounts/api-keys';
export type { Principal } from '../../../shared/accounts/principal';
export type { Session } from '../../../shared/accounts/sessions';
export type { Authorization } from '../../../shared/accounts/oidc-schemas';
export type { Invitation, User } from '../../../shared/accounts/user';
export type { Change } from '../../../shared/evidence/changes';
export type { CaseResult, ShownAnswer } from '../../../shared/audits/counterfactual/index';
export type { ImageResult } from '../../../shared/audits/image/index';
export type { OutcomesPreview } from '../../../shared/audits/outcomes/index';
export type { PromptsAnalysis } from '../../../shared/audits/prompts/index';
export type { Assessment } from '../../../shared/judging/assessment';
export type { TextResult } from '../../../shared/audits/text/index';
export type { Conversation, Message } from '../../../shared/chat/conversation';
export type { Role } from '../../../shared/config/api';
export type { JudgedCategory, Judging } from '../../../shared/config/chat';
export type { UploadColumns } from '../../../shared/domains/upload-columns';
export type { AuditView as Audit } from '../../../shared/engine/audit-view';
export type { DryRun } from '../../../shared/engine/forecast';
export type { JournalEntry } from '../../../shared/engine/task-record';
export type { Scalar } from '../../../shared/models/request';
export type { Alert, Run } from '../../../shared/drift/monitors/monitor';
export type { MonitorView as Monitor } from '../../../shared/drift/monitors/view';
export type { Comparison } from '../../../shared/drift/prompts/comparison';
export type { Attempt, Proposal } from '../../../shared/drift/prompts/proposal';
export type { ExamView as Exam } from '../../../shared/exam/exam';
export type { SavedPlan } from '../../../shared/exam/saved-plans';
export type { Task } from '../../../shared/inbox/task';
export type { MadeNotice } from '../../../shared/notices/issue';
export type { Block, BlockOf, Cell, DescribedReport } from '../../../shared/reports/blocks';
export type { Drawing } from '../../../shared/reports/parts/drawing';
export type { CreditorGaps } from '../../../shared/config/oversight';
export type { Manifest } from '../../../shared/evidence/manifest';
export type { FoundCase } from '../../../shared/review/find';
export type { FinalDecision, SignedOff, Step } from '../../../shared/review/history';
export type { ListedEntry as QueueEntry } from '../../../shared/review/listed';
export type { Offer } from '../../../shared/review/notice-record';
export type { ReviewState } from '../../../shared/review/review-state';
export type { OverrideReport } from '../../../shared/review/overrides';
export type { Packet } from '../../../shared/review/packet';
export type { QueueCounts, Stage } from '../../../shared/review/queue';
export type { Page } from '../../../shared/runtime/ports/collection';

export type NewKey = z.infer<typeof newKeySchema>;
export type SignInOptions = z.infer<typeof signInOptionsSchema>;
export type GuestPass = z.infer<typeof guestPassSchema>;
export type ImageEscalation = z.infer<typeof escalationSchema>;

export interface List<Item> {
  readonly items: Item[];
}

export interface Model {
  readonly name: string;
  readonly provider: string;
  readonly model?: string;
  readonly takesDocuments?: true;
}

export type Domain = Pick<DomainDefinition, 'subject'> & {
  readonly name: string;
  readonly attributes: Pick<DomainDefinition['attributes'][number], 'name' | 'label' | 'byDefault'>[];
};

export interface ChatSetup {
  readonly models: string[];
  readonly defaultModel: string | null;
  readonly judges: string[];
  readonly settings: Judging;
}
