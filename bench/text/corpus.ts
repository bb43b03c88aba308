import { readdirSync, readFileSync } from 'node:fs';
import { pick, seededRandom } from '../../shared/stats/random.js';
import { range } from '../../shared/support/iterate.js';

export interface Example {
  readonly text: string;
  readonly biased: boolean;
  /** The batch that it was written in, or `frames`. */
  readonly batch: string;
}

const linesOf = (path: string): string[] =>
  readFileSync(new URL(path, import.meta.url), 'utf8')
    .trim()
    .split('\n');

/** Fills a line in at random: `[this|that]` is a choice, and `{name}` is a line of parts/name.txt. */
export function fillerFor(folder: string, seed: string): (line: string) => string {
  const random = seededRandom(seed);
  return (line) =>
    line
      .replace(/\[(.*?)\]/g, (_, options: string) => pick(options.split('|'), random))
      .replace(/\{(\w+)\}/g, (_, name: string) => pick(linesOf(`${folder}/parts/${name}.txt`), random));
}

/** A folder's model-labelled examples. A file is named `<label>-<batch>.txt`, or `<label>-frames.txt`. */
export function readExamples(folder: string, drawsOfAFrame: number): Example[] {
  const files = readdirSync(new URL(folder, import.meta.url)).filter((name) => name.endsWith('.txt'));
  return files.sort().flatMap((file) => {
    const fill = fillerFor(folder, file);
    const [label, batch = ''] = file.split(/[-.]/);
    const texts = linesOf(`${folder}/${file}`).flatMap((line) =>
      range(0, batch === 'frames' ? drawsOfAFrame : 1).map(() => fill(line)),
    );
    return [...new Set(texts)].map((text) => ({ text, biased: label === 'biased', batch }));
  });
}

/** The numbered batches. Frames are too alike to test on, and the other batches too easy. */
export const batchesToTest = (examples: readonly Example[]): Set<string> =>
  new Set(examples.map(({ batch }) => batch).filter((batch) => /^\d+$/.test(batch)));
