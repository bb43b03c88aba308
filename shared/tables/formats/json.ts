import { JSONParser, TokenType } from '@streamparser/json';
import { InputError, messageOf } from '../../support/errors.js';
import type { NamedFile } from '../bytes.js';
import { listed } from '../columns.js';
import { MAX_JSON_DEPTH, MAX_RECORD_LENGTH, tooDeep, tooLong } from '../limits.js';
import { readStrictJson, strictJson } from '../relaxed-json.js';
import type { TableContent } from '../table.js';
import { readLines, readText } from '../text.js';
import { isObject, tableOfObjects, type ObjectRecord } from './objects.js';

const JSON_START = /^(\{\s*["}]|\[\s*([[{"\]]|[\d.]+\s*,|$))/;

function parseLine(text: string, line: number): ObjectRecord {
  try {
    return { line, value: JSON.parse(text) };
  } catch {
    return { line, problem: 'it is not valid JSON' };
  }
}

/** Nothing for a blank line, a comment or a fence. Few lines need more than the first, fast attempt. */
function recordsOn(text: string, line: number): ObjectRecord[] {
  const record = text === '' ? undefined : parseLine(text, line);
  if (record !== undefined && 'value' in record) return [record];
  const strict = strictJson(text).trim().replace(/,$/, '');
  return strict === '' ? [] : [parseLine(strict, line)];
}

/** The parser's positions and states mean nothing to the file's author. */
function causeOf(error: unknown): string {
  const message = messageOf(error);
  if (message.endsWith('ENDED'))
    return 'more follows its end. Put the records in one list, or one on each line.';
  return `${message.replace(/ (?:at (?:chunk )?position|in state) .*/s, '').replace(/[A-Z_]{4,} \((.*)\)/, '$1')}.`;
}

async function* readJsonLines(file: NamedFile): AsyncGenerator<ObjectRecord[]> {
  let line = 0;
  for await (const lines of readLines(file)) {
    yield lines.flatMap((text) => recordsOn(text.trim(), ++line));
  }
}

/** Streams the members of the document's array or, if it is `wrapped` in an object, of the one array in that. */
async function* readJsonDocument(file: NamedFile, wrapped: boolean): AsyncGenerator<ObjectRecord[]> {
  const parser = new JSONParser({ paths: [wrapped ? '$.*.*' : '$.*'], keepStack: false });
  const lists = new Set<string>();
  let found: ObjectRecord[] = [];
  let [line, startLine, depth, sinceRecord] = [1, 1, 0, 0];
  parser.onToken = ({ token }) => {
    if (depth === (wrapped ? 2 : 1)) startLine = line;
    if (token === TokenType.LEFT_BRACE || token === TokenType.LEFT_BRACKET) depth++;
    if (token === TokenType.RIGHT_BRACE || token === TokenType.RIGHT_BRACKET) depth--;
    if (depth > MAX_JSON_DEPTH + 2) throw tooDeep(file);
  };
  parser.onValue = ({ value, key, stack }) => {
    const list = String(stack.at(-1)?.key);
    if (wrapped && (typeof key !== 'number' || !(isObject(value) || lists.has(list)))) return;
    lists.add(list);
    sinceRecord = 0;
    found.push({ line: startLine, value });
  };
  const invalid = (cause: string): InputError =>
    new InputError(`${file.name} is not valid JSON at line ${line}: ${cause}`);

  for await (const text of readStrictJson(file)) {
    for (const piece of text.split(/(?<=\n)/)) {
      sinceRecord += piece.length;
      try {
        parser.write(Buffer.from(piece));
      } catch (error) {
        throw error instanceof InputError ? error : invalid(causeOf(error));
      }
      if (piece.endsWith('\n')) line++;
    }
    if (sinceRecord > MAX_RECORD_LENGTH) throw tooLong(file, 'record');
    if (lists.size > 1)
      throw new InputError(`${file.name} holds several lists: ${listed([...lists])}. Keep one.`);
    yield found;
    found = [];
  }
  if (depth > 0) throw invalid('it ends too soon.');
  // An object with no list in it is itself the one record.
  if (wrapped && lists.size === 0) yield [parseLine(strictJson(await readText(file)), 1)];
}

/** `head` is the start of a file's text, in lines. It gives nothing for a file that is not JSON. */
export function jsonLayoutIn(head: readonly string[]): 'lines' | 'list' | 'object' | undefined {
  const start = strictJson(head.join('\n')).trimStart();
  if (!JSON_START.test(start)) return undefined;
  const lines = start
    .split('\n')
    .map((line) => line.trim())
    .filter((line) => line !== '');
  const [first = '', second] = lines;
  const isWhole = (text: string): boolean => text.startsWith('{') && 'value' in parseLine(text, 0);
  const opensDocument = first.startsWith('[') || /[[{]$/.test(first);
  if (
    second !== undefined &&
    !opensDocument &&
    [first.replace(/,$/, ''), ...lines.slice(1, 3)].some(isWhole)
  ) {
    return 'lines';
  }
  return first.startsWith('{') ? 'object' : 'list';
}

export async function openJson(file: NamedFile, head: readonly string[]): Promise<TableContent | undefined> {
  const layout = jsonLayoutIn(head);
  if (layout === 'lines') return tableOfObjects(file.name, 'json-lines', () => readJsonLines(file));
  return layout && tableOfObjects(file.name, 'json', () => readJsonDocument(file, layout === 'object'));
}
