import { posix } from 'node:path';
import { SaxesParser } from 'saxes';
import yauzl from 'yauzl';
import { InputError, messageOf, UserError } from '../../support/errors.js';
import type { NamedFile } from '../bytes.js';
import { MAX_RECORD_LENGTH, tooLong } from '../limits.js';
import { detectDecimalMark, type DecimalMark } from '../numbers.js';

// Workbooks are read with a zip and an XML library, as no xlsx library that streams will do. On 60,000 rows, one
// pass of exceljs 4.4 took 1.1 to 1.4 times the processor time of all of `openTable`, and excelts 5.1 took 1.4 to 1.7
// times. Neither limits what it unpacks. hucre 1.0, which writes our workbooks, streams values with no style under
// any option, so 42% reads as 0.42. Its reader that has styles holds the whole sheet: on 60,000 rows of
// 12 columns it took half the processor time, but peaked at 186 MB against 77 MB.

/** Shared strings are held in memory, and a small archive can unpack to any size. */
const MAX_SHARED_TEXT_LENGTH = 256 * 1024 * 1024;

type Attributes = Readonly<Record<string, string | undefined>>;

/** Names come without their namespace prefix. */
export interface XmlHandlers {
  open?(name: string, attributes: Attributes): void;
  text?(text: string): void;
  close?(name: string): void;
}

export type NumberStyle = 'plain' | 'percent' | 'date';

export interface Workbook {
  /** The visible ones, each with its part of the archive. */
  readonly sheets: readonly { readonly name: string; readonly part: string }[];
  readonly strings: readonly string[];
  readonly styles: readonly NumberStyle[];
  readonly datesFrom1904: boolean;
  /** That of numbers which were typed as text. Real numbers are written to match. */
  readonly decimalMark: DecimalMark;
}

const localName = (name: string): string => name.slice(name.indexOf(':') + 1);

/** Parses one part of the archive, pausing after each piece. A part that is absent is empty. */
export async function* parsePart(file: NamedFile, part: string, handlers: XmlHandlers): AsyncGenerator<void> {
  const parser = new SaxesParser();
  let lastTag = 0;
  parser.on('opentag', ({ name, attributes }) => {
    lastTag = parser.position;
    handlers.open?.(localName(name), attributes);
  });
  parser.on('text', (text) => handlers.text?.(text));
  parser.on('cdata', (text) => handlers.text?.(text));
  parser.on('closetag', ({ name }) => handlers.close?.(localName(name)));
  let archive: yauzl.ZipFile | undefined;
  try {
    archive = await yauzl.openPromise(file.path, { autoClose: false });
    for await (const entry of archive.eachEntry()) {
      if (entry.fileName !== part) continue;
      const decoder = new TextDecoder();
      for await (const chunk of (await archive.openReadStreamPromise(entry)) as AsyncIterable<Buffer>) {
        parser.write(decoder.decode(chunk, { stream: true }));
        // The parser holds a text until it ends.
        if (parser.position - lastTag > MAX_RECORD_LENGTH) throw tooLong(file, 'cell');
        yield;
      }
      parser.close();
      return;
    }
  } catch (error) {
    if (error instanceof UserError) throw error;
    throw new InputError(`${file.name} is a damaged workbook or zip archive: ${messageOf(error)}`);
  } finally {
    archive?.close();
  }
}

async function parseWhole(file: NamedFile, part: string, handlers: XmlHandlers): Promise<void> {
  const pieces = parsePart(file, part, handlers);
  while ((await pieces.next()).done !== true);
}

async function readStrings(file: NamedFile): Promise<string[]> {
  const strings: string[] = [];
  let [current, inText, inPhonetics, length] = ['', false, false, 0];
  await parseWhole(file, 'xl/sharedStrings.xml', {
    open(name) {
      inText = name === 't';
      if (name === 'rPh') inPhonetics = true;
    },
    text(text) {
      if (inText && !inPhonetics) current += text;
    },
    close(name) {
      inText = false;
      if (name === 'rPh') inPhonetics = false;
      if (name !== 'si') return;
      length += current.length + 16;
      if (length > MAX_SHARED_TEXT_LENGTH)
        throw new InputError(`${file.name} has too much text. Save it as CSV.`);
      strings.push(current);
      current = '';
    },
  });
  return strings;
}

/** Formats with ids below 164 are built in, and have no code in the file. */
function styleOf(id: number, code: string | undefined): NumberStyle {
  if (code === undefined) {
    if (id === 9 || id === 10) return 'percent';
    return (id >= 14 && id <= 17) || id === 22 ? 'date' : 'plain';
  }
  const symbols = code.replace(/"[^"]*"|\[[^\]]*\]|\\./g, '');
  if (symbols.includes('%')) return 'percent';
  return /[dy]/i.test(symbols) ? 'date' : 'plain';
}

async function readStyles(file: NamedFile): Promise<NumberStyle[]> {
  const codes = new Map<string | undefined, string | undefined>();
  const styles: NumberStyle[] = [];
  let inCellFormats = false;
  await parseWhole(file, 'xl/styles.xml', {
    open(name, { numFmtId, formatCode }) {
      if (name === 'numFmt') codes.set(numFmtId, formatCode);
      if (name === 'cellXfs') inCellFormats = true;
      if (name === 'xf' && inCellFormats) styles.push(styleOf(Number(numFmtId), codes.get(numFmtId)));
    },
    close(name) {
      if (name === 'cellXfs') inCellFormats = false;
    },
  });
  return styles;
}

export async function readWorkbook(file: NamedFile): Promise<Workbook> {
  const parts = new Map<string | undefined, string>();
  await parseWhole(file, 'xl/_rels/workbook.xml.rels', {
    open(_name, { Id, Target }) {
      if (Target !== undefined) parts.set(Id, posix.resolve('/xl', Target).slice(1));
    },
  });
  const sheets: { name: string; part: string }[] = [];
  let datesFrom1904 = false;
  await parseWhole(file, 'xl/workbook.xml', {
    open(name, attributes) {
      if (name === 'workbookPr') datesFrom1904 = ['1', 'true'].includes(attributes.date1904 ?? '');
      if (name !== 'sheet' || (attributes.state ?? 'visible') !== 'visible') return;
      const part = parts.get(Object.entries(attributes).find(([key]) => key.endsWith(':id'))?.[1]);
      if (part !== undefined) sheets.push({ name: attributes.name ?? '', part });
    },
  });
  if (sheets.length === 0) {
    throw new InputError(
      `${file.name} is a zip archive but not an .xlsx workbook. Unpack it, or save it as CSV.`,
    );
  }
  const strings = await readStrings(file);
  const decimalMark = detectDecimalMark(strings) ?? '.';
  return { sheets, datesFrom1904, strings, decimalMark, styles: await readStyles(file) };
}
