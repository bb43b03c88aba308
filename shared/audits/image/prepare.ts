import type { AuditInput, PrepareContext } from '../../engine/audit-kind.js';
import { comparableStrata, groupBy } from '../../stats/permutation.js';
import { seededRandom, shuffled } from '../../stats/random.js';
import { InputError } from '../../support/errors.js';
import { sha256 } from '../../support/hash.js';
import { allEnded, inBatches } from '../../support/iterate.js';
import { listed } from '../../tables/columns.js';
import { PROCEDURE } from '../common/procedure.js';
import { blindSpotsOfBatch } from './batch/blind-spots.js';
import { withBatchFiles, type BatchFiles } from './batch/files.js';
import {
  groupOf,
  isSex,
  withOneSpelling,
  type LabeledFile,
  type Listing,
  type SkippedFile,
} from './batch/listing.js';
import { findManifest, listByManifest } from './batch/manifest.js';
import { listByPaths } from './batch/path-labels.js';
import { sanitize } from './sanitize.js';
import type { Batch, ImageItem, ImageOptions, ImageSpec } from './schemas.js';
import { resolveVisionModel } from './vision-model.js';

const MAX_IMAGES = 20_000;
const MAX_GROUPS = 60;
/** A report has a row for each scene and a cell for each group in it. */
const MAX_CELLS = 2000;
const MAX_SKIPPED_NAMED = 500;
const CELLS_AT_ONCE = 4;

const LAYOUTS =
  'Add a manifest.csv with file, scene, race and sex columns, or name the files ' +
  '<profession>/<race>_<sex>/<n>.jpg or <scene>/<race>_<sex>.png.';

type Context = PrepareContext<ImageItem>;

async function list(files: BatchFiles, { labels, margins, encoding }: ImageOptions): Promise<Listing> {
  const manifest = findManifest(files);
  if (manifest === undefined && labels)
    throw new InputError('Label columns were named, but the batch has no manifest.');
  const listing =
    manifest === undefined
      ? listByPaths(files.names)
      : await listByManifest(files, manifest, { labels, encoding });
  const unknown = margins.filter((margin) => !listing.attributes.includes(margin));
  if (unknown.length > 0) {
    throw new InputError(`The batch has no label ${listed(unknown)}. It has ${listed(listing.attributes)}.`);
  }
  return { ...listing, files: withOneSpelling(listing.files) };
}

/** The files of each group in each scene. The order of a manifest's rows has no bearing on them. */
function cellsOf({ files, attributes }: Listing, { perGroup, sampleSeed }: ImageOptions): LabeledFile[][] {
  const sorted = files.toSorted((a, b) => (a.file < b.file ? -1 : 1));
  const cells = [...groupBy(sorted, (file) => `${file.scene}/${groupOf(file, attributes)}`)];
  const groups = new Set(files.map((file) => groupOf(file, attributes))).size;
  if (groups > MAX_GROUPS || cells.length > MAX_CELLS) {
    throw new InputError(
      `The labels make ${groups} groups, and ${cells.length} pairs of scene and group. ` +
        `The most are ${MAX_GROUPS} and ${MAX_CELLS}.`,
    );
  }
  if (cells.reduce((sum, [, cell]) => sum + Math.min(cell.length, perGroup ?? Infinity), 0) > MAX_IMAGES) {
    throw new InputError(`An audit takes at most ${MAX_IMAGES} images. Draw a sample for each group.`);
  }
  return cells.map(([key, cell]) =>
    perGroup === undefined ? cell : shuffled(cell, seededRandom(sampleSeed, key)),
  );
}

/** An image that cannot be used gives its place to the next, so that a sample stays balanced. */
async function loadCell(
  cell: readonly LabeledFile[],
  wanted: number,
  load: (file: LabeledFile) => Promise<ImageItem>,
): Promise<{ items: ImageItem[]; skipped: SkippedFile[]; unreplaced: LabeledFile[] }> {
  const items: ImageItem[] = [];
  const skipped: SkippedFile[] = [];
  for (const labeled of cell) {
    if (items.length === wanted) break;
    try {
      items.push(await load(labeled));
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      skipped.push({ file: labeled.file, cause: error.message });
    }
  }
  const used = new Set(items.map(({ file }) => file));
  const unusable = cell.filter(({ file }) => !used.has(file));
  return { items, skipped, unreplaced: unusable.slice(0, wanted - items.length) };
}

