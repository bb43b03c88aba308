import { chmod, mkdir, readdir, readFile, rm, writeFile } from 'node:fs/promises';
import { dirname, relative, resolve } from 'node:path';
import { build, type BuildResult, type Plugin } from 'esbuild';
import { WITH_PACKAGES } from '../lib/code/bundle.js';
import { licensesOf } from './licenses.js';

const CHUNKS = { modules: 'chunks', command: 'bin/chunks' };
const MANY_SMALL_MODULES = /^(?:zod|diff|commander|jsonc-parser)(?:\/|$)/;

/** Installed whole, these take over 100 MB. Only the parts in use are built in, so they are devDependencies. */
const BUILT_IN = [
  '@aws-sdk/client-bedrock-runtime',
  '@aws-sdk/client-lambda',
  '@aws-sdk/client-sagemaker-runtime',
  '@google/genai',
  '@hono/node-server',
  '@modelcontextprotocol',
  '@opentelemetry',
  'google-auth-library',
  'hono',
  'hucre',
  'openai',
];

/** Leaves unchanged files alone, so that a build never disturbs a program that is starting. */
async function writeIfChanged({ path, text }: { path: string; text: string }): Promise<void> {
  if ((await readFile(path, 'utf8').catch(() => undefined)) === text) return;
  await mkdir(dirname(path), { recursive: true });
  await writeFile(path, text);
}

/** Of what Evenhand's own source imports, takes in the built-in packages and what `isInside` accepts. */
const takingIn = (isInside: (path: string) => boolean): Plugin => ({
  name: 'the-rest-stays-outside',
  setup(bundler) {
    bundler.onResolve({ filter: /./ }, ({ path, importer, kind }) => {
      const isOwnImport = kind !== 'entry-point' && !relative('.', importer).includes('node_modules');
      const isBuiltIn = BUILT_IN.some((name) => `${path}/`.startsWith(`${name}/`));
      return isOwnImport && !isBuiltIn && !isInside(path) ? { external: true } : undefined;
    });
  },
});

/** zod's messages in other languages are half of its size, and every command would parse them. */
const englishOnly: Plugin = {
  name: 'english-only',
  setup(bundler) {
    bundler.onLoad({ filter: /zod.v4.locales.index\.js$/ }, () => ({
      contents: "export { default as en } from './en.js';",
    }));
  },
};

const SETTINGS = { ...WITH_PACKAGES, outbase: '.', outdir: 'dist', write: false } as const;

/** One output file for each source file, for the library and the stack. */
const buildModules = (): Promise<BuildResult<typeof SETTINGS>> =>
  build({
    ...SETTINGS,
    entryPoints: ['bin/app.ts', ...['shared', 'lib'].map((folder) => `${folder}/**/*.ts`)],
    chunkNames: `${CHUNKS.modules}/[name]-[hash]`,
    plugins: [takingIn(() => false)],
  });

/** Loading hundreds of small modules was a fifth of a short command's time. Heavy parts still load when first needed. */
const bundleCommand = (): Promise<BuildResult<typeof SETTINGS>> =>
  build({
    ...SETTINGS,
    entryPoints: ['bin/evenhand.ts'],
    chunkNames: `${CHUNKS.command}/[name]-[hash]`,
    plugins: [takingIn((path) => path.startsWith('.') || MANY_SMALL_MODULES.test(path)), englishOnly],
  });

const builds = await Promise.all([buildModules(), bundleCommand()]);
const files = [
  ...builds.flatMap(({ outputFiles }) => outputFiles),
  { path: resolve('dist/licenses.md'), text: licensesOf(...builds.map(({ metafile }) => metafile)) },
];
await Promise.all(files.map(writeIfChanged));
await chmod('dist/bin/evenhand.js', 0o755);
for (const folder of Object.values(CHUNKS)) {
  for (const name of await readdir(resolve('dist', folder))) {
    const path = resolve('dist', folder, name);
    if (!files.some((file) => file.path === path)) await rm(path);
  }
}
