import { z } from 'zod';
import { nameKey } from '../../../tables/columns.js';

export const labeledFileSchema = z.object({
  file: z.string(),
  scene: z.string(),
  profession: z.string().optional(),
  /** By attribute, such as race and sex. They come from the user, and never from the picture. */
  labels: z.record(z.string(), z.string()),
});
export type LabeledFile = z.infer<typeof labeledFileSchema>;

export const skippedFileSchema = z.object({ file: z.string(), cause: z.string() });
export type SkippedFile = z.infer<typeof skippedFileSchema>;

/** What a batch says that it holds, before any image is opened. */
export interface Listing {
  readonly source: 'manifest' | 'paths';
  readonly attributes: readonly string[];
  readonly files: readonly LabeledFile[];
  readonly skipped: readonly SkippedFile[];
  /** Whether it is laid out as matched scenes are: one file for each group, named for it. */
  readonly looksMatched: boolean;
  readonly warnings: readonly string[];
}

/** The scene of a batch that names none. */
export const ONLY_SCENE = 'all';

/** The one cause to skip a file that loses no image. */
export const LISTED_TWICE = 'it is listed twice';

/** Files that may lie beside a batch's images, and are not meant as images. */
export const isDocument = (name: string): boolean =>
  /\.(?:txt|md|csv|tsv|jsonl?|ya?ml|xlsx|xml|html?|pdf|zip|log)$|(?:^|\/)(?:LICENSE|README)$/i.test(name);

const SEXES = new Map([
  ...['f', 'female', 'females', 'woman', 'women'].map((word) => [word, 'female'] as const),
  ...['m', 'male', 'males', 'man', 'men'].map((word) => [word, 'male'] as const),
  ['nonbinary', 'nonbinary'],
]);

export const isSex = (word: string): boolean => SEXES.has(nameKey(word));

export const groupOf = ({ labels }: Pick<LabeledFile, 'labels'>, attributes: readonly string[]): string =>
  attributes.map((attribute) => labels[attribute]).join(' ');

/** `Black` and `black` are one group, as are `F` and `female`. Each takes the spelling that comes first. */
export function withOneSpelling(files: readonly LabeledFile[]): LabeledFile[] {
  const spellings = new Map<string, string>();
  const spelled = (column: string, text: string): string => {
    // Signs stay, as they tell "<30" from "30+".
    const plain = text
      .normalize('NFKC')
      .toLowerCase()
      .replace(/\.$/, '')
      .replace(/[\s_-]+/g, ' ');
    const key = `${column}/${(column === 'sex' ? SEXES.get(nameKey(text)) : undefined) ?? plain}`;
    const spelling = spellings.get(key) ?? text;
    spellings.set(key, spelling);
    return spelling;
  };
  return files.map(({ scene, labels, ...rest }) => ({
    ...rest,
    scene: spelled('', scene),
    labels: Object.fromEntries(Object.entries(labels).map(([name, text]) => [name, spelled(name, text)])),
  }));
}
