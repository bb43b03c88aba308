import { Option, type Command } from 'commander';
import { apiPath } from '../../shared/client/connection.js';
import { taskSchema, taskStatusSchema, type Task } from '../../shared/inbox/task.js';
import { paint, textTable, wrapped } from '../../shared/reports/parts/terminal.js';
import { collect } from '../../shared/support/iterate.js';
import { withApi } from '../connect.js';
import { changeFrom, describeHistory, updateCommand, type ChangeFlags } from '../handling.js';
import { withCommonFlags, type CommonFlags } from '../options.js';
import { printResult } from '../output.js';

const describeTask = (task: Task): string[] => [
  paint.strong(task.title),
  `Task ${task.id}, about ${task.subject}${task.example ? ' (an example)' : ''}: ${task.status}, with ${task.owner ?? 'no owner'}`,
  '',
  ...wrapped(task.detail),
  ...wrapped(task.nextStep, 'Next: '),
  ...wrapped(task.auditIds.join(', '), 'Audits: '),
  ...describeHistory(task),
];

export function define(tasks: Command): void {
  withCommonFlags(tasks.command('list', { isDefault: true }).description('list tasks, newest first'))
    .addOption(
      new Option('--status <status>', 'which')
        .choices([...taskStatusSchema.options, 'unfinished', 'any'])
        .default('unfinished'),
    )
    .option('--owner <name>', "only this person's")
    .option('--audit <id>', 'only those that this audit found')
    .action(async (flags: CommonFlags & { status: string; owner?: string; audit?: string }) => {
      const query = {
        status: flags.status === 'any' ? undefined : flags.status,
        owner: flags.owner,
        audit: flags.audit,
      };
      const all = await withApi(flags, (api) => collect(api.items('/v1/tasks', taskSchema, query)));
      const rows = all.map(({ id, status, owner, subject, title }) => [
        id,
        status,
        owner ?? '-',
        subject,
        title,
      ]);
      printResult(flags, all, () =>
        all.length === 0
          ? ['There are no such tasks.']
          : textTable(['Id', 'Status', 'Owner', 'About', 'Task'], rows),
      );
    });

  withCommonFlags(tasks.command('show').description('show a task, with its history'))
    .argument('<id>', "the task's id")
    .action(async (id: string, flags: CommonFlags) => {
      const task = await withApi(flags, (api) => api.json('GET', apiPath`/v1/tasks/${id}`, taskSchema));
      printResult(flags, task, () => describeTask(task));
    });

  updateCommand(tasks, 'task').action(async (id: string, flags: ChangeFlags) => {
    const task = await withApi(flags, (api) =>
      api.json('PATCH', apiPath`/v1/tasks/${id}`, taskSchema, { body: changeFrom(flags) }),
    );
    printResult(flags, task, () => describeTask(task));
  });
}
