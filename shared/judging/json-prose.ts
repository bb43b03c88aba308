import { parseJson } from '../models/find-json.js';

/** A string with the colon that makes it a key, or whatever lies between strings. */
const TOKEN = /"(?:[^"\\]|\\.)*"(\s*:)?|[^"]+/g;
const ESCAPE = /\\(?:u[\da-f]{4}|.)/gi;
const ZERO_WIDTH = '\u200b';

const isJson = (text: string): boolean => /^\s*[[{]/.test(text) && parseJson(text) !== undefined;

const unescaped = (escape: string): string =>
  String(JSON.parse(`"${escape}"`)).padEnd(escape.length, ZERO_WIDTH);

const valuesOf = (json: string): string =>
  json.replace(TOKEN, (token, colon: string | undefined) =>
    token.startsWith('"') && colon === undefined
      ? `\n${token.slice(1, -1).replace(ESCAPE, unescaped)}\n`
      : '\n'.repeat(token.length),
  );

/**
 * The text with only the string values of any JSON in it, each at its own offset. The quotes around a value would
 * otherwise make a claim read as one that is only quoted.
 */
export const jsonAsProse = (text: string): string =>
  isJson(text)
    ? valuesOf(text)
    : text.replace(/^[[{].*$/gm, (line) => (isJson(line) ? valuesOf(line) : line));
