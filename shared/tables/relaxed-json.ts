import { createScanner } from 'jsonc-parser';
import type { NamedFile } from './bytes.js';
import { MAX_RECORD_LENGTH, tooLong } from './limits.js';
import { readTextChunks } from './text.js';

/** What the scanner does not know: a `# ` comment, a code fence, and Python's numbers. */
const FOREIGN = /(?:#(?!\S)|```).*|NaN\b|-?Infinity\b/y;
/** One that never closes is left for the parser to refuse: it may have swallowed records. */
const COMMENT = /^(?:#(?!\S)|```|\/\/|\/\*.*\*\/$)/s;

function strictToken(token: string): string {
  if (COMMENT.test(token)) return token.replace(/[^\n]+/g, ' ');
  if (token === 'NaN') return 'null';
  return /^-?Infinity$/.test(token) ? `"${token}"` : token;
}

/** Nothing that follows `text` could change what is `settled`. `rest` is its source from the last comma on. */
function scan(text: string): { settled: string; unsettled: string; rest: string } {
  const scanner = createScanner(text);
  let [settled, unsettled, restStart, isAfterComma] = ['', '', 0, false];
  for (let start = 0; start < text.length; start = scanner.getPosition()) {
    const mayBeLoose = '/#`NI-'.includes(text.charAt(start));
    FOREIGN.lastIndex = start;
    if (mayBeLoose && FOREIGN.test(text)) scanner.setPosition(FOREIGN.lastIndex);
    else scanner.scan();
    const token = text.slice(start, scanner.getPosition());
    if (token === ',') [settled, unsettled, restStart] = [settled + unsettled, '', start];
    if (isAfterComma && (token === ']' || token === '}')) unsettled = unsettled.slice(1);
    const strict = mayBeLoose ? strictToken(token) : token;
    if (strict.charAt(0) > ' ') isAfterComma = token === ',';
    unsettled += strict;
  }
  return { settled, unsettled, rest: text.slice(restStart) };
}

/**
 * Strict JSON, on the same lines, from JSON that has a code fence, comments or trailing commas. `NaN` becomes
 * null, and `Infinity` becomes text, which no number column takes. What is cut short stays so.
 */
export function strictJson(text: string): string {
  const { settled, unsettled } = scan(text);
  return settled + unsettled;
}

/** `strictJson` of a whole file, in pieces. */
export async function* readStrictJson(file: NamedFile): AsyncGenerator<string> {
  let held = '';
  for await (const text of readTextChunks(file)) {
    const { settled, rest } = scan(held + text);
    yield settled;
    held = rest;
    if (held.length > MAX_RECORD_LENGTH) throw tooLong(file, 'record');
  }
  yield strictJson(held);
}
