import { existsSync } from 'node:fs';
import { chmod, mkdir, readFile, writeFile } from 'node:fs/promises';
import { dirname } from 'node:path';
import { build, type OutputFile } from 'esbuild';

const SOURCE_FOLDERS = ['bin', 'cli', 'shared', 'lib', 'lambdas'];

/** Leaves unchanged files alone, so that a build never disturbs a program that is starting. */
async function writeIfChanged({ path, text }: OutputFile): Promise<void> {
  if ((await readFile(path, 'utf8').catch(() => undefined)) === text) return;
  await mkdir(dirname(path), { recursive: true });
  await writeFile(path, text);
}

/** One output file for each source file, so that heavy modules still load only when first needed. */
async function buildProgram(): Promise<void> {
  const { outputFiles } = await build({
    entryPoints: SOURCE_FOLDERS.filter(existsSync).map((folder) => `${folder}/**/*.ts`),
    outbase: '.',
    outdir: 'dist',
    platform: 'node',
    format: 'esm',
    target: 'node20.19',
    logLevel: 'error',
    write: false,
  });
  await Promise.all(outputFiles.map(writeIfChanged));
  await chmod('dist/bin/evenhand.js', 0o755);
}

await buildProgram();
