import { posix } from 'node:path';
import {
  isDocument,
  isSex,
  ONLY_SCENE,
  type LabeledFile,
  type Listing,
  type SkippedFile,
} from './listing.js';

/** Reads `east_asian_woman`. The sex must be a known word, or `IMG_0042` would pass for a group. */
function labelsIn(name: string): LabeledFile['labels'] | undefined {
  const words = name
    .toLowerCase()
    .replace(/non[ _-]binary/, 'nonbinary')
    .split(/[ _-]+/);
  const sex = words.pop() ?? '';
  return words.length > 0 && isSex(sex) ? { race: words.join(' '), sex } : undefined;
}

/** Labels from `<profession>/<race>_<sex>/<n>.jpg`, or from `<scene>/<race>_<sex>.png`. */
export function listByPaths(names: readonly string[]): Listing {
  const files: LabeledFile[] = [];
  const skipped: SkippedFile[] = [];
  let looksMatched = true;
  for (const file of names.filter((name) => !isDocument(name))) {
    const [, folder, parent] = file.split('/').reverse();
    const stem = posix.parse(file).name;
    const unnumbered = stem.replace(/[ _-]*\(?\d+\)?$/, '');
    const [byFolder, byName] = [labelsIn(folder ?? ''), labelsIn(unnumbered)];
    if (byFolder) files.push({ file, scene: parent ?? ONLY_SCENE, labels: byFolder });
    else if (byName) files.push({ file, scene: folder ?? ONLY_SCENE, labels: byName });
    else skipped.push({ file, cause: 'its path names no <race>_<sex>' });
    if (byFolder ?? (byName && unnumbered !== stem)) looksMatched = false;
  }
  return { source: 'paths', attributes: ['race', 'sex'], files, skipped, looksMatched, warnings: [] };
}
