import { InputError } from '../support/errors.js';
import type { NamedFile } from './bytes.js';
import { readTextChunks } from './text.js';

const MAX_VALUE_LENGTH = 16 * 1024 * 1024;

// Every search matches strings too, closed or not, so that nothing inside one is taken for syntax.
const STRING = String.raw`"[^"\\\n]*(?:\\.[^"\\\n]*)*"?`;
const COMMENT = String.raw`(?://|#(?!\S)|\x60{3})[^\n]*|/\*[^]*?(?:\*/|$)`;
const EXTRAS = new RegExp(String.raw`${STRING}|(${COMMENT})|\bNaN\b|-?\bInfinity\b`, 'g');
const TRAILING_COMMAS = new RegExp(String.raw`${STRING}|(,)(?=\s*[\]}])`, 'g');
const COMMAS = new RegExp(`${STRING}|${COMMENT}|,`, 'g');

function withoutExtra(found: string, comment: string | undefined): string {
  // A comment that never closes stays, for the parser to refuse: it may have swallowed records.
  if (comment?.startsWith('/*') && !comment.endsWith('*/')) return found;
  if (comment !== undefined) return comment.replace(/[^\n]+/g, ' ');
  if (found === 'NaN') return 'null';
  return found.startsWith('"') ? found : `"${found}"`;
}

/**
 * Strict JSON, on the same lines, from JSON that has a code fence, comments or trailing commas. Python's `NaN`
 * becomes null, and its `Infinity` becomes text, which no number column takes.
 */
export function strictJson(text: string): string {
  // Most text needs neither pass, and a glance is much faster than one.
  const bare = /\/[/*]|#|```|NaN|Infinity/.test(text) ? text.replace(EXTRAS, withoutExtra) : text;
  if (!/,\s*[\]}]/.test(bare)) return bare;
  return bare.replace(TRAILING_COMMAS, (found, comma: string | undefined) =>
    comma === undefined ? found : '',
  );
}

/** No string or comment spans this place, and nothing before it depends on what follows. */
function lastCommaIn(text: string): number {
  let last = 0;
  for (const { 0: found, index } of text.matchAll(COMMAS)) if (found === ',') last = index;
  return last;
}

/** `strictJson` of a whole file, in pieces. */
export async function* readStrictJson(file: NamedFile): AsyncGenerator<string> {
  let held = '';
  for await (const text of readTextChunks(file)) {
    held += text;
    const end = lastCommaIn(held);
    yield strictJson(held.slice(0, end));
    held = held.slice(end);
    if (held.length > MAX_VALUE_LENGTH) throw new InputError(`${file.name} has a value of over 16 MB.`);
  }
  yield strictJson(held);
}
