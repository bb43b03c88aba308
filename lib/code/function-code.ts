import { DockerImage, FileSystem, Stack } from 'aws-cdk-lib/core';
import { Code } from 'aws-cdk-lib/aws-lambda';
import type { Construct } from 'constructs';
import { cpSync, existsSync, writeFileSync } from 'node:fs';
import { extname, join } from 'node:path';
import { SHIPPED_CONFIG_FILE } from '../../shared/runtime/aws/settings.js';
import { InputError } from '../../shared/support/errors.js';
import { sha256 } from '../../shared/support/hash.js';
import { mapValues } from '../../shared/support/iterate.js';
import { packageFile, packageVersion } from '../../shared/support/package-files.js';
import type { Settings } from '../props.js';
import { SHIPPED_VERSIONS, shipPackages } from './shipped-packages.js';

/** The package's folders that code reads through `packageFile`. */
const DATA_FOLDERS = ['examples'];

export const SHIPPED_AUTHORITIES = 'authorities.pem';

/** One asset serves every function: the bundles, the configuration, and the native packages for Linux. */
export function functionCode(scope: Construct, { config, certificateAuthorities }: Settings): Code {
  /** By their place in the asset, which is a function's working folder. */
  const copies = new Map([['.', packageFile('dist', 'bundle')]]);
  for (const name of DATA_FOLDERS) if (existsSync(packageFile(name))) copies.set(name, packageFile(name));
  if (certificateAuthorities !== undefined) copies.set(SHIPPED_AUTHORITIES, certificateAuthorities);
  const census =
    config.census &&
    mapValues(config.census, (source, table) => {
      const place = `census/${table}${extname(source)}`;
      copies.set(place, source);
      return place;
    });
  const files = {
    // This marks the root for `packageFile`, and makes the bundles ES modules.
    'package.json': JSON.stringify({ name: 'evenhand', version: packageVersion(), type: 'module' }),
    [SHIPPED_CONFIG_FILE]: JSON.stringify({ ...config, census }),
  };

  function assemble(target: string): boolean {
    for (const [place, source] of copies)
      cpSync(source, join(target, place), { recursive: true, dereference: true });
    for (const [name, text] of Object.entries(files)) writeFileSync(join(target, name), text);
    shipPackages(target);
    return true;
  }

  // Hashing what goes in spares a second synth the copying of the native packages.
  const fingerprints = Stack.of(scope).bundlingRequired ? [...copies.values()].map(fingerprint) : [];
  return Code.fromAsset(packageFile('dist'), {
    assetHash: sha256(JSON.stringify([files, SHIPPED_VERSIONS, fingerprints])),
    // CDK asks for an image even when, as here, it will never use one.
    bundling: { local: { tryBundle: assemble }, image: DockerImage.fromRegistry('scratch') },
  });
}

function fingerprint(path: string): string {
  if (!existsSync(path)) throw new InputError(`The functions need ${path}, which does not exist.`);
  return FileSystem.fingerprint(path);
}
