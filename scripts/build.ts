import { chmod, mkdir, readdir, readFile, rm, writeFile } from 'node:fs/promises';
import { dirname, resolve } from 'node:path';
import { build, type OutputFile } from 'esbuild';

const CHUNKS = 'bin/chunks';
const MANY_SMALL_MODULES = /^(zod|hono)(\/|$)/;

/** Leaves unchanged files alone, so that a build never disturbs a program that is starting. */
async function writeIfChanged({ path, text }: OutputFile): Promise<void> {
  if ((await readFile(path, 'utf8').catch(() => undefined)) === text) return;
  await mkdir(dirname(path), { recursive: true });
  await writeFile(path, text);
}

const SETTINGS = {
  outbase: '.',
  outdir: 'dist',
  platform: 'node',
  format: 'esm',
  target: 'node20.19',
  logLevel: 'error',
  write: false,
} as const;

/** One output file for each source file, for the library and the stack. */
async function buildModules(): Promise<OutputFile[]> {
  const entryPoints = ['bin/app.ts', ...['shared', 'lib', 'lambdas'].map((folder) => `${folder}/**/*.ts`)];
  return (await build({ ...SETTINGS, entryPoints })).outputFiles;
}

/** Loading hundreds of small modules was a fifth of a short command's time. Heavy parts still load when first needed. */
async function bundleCommand(): Promise<OutputFile[]> {
  const { outputFiles } = await build({
    ...SETTINGS,
    entryPoints: ['bin/evenhand.ts'],
    bundle: true,
    splitting: true,
    chunkNames: `${CHUNKS}/[name]-[hash]`,
    plugins: [
      {
        name: 'other-packages-stay-outside',
        setup(bundler) {
          bundler.onResolve({ filter: /^[^.]/ }, ({ path, kind }) =>
            kind === 'entry-point' || MANY_SMALL_MODULES.test(path) ? undefined : { external: true },
          );
        },
      },
    ],
  });
  return outputFiles;
}

const files = (await Promise.all([buildModules(), bundleCommand()])).flat();
await Promise.all(files.map(writeIfChanged));
await chmod('dist/bin/evenhand.js', 0o755);
for (const name of await readdir(resolve('dist', CHUNKS))) {
  const path = resolve('dist', CHUNKS, name);
  if (!files.some((file) => file.path === path)) await rm(path);
}
