import sharp from 'sharp';
import { tempFolder } from '../support/temp.js';

/** A small picture of one color, which a test's model can read back as numbers. */
export const swatch = (r: number, g = 0, b = 0) =>
  sharp({ create: { width: 8, height: 8, channels: 3, background: { r, g, b } } });

export const colorOf = async (base64: string) => [
  ...(await sharp(Buffer.from(base64, 'base64')).raw().toBuffer()).subarray(0, 3),
];

/** A folder of `extra` files, and a different picture under each of `names`. */
export async function batchOf(names: string[], extra: Record<string, string | Uint8Array> = {}) {
  return tempFolder({ ...(await picturesNamed(names)), ...extra });
}

export async function picturesNamed(names: string[]) {
  const pictures = names.map(async (name, index) => [name, await swatch(index).png().toBuffer()] as const);
  return Object.fromEntries(await Promise.all(pictures));
}
