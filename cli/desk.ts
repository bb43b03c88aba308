import type { AuditFilter } from '../shared/engine/audit-filter.js';
import type { AuditInput } from '../shared/engine/audit-kind.js';
import type { AuditView } from '../shared/engine/audit-view.js';
import type { DryRun } from '../shared/engine/forecast.js';
import type { Submission } from '../shared/engine/submit.js';
import type { ReportSource } from '../shared/reports/source.js';

export interface AuditRequest extends Pick<
  Submission,
  'kind' | 'label' | 'tags' | 'metadata' | 'limits' | 'seed'
> {
  readonly options: object;
  readonly input: AuditInput;
}

/** Where a command's audits are run: in this process, or by a deployment. */
export interface Desk {
  submit(request: AuditRequest): Promise<AuditView>;
  dryRun(request: AuditRequest): Promise<DryRun>;
  get(id: string): Promise<AuditView>;
  /** Resolves when the audit has ended or paused. */
  finish(id: string): Promise<AuditView>;
  /** Newest first. */
  list(filter: AuditFilter): AsyncIterable<AuditView>;
  resume(id: string): Promise<AuditView>;
  cancel(id: string): Promise<AuditView>;
  report(id: string): Promise<ReportSource>;
  close(): Promise<void>;
}
