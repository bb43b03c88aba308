import { constants } from 'node:fs';
import { copyFile } from 'node:fs/promises';
import type { Command } from 'commander';
import { CONFIG_FILE } from '../../shared/config/load.js';
import { codeOf, InputError, messageOf } from '../../shared/support/errors.js';
import { packageFile } from '../../shared/support/package-files.js';
import { print } from '../output.js';

export function define(command: Command): void {
  command.action(async () => {
    try {
      await copyFile(packageFile('examples', CONFIG_FILE), CONFIG_FILE, constants.COPYFILE_EXCL);
    } catch (error) {
      const cause =
        codeOf(error) === 'EEXIST' ? 'it already exists, and was left as it is.' : messageOf(error);
      throw new InputError(`Cannot write ${CONFIG_FILE}: ${cause}`);
    }
    print(`Wrote ${CONFIG_FILE}. Name your models in it, then run "evenhand doctor".`);
  });
}
