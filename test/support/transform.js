import { createHash } from 'node:crypto';
import { readFileSync } from 'node:fs';
import { buildSync, transformSync, version } from 'esbuild';

const SETTINGS = { format: 'esm', target: 'node20.19' };

const compile = (source, sourcefile) =>
  transformSync(source, {
    ...SETTINGS,
    loader: 'ts',
    sourcemap: 'inline',
    sourcefile,
  }).code;

/** Jest loads every module again for each test file, so a package is quicker as one. */
function bundle(path) {
  const [{ text }] = buildSync({
    ...SETTINGS,
    entryPoints: [path],
    bundle: true,
    platform: 'node',
    write: false,
  }).outputFiles;
  return text;
}

const hashOf = (...parts) => createHash('sha256').update(parts.join('\0')).digest('hex');
const TOOLS = hashOf(version, readFileSync(new URL(import.meta.url)), readFileSync('package-lock.json'));

/** Tests are compiled as the product is, by esbuild. */
export default {
  getCacheKey: (source, path, { instrument }) => hashOf(TOOLS, instrument, path, source),
  process: (source, path) => ({ code: path.endsWith('.ts') ? compile(source, path) : bundle(path) }),
};
