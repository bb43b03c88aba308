import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { brotliCompressSync, brotliDecompressSync, constants } from 'node:zlib';
import { unzipSync, zipSync } from 'fflate';

export type Files = Record<string, Uint8Array>;

const pathOf = (name: string) => `test/release/fixtures/${name}.zip.br`;

/** The files repeat each other, so they are compressed together, and not one by one as a zip would. */
export function saveArchive(name: string, files: Files) {
  const params = { [constants.BROTLI_PARAM_LGWIN]: constants.BROTLI_MAX_WINDOW_BITS };
  writeFileSync(pathOf(name), brotliCompressSync(zipSync(files, { level: 0 }), { params }));
}

export const loadArchive = (name: string): Files =>
  unzipSync(brotliDecompressSync(readFileSync(pathOf(name))));

export const filesUnder = (folder: string, files: Files): Files =>
  Object.fromEntries(
    Object.entries(files)
      .filter(([path]) => path.startsWith(`${folder}/`))
      .map(([path, content]) => [path.slice(folder.length + 1), content]),
  );

export const movedInto = (folder: string, files: Files): Files =>
  Object.fromEntries(Object.entries(files).map(([path, content]) => [`${folder}/${path}`, content]));

export function writeFiles(folder: string, files: Files) {
  for (const [path, content] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, path)), { recursive: true });
    writeFileSync(join(folder, path), content);
  }
}

export const jsonIn = (file: Uint8Array | undefined) => JSON.parse(Buffer.from(file!).toString());
export const asJson = (value: unknown) => Buffer.from(JSON.stringify(value));
