import { z } from 'zod';
import { Collection } from '../runtime/ports/collection.js';
import type { Runtime } from '../runtime/ports/runtime.js';
import { Upgrade } from '../runtime/ports/upgrade.js';
import { inBatches } from '../support/iterate.js';
import { isUnfinished, type Task } from './task.js';

const TASKS_PER_READ = 100;

const markSchema = z.object({ id: z.string(), revision: z.int() });
type Mark = z.infer<typeof markSchema>;

const keyOf = ({ id, revision }: Mark): string => `${id}/${revision}`;

/**
 * Finds the unfinished tasks without reading the closed ones. A task is marked before it opens, with the revision
 * that it then has. A mark is dropped only once its task is closed at a later one, so no crash or race hides a task.
 */
export class OpenTasks<Stored extends Task> {
  private readonly marks: Collection<Mark>;
  private readonly olderTasks: Upgrade<Stored>;

  constructor(
    runtime: Pick<Runtime, 'records' | 'clock'>,
    private readonly tasks: Collection<Stored>,
  ) {
    this.marks = new Collection(runtime.records, 'tasks-open', markSchema);
    this.olderTasks = new Upgrade(runtime, 'open-tasks', tasks, async (task) => {
      if (isUnfinished(task)) await this.mark(task.id, task.revision);
      return isUnfinished(task);
    });
  }

  async mark(id: string, revision: number): Promise<void> {
    await this.marks.insert(keyOf({ id, revision }), { id, revision });
  }

  /** Oldest first. */
  async *list(after?: string): AsyncGenerator<Task> {
    await this.olderTasks.run(Infinity);
    let last = after ?? '';
    for await (const marks of inBatches(this.marks.values({ after }), TASKS_PER_READ)) {
      const ids = [...new Set(marks.map(({ id }) => id))];
      const tasks = (await this.tasks.getMany(ids)).filter((task) => task !== undefined);
      await this.dropSpent(marks, tasks);
      // A task that opened again has several marks, which may straddle two reads.
      yield* tasks.filter((task) => isUnfinished(task) && task.id > last);
      last = ids.at(-1) ?? last;
    }
  }

  private async dropSpent(marks: readonly Mark[], tasks: readonly Task[]): Promise<void> {
    const closedAt = new Map(tasks.flatMap((task) => (isUnfinished(task) ? [] : [[task.id, task.revision]])));
    const spent = marks.filter(({ id, revision }) => revision < (closedAt.get(id) ?? 0));
    if (spent.length > 0) await this.marks.delete(...spent.map(keyOf));
  }
}
