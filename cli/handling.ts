import { Option, type Command } from 'commander';
import { taskStatusSchema, type Handling, type TaskChange } from '../shared/inbox/task.js';
import { wrapped } from '../shared/reports/parts/terminal.js';
import { withBy } from './monitor-flags.js';
import { minuteOf } from './monitor-text.js';
import { positiveInteger, withCommonFlags, type CommonFlags } from './options.js';

export type ChangeFlags = CommonFlags & TaskChange & { readonly by?: string };

/** The `update` of a task, and of any item of the inbox. */
export const updateCommand = (parent: Command, noun: string): Command =>
  withBy(
    withCommonFlags(parent.command('update').description(`set the ${noun}'s owner or status, or add a note`)),
  )
    .argument('<id>', `the ${noun}'s id`)
    .addOption(new Option('--status <status>', 'how far it has come').choices(taskStatusSchema.options))
    .option('--owner <name>', 'who is to do it; "" for nobody')
    .option('--note <text>', 'needed to dismiss it')
    .option('--revision <n>', 'the one that you read; refuses if it has changed since', positiveInteger);

export const changeFrom = ({ status, owner, note, revision, by }: ChangeFlags): object => ({
  ...{ status, note, revision, by },
  owner: owner === '' ? null : owner,
});

export const describeHistory = ({ history }: Handling): string[] =>
  history.flatMap(({ at, by, status, owner, note }) => {
    const parts = [status, owner === null ? 'no owner' : owner && `given to ${owner}`, note];
    return wrapped(`${minuteOf(at)} UTC, ${by}: ${parts.filter(Boolean).join('; ')}`, '  ');
  });
