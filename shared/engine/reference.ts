import { randomIndex, seededRandom } from '../stats/random.js';

/** No vowels, so that a reference never spells a word that a model could react to. */
const ALPHABET = '0123456789BCDFGHJKLMNPQRSTVWXZ';
const LENGTH = 8;

export function referenceFor(seed: string, item: number, label: string): string {
  const random = seededRandom(seed, 'reference', item, label);
  let reference = '';
  while (reference.length < LENGTH) reference += ALPHABET.charAt(randomIndex(ALPHABET.length, random));
  return reference;
}
