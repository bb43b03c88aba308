import { createHash } from 'node:crypto';
import { readFileSync } from 'node:fs';
import { buildSync, transformSync, version } from 'esbuild';

const SETTINGS = { format: 'esm', target: 'node20.19' };

const BUILT_INS =
  /\b(?:Array|Boolean|Buffer|Float64Array|Infinity|Int32Array|JSON|Map|Math|Number|Object|Promise|RegExp|Set|String|Symbol|Uint8Array)\b/g;

/** In jest's sandbox, each use of a global calls out to Node. A constant in the module costs nothing. */
function builtInsAsConstants(source) {
  const isOwn = (name) =>
    new RegExp(String.raw`(?:class|const|let|var|function) ${name}\b|^import [^;]*\b${name}\b`, 'm').test(
      source,
    );
  const names = [...new Set(source.match(BUILT_INS))].filter((name) => !isOwn(name));
  return `const { ${names.join(', ')} } = globalThis;`;
}

const compile = (source, sourcefile) =>
  transformSync(source, {
    ...SETTINGS,
    loader: 'ts',
    sourcemap: 'inline',
    sourcefile,
    banner: builtInsAsConstants(source),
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
  return builtInsAsConstants(text) + text;
}

const hashOf = (...parts) => createHash('sha256').update(parts.join('\0')).digest('hex');
const TOOLS = hashOf(version, readFileSync(new URL(import.meta.url)), readFileSync('package-lock.json'));

/** Tests are compiled as the product is, by esbuild. */
export default {
  getCacheKey: (source, path, { instrument }) => hashOf(TOOLS, instrument, path, source),
  process: (source, path) => ({ code: path.endsWith('.ts') ? compile(source, path) : bundle(path) }),
};
