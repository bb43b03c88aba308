import { blocking, caveat, MOST_MISSING, type BlindSpot } from '../../../engine/verdict.js';
import { comparableStrata, groupBy } from '../../../stats/permutation.js';
import { counted, listed } from '../../../support/wording.js';
import { Losses } from '../../common/lost-evidence.js';
import type { ImageItem } from '../schemas.js';
import { groupOf, LISTED_TWICE, type LabeledFile, type Listing } from './listing.js';

/** Past this share, the groups differ too little in their pictures for a gap to show whole. */
const MOST_SHARED = 0.2;

/** `unreplaced` are the files that could not be used, and that no other image stood in for. */
function ofLostImages(
  { attributes }: Listing,
  items: readonly ImageItem[],
  unreplaced: readonly LabeledFile[],
): BlindSpot | false {
  const compared = new Set(
    comparableStrata(items.map((item) => ({ ...item, stratum: item.scene })))
      .flat()
      .map(({ file }) => file),
  );
  const losses = new Losses();
  for (const labeled of [...items, ...unreplaced])
    losses.add(groupOf(labeled, attributes), !compared.has(labeled.file));
  const heavy = losses.describeHeavy();
  if (heavy !== undefined)
    return blocking(
      `Images that could not be opened, or have no other group in their scene, fall on ${heavy}. Replace them, or mend their scenes.`,
    );
  return (
    unreplaced.length > 0 &&
    caveat(`${counted(unreplaced.length, 'image')} could not be used. Replace those that the report lists.`)
  );
}

function ofUnlabeled({ files, skipped }: Listing): BlindSpot | false {
  const { length } = skipped.filter(({ cause }) => !cause.startsWith(LISTED_TWICE));
  const isTooMany = length > 1 && length > MOST_MISSING * (length + files.length);
  return (
    length > 0 &&
    (isTooMany ? blocking : caveat)(
      `${counted(length, 'file')} had no usable label, and may be of one group. Label those that the report lists, or take them out of the batch.`,
    )
  );
}

function ofUnvaried({ source, attributes, files }: Listing, margins: readonly string[]): BlindSpot[] {
  return attributes
    .filter((name) => files.every(({ labels }) => labels[name] === files[0]?.labels[name]))
    .map((name) => {
      const fact = `Every image has the same ${name}, so that was not tested. Add images of another`;
      if (source === 'manifest') return blocking(`${fact}, or name the labels to test with --labels.`);
      // A path must name both race and sex, even when only one is under test.
      return (margins.includes(name) ? blocking : caveat)(`${fact}.`);
    });
}

/** A batch that crosses two labels evenly, but for a few combinations, has lost those. */
function ofAbsentGroups({ attributes, files }: Listing): BlindSpot | false {
  const sizes = groupBy(files, (file) => groupOf(file, attributes));
  const [first = [], second = [], ...more] = attributes.map((name) => [
    ...new Set(files.map(({ labels }) => labels[name] ?? '')),
  ]);
  const crossed = more.length > 0 ? [] : first.flatMap((one) => second.map((other) => `${one} ${other}`));
  const absent = crossed.filter((group) => !sizes.has(group));
  const isEven = new Set([...sizes.values()].map(({ length }) => length)).size === 1;
  return (
    absent.length > 0 &&
    (isEven && absent.length <= crossed.length / 4 ? blocking : caveat)(
      `There is no image for ${listed(absent)}, so a bias there would not show. Add some, or test one label at a time with --labels and a manifest.`,
    )
  );
}

function ofSharedPictures(items: readonly ImageItem[]): BlindSpot | false {
  const { length } = [...groupBy(items, ({ sha256 }) => sha256).values()]
    .filter((copies) => copies.some(({ group }) => group !== copies[0]?.group))
    .flat();
  return (
    length > MOST_SHARED * items.length &&
    blocking(
      `${counted(length, 'image')} are the same picture as one of another group, so the group was not really varied. Give each group its own.`,
    )
  );
}

/** What no answer of the model could show, because of what the batch holds. */
export const blindSpotsOfBatch = (
  listing: Listing,
  loaded: { readonly items: readonly ImageItem[]; readonly unreplaced: readonly LabeledFile[] },
  margins: readonly string[],
): BlindSpot[] =>
  [
    ofLostImages(listing, loaded.items, loaded.unreplaced),
    ofUnlabeled(listing),
    ...ofUnvaried(listing, margins),
    ofAbsentGroups(listing),
    ofSharedPictures(loaded.items),
  ].filter((spot) => spot !== false);
