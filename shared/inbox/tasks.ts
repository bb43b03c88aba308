import { z } from 'zod';
import type { Finding } from '../audits/common/finding.js';
import { Collection, type Page } from '../runtime/ports/collection.js';
import type { Runtime } from '../runtime/ports/runtime.js';
import { InputError, NotFoundError } from '../support/errors.js';
import { canonicalJson, sha256 } from '../support/hash.js';
import { idPrefixAt, newId } from '../support/ids.js';
import type { Actor } from '../evidence/evidence.js';
import { taskSchema, type Task, type TaskChange } from './task.js';
import type { Audit } from '../engine/audit.js';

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

const isUnfinished = ({ status }: Task): boolean => status === 'open' || status === 'in-progress';

function withoutAudit(task: Stored, { id, label }: Audit): Stored {
  const auditIds = task.auditIds.filter((each) => each !== id);
  const detail = task.auditIds[0] === id ? 'The audit that found this has been purged.' : task.detail;
  if (auditIds.length > 0) return { ...task, auditIds, detail };
  return {
    ...{
      ...task,
      auditIds,
      detail,
      title: 'A finding of a purged audit',
      nextStep: 'Audit again, or close this.',
    },
    subject: task.subject === label ? 'A purged file' : task.subject,
    history: task.history.map(({ note, ...entry }) => entry),
  };
}

/** What is to be done about each finding, by whom, and how far it has come. */
export class Tasks {
  private readonly tasks: Collection<Stored>;
  private readonly idsByFinding: Collection<string>;

  constructor(private readonly runtime: Pick<Runtime, 'records' | 'clock'>) {
    this.tasks = new Collection(runtime.records, 'tasks', storedSchema);
    this.idsByFinding = new Collection(runtime.records, 'task-findings', z.string());
  }

  /** A finding that comes again joins its task. If the task was done before that audit began, it is opened again. */
  async raise(finding: Finding): Promise<void> {
    const { key, auditId, ...facts } = finding;
    const id = await this.idOf(finding);
    await this.tasks.update(id, (task) => {
      const createdAt = this.now();
      if (!task)
        return {
          format: 1,
          id,
          ...facts,
          auditIds: [auditId],
          status: 'open',
          owner: null,
          createdAt,
          history: [],
        };
      if (task.auditIds.includes(auditId)) return undefined;
      const joined = { ...task, ...facts, auditIds: [auditId, ...task.auditIds].slice(0, AUDITS_REMEMBERED) };
      const doneAt = task.history.findLast(({ status }) => status === 'done')?.at;
      const isBack =
        task.status === 'done' && doneAt !== undefined && auditId >= idPrefixAt(Date.parse(doneAt));
      return isBack
        ? this.changed(joined, { status: 'open', note: `Found again by audit ${auditId}` }, SYSTEM)
        : joined;
    });
  }

  async close(finding: Finding, { reason, ...actor }: Actor & { readonly reason: string }): Promise<void> {
    await this.tasks.update(await this.idOf(finding), (task) =>
      task && isUnfinished(task) ? this.changed(task, { status: 'done', note: reason }, actor) : undefined,
    );
  }

  async change(id: string, change: TaskChange, actor: Actor): Promise<Task> {
    const { status, owner, note } = change;
    if ([status, owner, note].every((part) => part === undefined))
      throw new InputError('Give a status, an owner or a note.');
    if (status === 'dismissed' && note === undefined)
      throw new InputError('note: say why the task is dismissed.');
    return (await this.tasks.update(id, (task) => task && this.changed(task, change, actor))) ?? this.get(id);
  }

  async get(id: string): Promise<Task> {
    const task = await this.tasks.get(id);
    if (!task) throw new NotFoundError(`There is no task "${id}".`);
    return task;
  }

  /** Takes a purged audit's words out of its tasks. Each keeps its status, so that no purge closes one. */
  async forget(audit: Audit): Promise<void> {
    if (audit.verdict !== 'flagged' && audit.tags.monitor === undefined) return;
    for await (const { id, auditIds } of this.tasks.values()) {
      if (auditIds.includes(audit.id))
        await this.tasks.update(id, (task) => task && withoutAudit(task, audit));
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

  private changed(task: Stored, change: TaskChange, actor: Actor): Stored {
    const { status = task.status, owner = task.owner } = change;
    return { ...task, status, owner, history: [...task.history, { ...actor, at: this.now(), ...change }] };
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
