import { z } from 'zod';
import type { TableSource } from './table.js';

function isLabel(label: string): boolean {
  try {
    new TextDecoder(label);
    return true;
  } catch {
    return false;
  }
}

export const UNKNOWN_ENCODING =
  'is not a known encoding. Give a WHATWG label, such as windows-1251, shift_jis or utf-16le';

export const encodingSchema = z
  .string()
  .refine(isLabel, UNKNOWN_ENCODING)
  .describe(
    "The file's encoding, by its WHATWG label. Without it: UTF-8, UTF-16 with its mark, or Windows-1252",
  );

export const inEncoding = (source: TableSource, encoding: string | undefined): TableSource =>
  source.type === 'path' ? { ...source, encoding } : source;
