import { build, type BuildOptions, type Metafile } from 'esbuild';
import { readdir, rm } from 'node:fs/promises';
import { join, resolve } from 'node:path';
import { SHIPPED_PACKAGES } from './shipped-packages.js';

/** Bundled CommonJS modules still ask for Node's own by `require`. */
const PRELUDE =
  "import{createRequire as __createRequire}from'node:module';const require=__createRequire(import.meta.url);";

/** For any build that takes packages in. */
export const WITH_PACKAGES = {
  bundle: true,
  splitting: true,
  format: 'esm',
  platform: 'node',
  target: 'node20.19',
  // The AWS SDK's ES modules can be pruned, and its CommonJS ones cannot.
  mainFields: ['module', 'main'],
  banner: { js: PRELUDE },
  metafile: true,
  logLevel: 'error',
} satisfies BuildOptions;

/**
 * Bundles the handlers, from the repository's root. The package ships the result, so whoever deploys it needs
 * no bundler or AWS SDK, and runs the very versions that were tested. Each handler loads only its own chunks.
 */
export async function bundleLambdas(outdir: string): Promise<Metafile> {
  const { metafile } = await build({
    ...WITH_PACKAGES,
    entryPoints: ['lambdas/*.ts'],
    outdir,
    chunkNames: 'chunks/[name]-[hash]',
    external: SHIPPED_PACKAGES,
    // Names stay, as errors take theirs from their class and a stack trace is all that a log may show.
    minifyWhitespace: true,
    minifySyntax: true,
    lineLimit: 500,
    legalComments: 'eof',
  });
  if (Object.keys(metafile.inputs).some((path) => path.includes('node_modules/libsql/'))) {
    throw new Error('A handler imports the local runtime, which cannot run in Lambda.');
  }
  await removeAllBut(Object.keys(metafile.outputs), outdir);
  return metafile;
}

/** Chunks are named by their content, so each change would leave the old ones behind. */
async function removeAllBut(kept: readonly string[], folder: string): Promise<void> {
  const wanted = new Set(kept.map((path) => resolve(path)));
  for (const entry of await readdir(folder, { recursive: true, withFileTypes: true })) {
    const path = resolve(join(entry.parentPath, entry.name));
    if (entry.isFile() && !wanted.has(path)) await rm(path, { force: true });
  }
}
