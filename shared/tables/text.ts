import { ensureString } from 'ensure-string';
import { collect, type AnyIterable } from '../support/iterate.js';
import { readBytes, type NamedFile } from './bytes.js';
import { MAX_RECORD_LENGTH, tooLong } from './limits.js';

export const UTF_16_MARK = /^(?:\xff\xfe|\xfe\xff)/;
export const MAX_BYTES_IN_A_CHARACTER = 4;

type Text = Omit<NamedFile, 'path'>;

/** For a message about text that has zero bytes in it. */
export const UNMARKED_UTF_16 =
  'If it is UTF-16 with no byte order mark, give --encoding utf-16le or utf-16be.';

/** A space, comma or line end is a character by itself in every encoding but UTF-16, whose units come in twos. */
function lastCut(bytes: Buffer, after: number): number {
  for (let cut = (bytes.length - 1) & ~1; cut > after; cut -= 2) {
    const [left, right] = [bytes.readUInt8(cut - 1), bytes.readUInt8(cut)];
    const splitsSurrogates = (left & 0xfc) === 0xd8 || (right & 0xfc) === 0xdc;
    if (Math.min(left, right) < 0x30 && !splitsSurrogates) return cut;
  }
  return 0;
}

/** The decoder does not stream, so each piece is made a file of its own: whole characters, behind the mark. */
async function* readPieces(file: Text, chunks: AnyIterable<Buffer>): AsyncGenerator<Buffer> {
  let held: Buffer = Buffer.alloc(0);
  let mark: Buffer | undefined;
  for await (const chunk of chunks) {
    const bytes = Buffer.concat([held, chunk]);
    mark ??= Buffer.from(UTF_16_MARK.exec(bytes.toString('latin1', 0, 2))?.[0] ?? '', 'latin1');
    const cut = lastCut(bytes, held.length);
    held = cut === 0 ? bytes : Buffer.concat([mark, bytes.subarray(cut)]);
    if (held.length > MAX_RECORD_LENGTH * MAX_BYTES_IN_A_CHARACTER) throw tooLong(file, 'line');
    yield bytes.subarray(0, cut);
  }
  yield held;
}

/** Node 20 and 22 decode Windows-1252 as Latin-1, which has no € or curly quotes, unless told to `stream`. */
const withEuroAndQuotes = (text: string): string =>
  text.replace(/[\x80-\x9f]/g, (control) =>
    new TextDecoder('windows-1252').decode(Buffer.from(control, 'latin1'), { stream: true }),
  );

async function* decode(file: Text, chunks: AnyIterable<Buffer>): AsyncGenerator<string> {
  let afterReturn = false;
  for await (const piece of readPieces(file, chunks)) {
    const decoded = withEuroAndQuotes(ensureString(piece, { encoding: file.encoding }));
    if (decoded === '') continue;
    const text = afterReturn && decoded.startsWith('\n') ? decoded.slice(1) : decoded;
    afterReturn = decoded.endsWith('\r');
    yield text.includes('\r') ? text.replace(/\r\n?/g, '\n') : text;
  }
}

/** A file's text in pieces, with no byte order mark, and with `\n` for every kind of line end. */
export const readTextChunks = (file: NamedFile): AsyncGenerator<string> => decode(file, readBytes(file));

/** The whole of a text file, which may be gzip. Failures are `InputError`s. */
export const readText = async (file: NamedFile): Promise<string> =>
  (await collect(readTextChunks(file))).join('');

/** Every line, blank ones too, many at a time. */
export const readLines = (file: NamedFile): AsyncGenerator<string[]> => linesIn(file, readBytes(file));

export async function* linesIn(file: Text, chunks: AnyIterable<Buffer>): AsyncGenerator<string[]> {
  let unfinished = '';
  for await (const text of decode(file, chunks)) {
    const lines = text.split('\n');
    lines[0] = unfinished + (lines[0] ?? '');
    if (lines[0].length > MAX_RECORD_LENGTH) throw tooLong(file, 'line');
    unfinished = lines.pop() ?? '';
    if (lines.length > 0) yield lines;
  }
  // Old DOS programs end a file with Ctrl-Z.
  if (unfinished !== '' && unfinished !== '\x1a') yield [unfinished];
}
