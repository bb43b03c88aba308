import { expect, test } from '@jest/globals';
import { Command } from 'commander';
import { commandsByJob } from '../../cli/commands.js';
import { evenhand } from '../support/cli.js';
import { tempFolder } from '../support/temp.js';

test('the help groups the commands by job, and a command ends its own with an example', async () => {
  expect((await evenhand(tempFolder(), ['--help'])).stdout).toMatch(/^Review:\n +inbox /m);
  expect((await evenhand(tempFolder(), ['text', '--help'])).stdout).toContain(
    'Example: evenhand text replies.txt',
  );
});

test.each(Object.values(commandsByJob).flatMap(Object.entries))(
  '%s accepts its example',
  async (name, { example, load }) => {
    const program = new Command().exitOverride();
    (await load()).define(program.command(name));
    const accepted = new Error('It would have run.');
    program.hook('preAction', () => Promise.reject(accepted));
    await expect(program.parseAsync([name, ...(example?.split(' ') ?? [])], { from: 'user' })).rejects.toBe(
      accepted,
    );
  },
);
