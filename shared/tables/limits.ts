import { InputError } from '../support/errors.js';

// A small gzip or workbook can unpack to any size, so these are checked as it is read.

/** In characters: a line, a JSON record, or a spreadsheet's row. */
export const MAX_RECORD_LENGTH = 2_000_000;
/** Excel's own limit. */
export const MAX_SHEET_COLUMNS = 16_384;
export const MAX_JSON_DEPTH = 100;

interface Named {
  readonly name: string;
}

export const tooLong = ({ name }: Named, part: string): InputError =>
  new InputError(`${name} has a ${part} of over ${MAX_RECORD_LENGTH.toLocaleString('en-US')} characters.`);

export const tooDeep = ({ name }: Named): InputError =>
  new InputError(`${name} has a record that is nested over ${MAX_JSON_DEPTH} deep.`);
