import type { AuditInput } from '../shared/engine/audit-kind.js';
import type { AuditView } from '../shared/engine/audit-view.js';
import type { Status } from '../shared/engine/audit.js';
import type { DryRun } from '../shared/engine/forecast.js';
import type { Submission } from '../shared/engine/submit.js';
import type { ReportSource } from '../shared/reports/source.js';

export interface AuditRequest extends Pick<
  Submission,
  'kind' | 'options' | 'label' | 'tags' | 'limits' | 'seed'
> {
  readonly input: AuditInput;
}

export interface ListRequest {
  readonly limit: number;
  readonly kind?: string;
  readonly status?: Status;
}

/** Where a command's audits are run: in this process, or by a deployment. */
export interface Desk {
  submit(request: AuditRequest): Promise<AuditView>;
  dryRun(request: AuditRequest): Promise<DryRun>;
  get(id: string): Promise<AuditView>;
  /** Resolves when the audit has ended or paused. */
  finish(id: string): Promise<void>;
  list(request: ListRequest): Promise<AuditView[]>;
  resume(id: string): Promise<void>;
  cancel(id: string): Promise<AuditView>;
  report(id: string): Promise<ReportSource>;
  close(): Promise<void>;
}
