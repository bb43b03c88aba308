import { join } from 'node:path';
import { InputError } from '../../support/errors.js';
import { withTempFolder } from '../../support/temp-folder.js';
import { whole } from '../../support/wording.js';
import { isGzip, isParquet, isZip } from '../bytes.js';
import type { Table, TableSource } from '../table.js';
import { UTF_16_MARK } from '../text.js';
import { delimitedSplitter } from './delimited.js';
import { readRange, type LargeFile, type Splitter } from './large-file.js';
import { parquetSplitter } from './parquet.js';

const OPENING_BYTES = 1024;
/** An object or a list, after any byte order mark. */
const JSON_OPENING = /^(?:\xef\xbb\xbf)?\s*(?:\{\s*"|\[\s*[[{])/;

/** The file's splitter, or else what kind of file it is that has none. */
export async function splitterOf(file: LargeFile): Promise<Splitter | string> {
  const opening = (await readRange(file, 0, OPENING_BYTES)).toString('latin1');
  if (isParquet(opening)) return parquetSplitter;
  if (isGzip(opening)) return 'compressed with gzip';
  if (isZip(opening)) return 'a workbook or a zip';
  if (UTF_16_MARK.test(opening) || new TextDecoder(file.encoding).encoding.startsWith('utf-16'))
    return 'UTF-16';
  return JSON_OPENING.test(opening) ? 'JSON' : delimitedSplitter;
}

export async function requireSplitter(file: LargeFile): Promise<Splitter> {
  const splitter = await splitterOf(file);
  if (typeof splitter !== 'string') return splitter;
  throw new InputError(
    `${file.name} is ${whole(file.bytes / 1e6)} MB, too much for one worker, and cannot be split as it is ${splitter}. ` +
      'Save it as Parquet or as plain UTF-8 CSV, or audit it on your own machine.',
  );
}

/** Lends a small file, of which `open` gives the columns and the sample that it would of the whole. */
export function withStart<T>(
  file: LargeFile,
  splitter: Splitter,
  open: (start: TableSource) => Promise<Table>,
  use: (start: TableSource & { type: 'path' }) => Promise<T>,
): Promise<T> {
  return withTempFolder(async (folder) => {
    const start = {
      type: 'path',
      path: join(folder, 'start'),
      name: file.name,
      encoding: file.encoding,
    } as const;
    await splitter.writeStart(file, start.path, () => open(start));
    return use(start);
  });
}
