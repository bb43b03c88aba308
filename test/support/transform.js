import { createHash } from 'node:crypto';
import { transformSync, version } from 'esbuild';

const SETTINGS = { loader: 'ts', format: 'esm', target: 'node20.19', sourcemap: 'inline' };

/** Tests are compiled as the product is, by esbuild. */
export default {
  getCacheKey: (source, path) =>
    createHash('sha256')
      .update(JSON.stringify([version, SETTINGS, path, source]))
      .digest('hex'),
  process: (source, sourcefile) => ({ code: transformSync(source, { ...SETTINGS, sourcefile }).code }),
};
