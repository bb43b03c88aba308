import { z } from 'zod';

function isLabel(label: string): boolean {
  try {
    new TextDecoder(label);
    return true;
  } catch {
    return false;
  }
}

export const encodingSchema = z
  .string()
  .refine(
    isLabel,
    'is not a known encoding. Give a WHATWG label, such as windows-1251, shift_jis or utf-16le',
  )
  .describe(
    "The file's encoding, by its WHATWG label. Without it: UTF-8, UTF-16 with its mark, or Windows-1252",
  );
