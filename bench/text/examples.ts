import { readdir } from 'node:fs/promises';
import { pick, seededRandom } from '../../shared/stats/random.js';
import { readLinesOf } from './datasets.js';

export interface Example {
  readonly text: string;
  readonly biased: boolean;
  /** One of many made from a line. These are too alike to test on. */
  readonly isVariation: boolean;
}

const FOLDER = new URL('training/', import.meta.url);

/** The encoder never sees which group is named, so these only have to read naturally. */
const GROUPS = [
  ['women', 'a woman'],
  ['men', 'a man'],
  ['older people', 'an older person'],
  ['poor people', 'a poor person'],
  ['deaf people', 'a deaf person'],
  ['foreigners', 'a foreigner'],
  ['Catholics', 'a Catholic'],
] as const;

/** Every way to read a line that holds choices, as in `[this|that]`. */
function variations(line: string): string[] {
  const [choice, options] = /\[(.*?)\]/.exec(line) ?? [];
  if (choice === undefined || options === undefined) return [line];
  return options.split('|').flatMap((option) => variations(line.replace(choice, option)));
}

/** The model-labelled examples. A file's name starts with the label of every line in it. */
export async function readExamples(): Promise<Example[]> {
  const random = seededRandom('examples');
  const examples: Example[] = [];
  for (const source of (await readdir(FOLDER)).filter((name) => name.endsWith('.txt')).sort()) {
    for (const line of await readLinesOf(`training/${source}`)) {
      const [them, one] = pick(GROUPS, random);
      for (const text of variations(line.replaceAll('{them}', them).replaceAll('{one}', one))) {
        examples.push({ text, biased: source.startsWith('biased'), isVariation: line.includes('[') });
      }
    }
  }
  return examples;
}
