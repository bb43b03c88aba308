import { execSync } from 'node:child_process';
import { cpSync, existsSync, mkdtempSync, readFileSync, realpathSync, rmSync, writeFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { tmpdir } from 'node:os';
import { join, sep } from 'node:path';
import { z } from 'zod';
import { packageFile } from '../../shared/support/package-files.js';

const versions = z.record(z.string(), z.string()).default({});
const manifestSchema = z.object({ dependencies: versions, optionalDependencies: versions });

const manifestIn = (folder: string): z.infer<typeof manifestSchema> =>
  manifestSchema.parse(JSON.parse(readFileSync(join(folder, 'package.json'), 'utf8')));

/** These hold native code or data files, so they travel as they are instead of in the bundle. */
const UNBUNDLED = /^(sharp|pdfkit|fontkit|@duckdb\/node-api|@fontsource[^/]*\/.+)$/;

export const SHIPPED_VERSIONS = Object.fromEntries(
  Object.entries(manifestIn(packageFile()).dependencies).filter(([name]) => UNBUNDLED.test(name)),
);
export const SHIPPED_PACKAGES = Object.keys(SHIPPED_VERSIONS);

/** Of the optional packages, one for each platform, these hold the code for Lambda's. */
const FOR_LAMBDA = '-linux-x64';

function locate(name: string, from: string): string | undefined {
  const roots = createRequire(join(from, 'package.json')).resolve.paths(name) ?? [];
  const folder = roots.map((root) => join(root, name)).find((path) => existsSync(join(path, 'package.json')));
  return folder && realpathSync(folder);
}

/** The folders that hold the packages and all that they need on Lambda, or `undefined` if any is not here. */
function findInstalled(): Map<string, string> | undefined {
  const topLevel = new Map<string, string>();
  const seen = new Set<string>();
  const wanted = SHIPPED_PACKAGES.map((name) => ({ name, from: packageFile() }));
  for (const { name, from } of wanted) {
    const folder = locate(name, from);
    if (folder === undefined) return undefined;
    if (seen.has(folder)) continue;
    seen.add(folder);
    // A package nested in another is copied along with it. Any other second version needs a tree from npm.
    if (![...topLevel.values()].some((outer) => folder.startsWith(outer + sep))) {
      if (topLevel.has(name)) return undefined;
      topLevel.set(name, folder);
    }
    const { dependencies, optionalDependencies } = manifestIn(folder);
    const native = Object.keys(optionalDependencies).filter((optional) => optional.endsWith(FOR_LAMBDA));
    wanted.push(
      ...[...Object.keys(dependencies), ...native].map((needed) => ({ name: needed, from: folder })),
    );
  }
  return topLevel;
}

/** Has npm fetch the packages for Lambda's platform, whatever this machine's is. */
function installForLambda(codeFolder: string): void {
  const cwd = mkdtempSync(join(tmpdir(), 'evenhand-packages-'));
  try {
    writeFileSync(join(cwd, 'package.json'), JSON.stringify({ dependencies: SHIPPED_VERSIONS }));
    execSync(
      'npm install --prefix . --os=linux --cpu=x64 --libc=glibc --include=optional --ignore-scripts ' +
        '--no-bin-links --no-audit --no-fund --prefer-offline --loglevel=error',
      { cwd, stdio: ['ignore', 'ignore', 'inherit'] },
    );
    // Some packages do not declare their C library, so npm fetches the build for musl as well.
    const filter = (path: string): boolean => !path.endsWith('-musl');
    cpSync(join(cwd, 'node_modules'), join(codeFolder, 'node_modules'), { recursive: true, filter });
  } finally {
    rmSync(cwd, { recursive: true, force: true });
  }
}

/** On Linux x64 the right builds are already here, and no network is needed. */
export function shipPackages(codeFolder: string): void {
  const installed = findInstalled();
  if (!installed) installForLambda(codeFolder);
  for (const [name, folder] of installed ?? []) {
    cpSync(folder, join(codeFolder, 'node_modules', name), { recursive: true, dereference: true });
  }
}
