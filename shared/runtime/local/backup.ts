import { createWriteStream, existsSync } from 'node:fs';
import { link, mkdir, mkdtemp, readdir, rename, rm } from 'node:fs/promises';
import { dirname, join, relative, sep } from 'node:path';
import { json } from 'node:stream/consumers';
import { pipeline } from 'node:stream/promises';
import yauzl from 'yauzl';
import yazl from 'yazl';
import { z } from 'zod';
import { codeOf, InputError, messageOf, StorageError, UserError } from '../../support/errors.js';
import { sha256OfFile } from '../../support/hash.js';
import { PARTIAL_SUFFIX, writeWhole } from '../../support/write-whole.js';
import { Database } from './database.js';
import { FileSigner } from './file-signer.js';
import { HOME } from './home.js';

const CONTENTS = 'evenhand-backup.json';
const STAGING = '.staging-';

const contentsSchema = z.object({
  format: z.literal(1),
  madeAt: z.iso.datetime(),
  /** Each file's SHA-256, by its path in the data folder. */
  files: z.record(z.string(), z.string()),
});

export interface BackupSummary {
  readonly madeAt: string;
  readonly files: number;
}

async function filesUnder(root: string, folder = ''): Promise<string[]> {
  if (!existsSync(join(root, folder))) return [];
  const entries = await readdir(join(root, folder), { recursive: true, withFileTypes: true });
  return entries
    .filter((entry) => entry.isFile() && !entry.name.endsWith(PARTIAL_SUFFIX))
    .map((entry) => relative(root, join(entry.parentPath, entry.name)).replaceAll(sep, '/'));
}

/** A link keeps a file from being deleted under the backup, and costs no copy. */
async function linkAll(home: string, staging: string, paths: readonly string[]): Promise<void> {
  for (const path of paths) {
    await mkdir(dirname(join(staging, path)), { recursive: true });
    await link(join(home, path), join(staging, path)).catch((error: unknown) => {
      if (!['ENOENT', 'EEXIST'].includes(codeOf(error) ?? '')) throw error;
    });
  }
}

async function withStaging<T>(home: string, use: (staging: string) => Promise<T>): Promise<T> {
  const staging = await mkdtemp(join(home, STAGING));
  return use(staging).finally(() => rm(staging, { recursive: true, force: true }));
}

/** Writes a data folder to a zip file, as it stood at one moment, while other processes go on using it. */
export async function backUp(home: string, file: string): Promise<BackupSummary> {
  if (!existsSync(join(home, HOME.database))) throw new InputError(`There is no data folder at ${home}.`);
  if (existsSync(file)) throw new InputError(`${file} already exists. Choose another name.`);
  await new FileSigner(join(home, HOME.key), join(home, HOME.evidence)).publicKey();
  const blobs = async (): Promise<string[]> => [
    ...(await filesUnder(home, HOME.files)),
    ...(await filesUnder(home, HOME.evidence)),
  ];

  return withStaging(home, async (staging) => {
    // A file is written before the record that names it, and deleted after. So those that exist before the store is
    // copied, and those that exist after, are between them all that the copy names.
    await linkAll(home, staging, await blobs());
    const madeAt = new Date().toISOString();
    const database = new Database(join(home, HOME.database));
    try {
      database.copyTo(join(staging, HOME.database));
    } finally {
      database.close();
    }
    await linkAll(home, staging, [...(await blobs()), HOME.key]);

    const files: Record<string, string> = {};
    for (const path of await filesUnder(staging)) files[path] = await sha256OfFile(join(staging, path));
    const zip = new yazl.ZipFile();
    zip.addBuffer(Buffer.from(JSON.stringify({ format: 1, madeAt, files })), CONTENTS);
    for (const path of Object.keys(files)) zip.addFile(join(staging, path), path, { compressionLevel: 1 });
    zip.end();
    await writeWhole(file, zip.outputStream, { mode: 0o600 });
    return { madeAt, files: Object.keys(files).length };
  });
}

/** Unpacks a backup, and checks every file against its list of contents. The zip reader refuses a path that leads outside. */
async function unpack(file: string, staging: string): Promise<z.infer<typeof contentsSchema>> {
  const zip = await yauzl.openPromise(file);
  let contents: z.infer<typeof contentsSchema> | undefined;
  for await (const entry of zip.eachEntry()) {
    const stream = await zip.openReadStreamPromise(entry);
    if (!contents) {
      contents = contentsSchema.safeParse(entry.fileName === CONTENTS && (await json(stream))).data;
      if (!contents) throw new InputError(`${file} is not a backup that this Evenhand can read.`);
      continue;
    }
    const path = join(staging, entry.fileName);
    await mkdir(dirname(path), { recursive: true, mode: 0o700 });
    await pipeline(stream, createWriteStream(path, { flags: 'wx', mode: 0o600 }));
    if ((await sha256OfFile(path)) !== contents.files[entry.fileName])
      throw new Error(`${entry.fileName} was changed`);
  }
  const missing = [HOME.database, ...Object.keys(contents?.files ?? {})].find(
    (path) => !existsSync(join(staging, path)),
  );
  if (!contents || missing !== undefined) throw new Error(`it lacks ${missing ?? CONTENTS}`);
  return contents;
}

/** Restores into a folder that is empty or absent. Nothing is left there unless the whole backup is sound. */
export async function restore(file: string, home: string): Promise<BackupSummary> {
  if (!existsSync(file)) throw new InputError(`There is no file ${file}.`);
  await mkdir(home, { recursive: true, mode: 0o700 });
  const held = (await readdir(home)).filter((name) => name !== 'lost+found');
  if (held.length > 0)
    throw new InputError(
      `${home} is not empty, and a restore overwrites nothing. Set EVENHAND_HOME to an empty folder.`,
    );

  return withStaging(home, async (staging) => {
    const { madeAt, files } = await unpack(file, staging).catch((error: unknown) => {
      if (error instanceof UserError) throw error;
      if (codeOf(error) === 'ENOSPC') throw new StorageError(`Cannot write to ${home}: the disk is full.`);
      throw new InputError(`${file} is damaged, so nothing was restored: ${messageOf(error)}.`);
    });
    // The store goes last, so that a restore which is cut short never opens as a whole one.
    for (const name of [HOME.files, HOME.evidence, HOME.key, HOME.database]) {
      if (existsSync(join(staging, name))) await rename(join(staging, name), join(home, name));
    }
    return { madeAt, files: Object.keys(files).length };
  });
}
