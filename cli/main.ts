import { Command, CommanderError } from 'commander';
import { codeOf, LostError, messageOf, StorageError, UserError } from '../shared/support/errors.js';
import { packageVersion } from '../shared/support/package-files.js';
import { commandsByJob } from './commands.js';
import { EXIT } from './exit-codes.js';
import { refuseRepeatedOptions } from './options.js';
import { tell } from './output.js';

const EXIT_CODES_HELP =
  '\nExit codes: 0 not detected (or done), 1 flagged, 2 bad input or usage, 3 inconclusive or failed.';

export async function main(args: readonly string[]): Promise<void> {
  // Node exits with 1 on a crash, which a pipeline would read as "flagged".
  process.on('uncaughtException', (error) => process.exit(report(error)));
  process.stdout.on('error', (error) => {
    if (codeOf(error) !== 'EPIPE') process.exit(report(error));
  });

  try {
    const program = new Command('evenhand')
      .description('Audits AI for bias before a person signs off.')
      .version(packageVersion())
      .addHelpText('after', EXIT_CODES_HELP)
      .exitOverride();
    const wanted = args[0] === 'help' ? args[1] : args[0];
    for (const [job, commands] of Object.entries(commandsByJob)) {
      program.commandsGroup(`${job}:`);
      for (const [name, entry] of Object.entries(commands)) {
        const example = ['evenhand', name, entry.example ?? []].flat().join(' ');
        const command = program
          .command(name)
          .description(entry.summary)
          .addHelpText('after', `\nExample: ${example}`);
        if (name === wanted) (await entry.load()).define(command);
      }
    }
    refuseRepeatedOptions(program);
    await program.parseAsync(args, { from: 'user' });
  } catch (error) {
    process.exitCode = report(error);
  }
}

/** Shows an error, and returns the exit code for it. */
function report(error: unknown): number {
  if (error instanceof CommanderError) return error.exitCode === 0 ? EXIT.done : EXIT.badInput;
  const trace = process.env.EVENHAND_DEBUG && error instanceof Error ? error.stack : undefined;
  tell(...(trace ?? `error: ${messageOf(error)}`).split('\n'));
  if (error instanceof StorageError && !(error instanceof LostError))
    tell('Once that is mended, "evenhand resume <id>" finishes an audit from what was saved.');
  return error instanceof UserError ? EXIT.badInput : EXIT.inconclusive;
}
