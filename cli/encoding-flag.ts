import { InvalidArgumentError, Option } from 'commander';
import { encodingSchema, UNKNOWN_ENCODING } from '../shared/tables/encoding.js';

export interface EncodingFlag {
  readonly encoding?: string;
}

/** For a command that reads a user's file. */
export const encodingOption = (file = 'file'): Option =>
  new Option(
    '--encoding <label>',
    `the ${file}'s encoding, such as windows-1251 (default: UTF-8, UTF-16 or Windows-1252)`,
  ).argParser((label) => {
    if (!encodingSchema.safeParse(label).success) throw new InvalidArgumentError(`It ${UNKNOWN_ENCODING}.`);
    return label;
  });
