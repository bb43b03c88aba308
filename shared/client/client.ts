import { randomUUID } from 'node:crypto';
import { createReadStream } from 'node:fs';
import { stat } from 'node:fs/promises';
import { z } from 'zod';
import {
  listedConversationSchema,
  type ConversationFilter,
  type ListedConversation,
} from '../chat/filter.js';
import type { AuditFilter } from '../engine/audit-filter.js';
import { auditViewSchema, type AuditView } from '../engine/audit-view.js';
import { dryRunSchema, type DryRun } from '../engine/forecast.js';
import { reportHeadSchema, type ReportHead } from '../engine/report.js';
import { journalEntrySchema, type JournalEntry } from '../engine/task-record.js';
import { examViewSchema, type ExamView } from '../exam/exam.js';
import type { Plan } from '../exam/plan.js';
import { inboxItemSchema, type InboxFilter, type InboxItem } from '../inbox/item.js';
import type { TaskChange } from '../inbox/task.js';
import type { ReportFormat } from '../reports/render.js';
import type { KindName, ResultOf, SummaryOf } from '../service/reports.js';
import { apiPath, Connection, type Content } from './connection.js';

const WAIT_SECONDS = 20;
const LARGEST_PAGE = 500;

/**
 * The body of `POST /v1/audits`. Any further field is an option of the kind, such as `model`.
 *
 * @example
 * const body: AuditBody = { kind: 'counterfactual', model: 'underwriter', cases: [application] };
 */
export interface AuditBody {
  readonly kind: string;
  readonly cases?: readonly unknown[];
  readonly upload?: string;
  readonly label?: string;
  readonly webhook?: string;
  /** Your own keys, which lists and webhooks give back. */
  readonly metadata?: Readonly<Record<string, unknown>>;
  readonly [option: string]: unknown;
}

/**
 * A typed client of the audit routes. `json`, `items` and `send` reach all the others.
 *
 * @example
 * const client = new EvenhandClient({ url, key });
 * const { id } = await client.submit({ kind: 'counterfactual', model: 'underwriter', cases });
 * const { verdict } = await client.finish(id);
 */
export class EvenhandClient extends Connection {
  /** Resolves to the id to submit as `upload`. */
  async upload(name: string, content: Content): Promise<string> {
    const address = z.object({ id: z.string(), url: z.string() });
    const { id, url } = await this.json('POST', '/v1/uploads', address, {
      body: { name, bytes: content.size },
    });
    await this.put(url, content);
    return id;
  }

  /** Like `upload`, from the disk. On Node 20, `openAsBlob` silently cuts a file of over 4 GiB short. */
  async uploadFile(name: string, path: string): Promise<string> {
    return this.upload(name, {
      size: (await stat(path)).size,
      async *stream() {
        yield* createReadStream(path);
      },
    });
  }

  submit(body: AuditBody, idempotencyKey: string = randomUUID()): Promise<AuditView> {
    return this.json('POST', '/v1/audits', auditViewSchema, { body, idempotencyKey });
  }

  dryRun(body: AuditBody): Promise<DryRun> {
    return this.json('POST', '/v1/dry-runs', dryRunSchema, { body });
  }

  get(id: string, waitSeconds?: number): Promise<AuditView> {
    return this.json('GET', apiPath`/v1/audits/${id}`, auditViewSchema, { query: { wait: waitSeconds } });
  }

  /** Resolves when the audit has ended or paused. */
  async finish(id: string): Promise<AuditView> {
    for (;;) {
      const audit = await this.get(id, WAIT_SECONDS);
      if (audit.status !== 'queued' && audit.status !== 'running') return audit;
    }
  }

  /** Newest first. */
  list(filter: AuditFilter = {}): AsyncIterable<AuditView> {
    return this.items('/v1/audits', auditViewSchema, filter);
  }

  /** All that needs a person and that the key may see, most urgent first. */
  inbox(filter: InboxFilter = {}): AsyncIterable<InboxItem> {
    return this.items('/v1/inbox', inboxItemSchema, filter);
  }

  updateInboxItem(id: string, change: TaskChange): Promise<InboxItem> {
    return this.json('PATCH', apiPath`/v1/inbox/${id}`, inboxItemSchema, { body: change });
  }

  /** Newest first. The scope `all` needs the compliance role. */
  conversations(
    filter: ConversationFilter & { readonly scope?: 'own' | 'all' } = {},
  ): AsyncIterable<ListedConversation> {
    return this.items('/v1/conversations', listedConversationSchema, filter);
  }

  cancel(id: string): Promise<AuditView> {
    return this.json('POST', apiPath`/v1/audits/${id}/cancel`, auditViewSchema);
  }

  resume(id: string): Promise<AuditView> {
    return this.json('POST', apiPath`/v1/audits/${id}/resume`, auditViewSchema);
  }

  /** The report without its results. For any but a decision audit, name the kind: `summary<'text'>(id)`. */
  async summary<Kind extends KindName = 'counterfactual'>(id: string): Promise<SummaryOf<Kind>> {
    const head: ReportHead = await this.json('GET', apiPath`/v1/audits/${id}/summary`, reportHeadSchema);
    return head as SummaryOf<Kind>;
  }

  /** Each result, in input order. For any but a decision audit, name the kind: `cases<'text'>(id)`. */
  cases<Kind extends KindName = 'counterfactual'>(
    id: string,
    filter: { readonly verdict?: string } = {},
  ): AsyncIterable<ResultOf<Kind>> {
    // The server checked each against its kind's schema, and a newer one may add fields.
    const result = z.custom<ResultOf<Kind>>();
    return this.items(apiPath`/v1/audits/${id}/cases`, result, { ...filter, limit: LARGEST_PAGE });
  }

  async exchanges(id: string, index: number): Promise<JournalEntry[]> {
    const reply = z.object({ items: z.array(journalEntrySchema) });
    return (await this.json('GET', apiPath`/v1/audits/${id}/cases/${index}/exchanges`, reply)).items;
  }

  async file(id: string, key: string): Promise<Uint8Array> {
    const response = await this.send('GET', apiPath`/v1/audits/${id}/files`, { query: { key } });
    return new Uint8Array(await response.arrayBuffer());
  }

  /** Runs a plan on an uploaded file. */
  startExam(plan: Plan, upload: string, idempotencyKey: string = randomUUID()): Promise<ExamView> {
    return this.json('POST', '/v1/exams', examViewSchema, { body: { plan, upload }, idempotencyKey });
  }

  /** Resolves when each of its analyses has ended. */
  async finishExam(id: string): Promise<ExamView> {
    const read = (): Promise<ExamView> => this.json('GET', apiPath`/v1/exams/${id}`, examViewSchema);
    for (const { auditId, status } of (await read()).analyses)
      if (status !== 'purged') await this.finish(auditId);
    return read();
  }

  report(id: string, format: ReportFormat): Promise<Response> {
    return this.send('GET', apiPath`/v1/audits/${id}/report`, { query: { format } });
  }
}
