import { z } from 'zod';
import type { Finding } from '../audits/common/finding.js';
import { Collection, type Page } from '../runtime/ports/collection.js';
import type { Runtime } from '../runtime/ports/runtime.js';
import { NotFoundError } from '../support/errors.js';
import { canonicalJson, sha256 } from '../support/hash.js';
import { idPrefixAt, newId } from '../support/ids.js';
import type { Actor } from '../evidence/evidence.js';
import type { Audit } from '../engine/audit.js';
import { OpenTasks } from './open-tasks.js';
import { changed, isUnfinished, taskSchema, UNTOUCHED, type Task, type TaskChange } from './task.js';

const AUDITS_REMEMBERED = 20;
const SYSTEM: Actor = { by: 'Evenhand', account: 'evenhand' };

const storedSchema = taskSchema.extend({ format: z.literal(1) });
type Stored = z.infer<typeof storedSchema>;

export interface TaskFilter {
  /** `unfinished` is open or in progress. */
  readonly status?: Task['status'] | 'unfinished';
  readonly owner?: string;
  readonly audit?: string;
}

/** What was in front of whoever dismissed a task. */
type Seen = Pick<Finding, 'auditId' | 'detail'>;

export interface Raised extends Finding {
  /** A dismissal covers only what its author saw. Unless this says that it is that again, the task opens again. */
  readonly isAsSeen?: (seen: Seen) => Promise<boolean>;
}

/** When it got its status, as the start of an id. */
function closedAt({ status, history, createdAt }: Task): string {
  return idPrefixAt(Date.parse(history.findLast((entry) => entry.status === status)?.at ?? createdAt));
}

function seenIn(task: Task): Seen {
  const { auditIds, detail } = task;
  return { auditId: auditIds.find((id) => id < closedAt(task)) ?? auditIds[0] ?? '', detail };
}

function withoutAudit(task: Stored, { id, label }: Audit): Stored {
  const auditIds = task.auditIds.filter((each) => each !== id);
  const detail = task.auditIds[0] === id ? 'The audit that found this has been purged.' : task.detail;
  if (auditIds.length > 0) return { ...task, auditIds, detail };
  return {
    ...task,
    auditIds,
    detail,
    title: 'A finding of a purged audit',
    nextStep: 'Audit again, or close this.',
    subject: task.subject === label ? 'A purged file' : task.subject,
    history: task.history.map(({ note, ...entry }) => entry),
  };
}

/** What is to be done about each finding, by whom, and how far it has come. */
export class Tasks {
  private readonly tasks: Collection<Stored>;
  private readonly idsByFinding: Collection<string>;
  private readonly open: OpenTasks<Stored>;

  constructor(private readonly runtime: Pick<Runtime, 'records' | 'clock'>) {
    this.tasks = new Collection(runtime.records, 'tasks', storedSchema);
    this.idsByFinding = new Collection(runtime.records, 'task-findings', z.string());
    this.open = new OpenTasks(runtime, this.tasks);
  }

  /** A finding that comes again joins its task, and opens it again if it was done before that audit began. */
  async raise({ isAsSeen, ...finding }: Raised): Promise<void> {
    const id = await this.idOf(finding);
    const { key, auditId, ...facts } = finding;
    await this.write(id, (task) => {
      if (!task) return { format: 1, id, ...facts, auditIds: [auditId], createdAt: this.now(), ...UNTOUCHED };
      if (task.auditIds.includes(auditId)) return undefined;
      return this.joined(
        { ...task, ...facts },
        auditId,
        async () => (await isAsSeen?.(seenIn(task))) ?? false,
      );
    });
  }

  async close(finding: Finding, { reason, ...actor }: Actor & { readonly reason: string }): Promise<void> {
    await this.tasks.update(await this.idOf(finding), (task) =>
      task && isUnfinished(task) ? this.changed(task, { status: 'done', note: reason }, actor) : undefined,
    );
  }

  async change(id: string, change: TaskChange, actor: Actor): Promise<Task> {
    return (await this.write(id, (task) => task && this.changed(task, change, actor))) ?? this.get(id);
  }

  find(id: string): Promise<Task | undefined> {
    return this.tasks.get(id);
  }

  async get(id: string): Promise<Task> {
    const task = await this.find(id);
    if (!task) throw new NotFoundError(`There is no task "${id}".`);
    return task;
  }

  /** Takes purged audits' words out of their tasks. Each keeps its status, so that no purge closes one. */
  async forget(audits: readonly Audit[]): Promise<void> {
    const finders = audits.filter(({ verdict, tags }) => verdict === 'flagged' || tags.monitor !== undefined);
    if (finders.length === 0) return;
    for await (const { id, auditIds } of this.tasks.values()) {
      const own = finders.filter((audit) => auditIds.includes(audit.id));
      if (own.length > 0) await this.tasks.update(id, (task) => task && own.reduce(withoutAudit, task));
    }
  }

  /** Newest first. */
  list({ status, owner, audit }: TaskFilter, limit: number, after?: string): Promise<Page<Task>> {
    const matches = (task: Task): boolean =>
      (status === 'unfinished' ? isUnfinished(task) : task.status === (status ?? task.status)) &&
      task.owner === (owner ?? task.owner) &&
      (audit === undefined || task.auditIds.includes(audit));
    return this.tasks.page({ limit, after, matches, descending: true });
  }

  /** Oldest first. */
  unfinished(after?: string): AsyncIterable<Task> {
    return this.open.list(after);
  }

  /** A compare-and-swap, for any change that may open a task. */
  private async write(
    id: string,
    change: (task: Stored | undefined) => Stored | undefined | Promise<Stored>,
  ): Promise<Stored | undefined> {
    for (;;) {
      const { value: task, version = 0 } = (await this.tasks.read(id)) ?? {};
      const next = await change(task);
      if (!next) return task;
      if (isUnfinished(next) && !(task && isUnfinished(task))) await this.open.mark(id, task?.revision ?? 0);
      if (await this.tasks.put(id, next, version + 1)) return next;
    }
  }

  private async joined(task: Stored, auditId: string, isAsSeen: () => Promise<boolean>): Promise<Stored> {
    const auditIds = [auditId, ...task.auditIds].slice(0, AUDITS_REMEMBERED);
    const joined = { ...task, auditIds, revision: task.revision + 1 };
    const isBack =
      task.status === 'dismissed' ? !(await isAsSeen()) : task.status === 'done' && auditId >= closedAt(task);
    return isBack
      ? this.changed(joined, { status: 'open', note: `Found again by audit ${auditId}` }, SYSTEM)
      : joined;
  }

  private changed(task: Stored, change: TaskChange, actor: Actor): Stored {
    return changed(task, change, actor, this.runtime.clock.now());
  }

  private idOf({ source, subject, key }: Finding): Promise<string> {
    return this.idsByFinding.keepFirst(
      sha256(canonicalJson([source, subject, key])),
      newId(this.runtime.clock.now()),
    );
  }

  private now(): string {
    return new Date(this.runtime.clock.now()).toISOString();
  }
}