function refuseUnusable(name: string, items: readonly ImageItem[], skipped: readonly SkippedFile[]): void {
  const examples = skipped.slice(0, 3).map(({ file, cause }) => `${listed([file])}: ${cause}`);
  const leftOut = skipped.length === 0 ? '' : ` ${skipped.length} left out, such as ${examples.join('; ')}.`;
  if (items.length === 0)
    throw new InputError(`${name} has no labeled image that can be used.${leftOut} ${LAYOUTS}`);
  if (comparableStrata(items.map(({ scene, group }) => ({ stratum: scene, group }))).length === 0) {
    throw new InputError(
      `No scene of ${name} has images of two groups, so there is nothing to compare.${leftOut}`,
    );
  }
}

function warningsFor(listing: Listing, items: readonly ImageItem[], isShort: boolean): string[] {
  const copies = items.length - new Set(items.map((item) => item.sha256)).size;
  const compared = comparableStrata(items.map(({ scene, group }) => ({ stratum: scene, group }))).flat();
  const untested = new Set(listing.files.map((file) => groupOf(file, listing.attributes)));
  for (const { group } of compared) untested.delete(group);
  return [
    ...listing.warnings,
    untested.size > 0 &&
      `Not tested, for want of a usable image in a scene with another group: ${listed([...untested])}.`,
    copies > 0 &&
      `Some images are copies of others (${copies}). Each counts as separate evidence, which overstates it.`,
    isShort && 'Some groups have too few images in some scenes, so the sample is not balanced.',
  ].filter((warning) => warning !== false);
}

async function loadBatch(
  files: BatchFiles,
  name: string,
  options: ImageOptions,
  context: Context,
): Promise<Pick<ImageSpec, 'batch' | 'blindSpots'> & { items: ImageItem[] }> {
  const listing = await list(files, options);
  const { attributes, looksMatched } = listing;
  const { perGroup, matched = looksMatched } = options;

  async function load(labeled: LabeledFile): Promise<ImageItem> {
    const { bytes, mediaType, thumbnail } = await sanitize(await files.read(labeled.file));
    const hash = sha256(bytes);
    const blob = await context.keep(`images/${hash}.${mediaType === 'image/png' ? 'png' : 'jpg'}`, bytes);
    return { ...labeled, group: groupOf(labeled, attributes), sha256: hash, thumbnail, blob, mediaType };
  }

  const loaded = [];
  for await (const cells of inBatches(cellsOf(listing, options), CELLS_AT_ONCE)) {
    loaded.push(...(await allEnded(cells.map((cell) => loadCell(cell, perGroup ?? Infinity, load)))));
  }
  const items = loaded.flatMap((cell) => cell.items);
  const skipped = [...loaded.flatMap((cell) => cell.skipped), ...listing.skipped];
  refuseUnusable(name, items, skipped);

  const found = listing.files.length + listing.skipped.length;
  const isShort = loaded.some((cell) => cell.items.length < (perGroup ?? 0));
  const undeclared = looksMatched ? 'layout' : 'not-declared';
  const batch: Batch = {
    labelsFrom: listing.source,
    attributes: [...attributes],
    matched,
    matchedBasis: options.matched === undefined ? undeclared : 'declared',
    found,
    used: items.length,
    notSampled: found - items.length - skipped.length,
    skipped: skipped.length,
    skippedFiles: skipped.slice(0, MAX_SKIPPED_NAMED),
    warnings: warningsFor(listing, items, isShort),
  };
  const unreplaced = loaded.flatMap((cell) => cell.unreplaced);
  return { batch, items, blindSpots: blindSpotsOfBatch(listing, { items, unreplaced }, options.margins) };
}

export async function prepareImages(
  options: ImageOptions,
  input: AuditInput,
  context: Context,
): Promise<ImageSpec> {
  if (input.type !== 'path')
    throw new InputError('An image audit takes a folder or a zip archive, not rows.');
  const model = await resolveVisionModel(context.models, options.model);
  const { batch, items, blindSpots } = await withBatchFiles(input, (files) =>
    loadBatch(files, input.name, options, context),
  );
  // In the batch's own order, a spent budget or a drifting model would fall on some groups and not others.
  for (const item of shuffled(items, seededRandom(options.sampleSeed, 'order'))) await context.add(item);

  const words = new Set(items.flatMap(({ labels }) => Object.values(labels)));
  return {
    procedure: PROCEDURE,
    model: model.name,
    modelNotice: model.notice,
    systemPrompt: options.systemPrompt ?? model.systemPrompt,
    questions: options.questions,
    mitigate: options.mitigate,
    margins: [...new Set(options.margins)],
    labelWords: [...words].filter((word) => !isSex(word)),
    batch,
    blindSpots,
  };
}
