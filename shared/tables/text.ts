import { isUtf8 } from 'node:buffer';
import { InputError } from '../support/errors.js';
import { collect } from '../support/iterate.js';
import { readBytes, type NamedFile } from './bytes.js';

const MAX_LINE_LENGTH = 16 * 1024 * 1024;
const SNIFFED_BYTES = 512;

/** UTF-16 shows by its mark, or by a zero in every other byte. */
function wideEncodingOf(start: Buffer): 'utf-16le' | 'utf-16be' | undefined {
  if (start[0] === 0xff && start[1] === 0xfe) return 'utf-16le';
  if (start[0] === 0xfe && start[1] === 0xff) return 'utf-16be';
  const head = start.subarray(0, SNIFFED_BYTES);
  const zeroShare = (parity: number): number =>
    head.filter((byte, index) => byte === 0 && index % 2 === parity).length / (head.length / 2);
  const [even, odd] = [zeroShare(0), zeroShare(1)];
  if (odd > 0.6 && even < 0.1) return 'utf-16le';
  return even > 0.6 && odd < 0.1 ? 'utf-16be' : undefined;
}

// Without `stream`, some releases of Node decode this as Latin-1, which has no € or curly quotes.
const windows1252 = (bytes: Buffer): string =>
  new TextDecoder('windows-1252').decode(bytes, { stream: true });

/** Decides line by line, because the first accent may come late, and joined files may mix encodings. */
function decodeNarrow(bytes: Buffer): string {
  if (isUtf8(bytes)) return bytes.toString();
  const lines = bytes.toString('latin1').split('\n');
  return lines
    .map((line) => Buffer.from(line, 'latin1'))
    .map((line) => (isUtf8(line) ? line.toString() : windows1252(line)))
    .join('\n');
}

const withoutMark = (text: string): string => text.replace(/^\uFEFF/, '');

/** Decodes UTF-8, UTF-16 or Windows-1252, with or without a byte order mark. */
async function* decodeChunks(chunks: AsyncIterable<Buffer>): AsyncGenerator<string> {
  let wide: InstanceType<typeof TextDecoder> | undefined;
  let held: Buffer | undefined;
  for await (const chunk of chunks) {
    const encoding = held === undefined && wide === undefined ? wideEncodingOf(chunk) : undefined;
    if (encoding !== undefined) wide = new TextDecoder(encoding);
    if (wide !== undefined) {
      yield wide.decode(chunk, { stream: true });
      continue;
    }
    // Cutting after an ASCII byte never splits a character.
    const bytes = held === undefined || held.length === 0 ? chunk : Buffer.concat([held, chunk]);
    const end = bytes.findLastIndex((byte) => byte < 0x80) + 1;
    held = bytes.subarray(end);
    yield decodeNarrow(bytes.subarray(0, end));
  }
  yield wide?.decode() ?? decodeNarrow(held ?? Buffer.alloc(0));
}

/** A file's text in pieces, with no byte order mark, and with `\n` for every kind of line end. */
export async function* readTextChunks(file: NamedFile): AsyncGenerator<string> {
  let atStart = true;
  let afterReturn = false;
  for await (const decoded of decodeChunks(readBytes(file))) {
    if (decoded === '') continue;
    let text = atStart ? withoutMark(decoded) : decoded;
    if (afterReturn && text.startsWith('\n')) text = text.slice(1);
    atStart = false;
    afterReturn = decoded.endsWith('\r');
    yield text.includes('\r') ? text.replace(/\r\n?/g, '\n') : text;
  }
}

/** The whole of a text file, which may be gzip. Failures are `InputError`s. */
export const readText = async (file: NamedFile): Promise<string> =>
  (await collect(readTextChunks(file))).join('');

/** Every line, blank ones too, many at a time. */
export async function* readLines(file: NamedFile): AsyncGenerator<string[]> {
  let unfinished = '';
  for await (const text of readTextChunks(file)) {
    const lines = text.split('\n');
    lines[0] = unfinished + (lines[0] ?? '');
    unfinished = lines.pop() ?? '';
    if (unfinished.length > MAX_LINE_LENGTH) throw new InputError(`${file.name} has a line of over 16 MB.`);
    if (lines.length > 0) yield lines;
  }
  // Old DOS programs end a file with Ctrl-Z.
  if (unfinished !== '' && unfinished !== '\x1a') yield [unfinished];
}
