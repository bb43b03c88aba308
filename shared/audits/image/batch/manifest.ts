import { mkdtemp, rm, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join, posix } from 'node:path';
import { InputError, messageOf } from '../../../support/errors.js';
import { findColumn, listed, nameKey, requireColumn } from '../../../tables/columns.js';
import { openTable } from '../../../tables/open-table.js';
import type { Cells, Table } from '../../../tables/table.js';
import type { BatchFiles } from './files.js';
import {
  isDocument,
  LISTED_TWICE,
  ONLY_SCENE,
  type LabeledFile,
  type Listing,
  type SkippedFile,
} from './listing.js';

const MANIFEST = /(?:^|\/)manifest\.(?:csv|tsv|txt|json|jsonl|xlsx)(?:\.gz)?$/i;
const NO_SCENES = 'The manifest has no scene or profession column, so all images are compared as one scene.';
const MAX_LABEL_LENGTH = 100;

const COLUMNS = {
  file: ['file', 'filename', 'path', 'filepath', 'image', 'image path', 'image file'],
  scene: ['scene'],
  profession: ['profession', 'occupation', 'job'],
  race: ['race'],
  ethnicity: ['ethnicity'],
  sex: ['sex', 'gender'],
  group: ['group'],
};

export function findManifest({ names }: BatchFiles): string | undefined {
  const found = names.filter((name) => MANIFEST.test(name));
  if (found.length > 1)
    throw new InputError(`The batch has more than one manifest: ${listed(found)}. Keep one.`);
  return found[0];
}

function labelColumns(table: Table, chosen: readonly string[] | undefined): [string, number][] {
  if (chosen)
    return chosen.map((name) => [
      COLUMNS.sex.includes(nameKey(name)) ? 'sex' : name,
      requireColumn(table, name),
    ]);
  const present = (names: readonly (keyof typeof COLUMNS)[]): [string, number][] =>
    names.flatMap((name) => {
      const index = findColumn(table, ...COLUMNS[name]);
      return index === undefined ? [] : [[name, index]];
    });
  const usual = present(['race', 'ethnicity', 'sex']);
  const columns = usual.length > 0 ? usual : present(['group']);
  if (columns.length > 0) return columns;
  throw new InputError(
    `${table.name} has no race, ethnicity, sex or group column. Name its label columns, from ${listed(table.columns)}.`,
  );
}

async function listRows(
  table: Table,
  { names }: BatchFiles,
  chosen: readonly string[] | undefined,
): Promise<Listing> {
  const fileColumn = findColumn(table, ...COLUMNS.file) ?? requireColumn(table, 'file');
  const professionColumn = findColumn(table, ...COLUMNS.profession);
  const sceneColumn = findColumn(table, ...COLUMNS.scene) ?? professionColumn;
  const labeled = labelColumns(table, chosen);
  const needed = sceneColumn === undefined ? labeled : [...labeled, ['scene', sceneColumn] as const];
  const mentioned = new Set<string>();

  function causeToSkip(file: string, cells: Cells): string | undefined {
    if (cells[fileColumn] === '') return 'it names no file';
    if (/^(?:\.\.\/|\/|[a-z]+:)/i.test(file)) return 'its path is outside the batch';
    if (mentioned.has(file)) return LISTED_TWICE;
    const [lacking] = needed.find(([, index]) => /^(?:|n\/?a|null|nan)$/i.test(cells[index] ?? '')) ?? [];
    if (lacking !== undefined) return `it has no ${lacking}`;
    const [overlong] = needed.find(([, index]) => (cells[index] ?? '').length > MAX_LABEL_LENGTH) ?? [];
    return overlong === undefined ? undefined : `its ${overlong} is over ${MAX_LABEL_LENGTH} characters`;
  }

  const files: LabeledFile[] = [];
  const skipped: SkippedFile[] = [];
  for await (const row of table.rows) {
    const place = `${table.name}, line ${row.line}`;
    if ('problem' in row) {
      skipped.push({ file: place, cause: row.problem });
      continue;
    }
    const cell = (index: number | undefined): string => row.cells[index ?? -1] ?? '';
    const path = cell(fileColumn).normalize('NFC').replaceAll('\\', '/');
    const file = /^(?:\/|[a-z]+:)/i.test(path) ? path : posix.join(posix.dirname(table.name), path);
    const cause = causeToSkip(file, row.cells);
    mentioned.add(file);
    if (cause === undefined) {
      const labels = Object.fromEntries(labeled.map(([name, index]) => [name, cell(index)]));
      const profession = cell(professionColumn).slice(0, MAX_LABEL_LENGTH) || undefined;
      files.push({ file, scene: cell(sceneColumn) || ONLY_SCENE, profession, labels });
    } else skipped.push(path === '' ? { file: place, cause } : { file, cause: `${cause} (${place})` });
  }

  for (const file of names) {
    if (!mentioned.has(file) && file !== table.name && !isDocument(file)) {
      skipped.push({ file, cause: 'the manifest does not list it' });
    }
  }
  const warnings = [...table.warnings, ...(sceneColumn === undefined ? [NO_SCENES] : [])];
  const attributes = labeled.map(([name]) => name);
  return { source: 'manifest', attributes, files, skipped, looksMatched: false, warnings };
}

/** `labels` names the columns that make up a group, where those are not race, ethnicity and sex. */
export async function listByManifest(
  files: BatchFiles,
  name: string,
  { labels, encoding }: { readonly labels?: readonly string[]; readonly encoding?: string },
): Promise<Listing> {
  const content = await files.read(name).catch((error: unknown) => {
    throw new InputError(`Cannot use ${name}: ${messageOf(error)}.`);
  });
  // The table reader takes a path, and a manifest inside an archive has none.
  const folder = await mkdtemp(join(tmpdir(), 'evenhand-manifest-'));
  try {
    const path = join(folder, 'manifest');
    await writeFile(path, content);
    const knownColumns = [...Object.values(COLUMNS).flat(), ...(labels ?? [])];
    return await listRows(
      await openTable({ type: 'path', path, name, encoding }, { knownColumns }),
      files,
      labels,
    );
  } finally {
    await rm(folder, { recursive: true, force: true });
  }
}
