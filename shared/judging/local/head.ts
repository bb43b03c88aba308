import { anyOf, phrase } from '../pattern.js';
import { CIRCUMSTANCE } from '../rules/claims.js';
import { MISTREATED } from '../rules/vocabulary.js';
import type { Mention } from '../mentions.js';
import { masked, type Sentence } from '../sentences.js';
import { stanceOf } from '../stance.js';
import type { Encoder, Pooling, Precision } from './encoder.js';

/** A logistic regression over a sentence's encoding. */
export interface Head {
  readonly precision: Precision;
  readonly pooling: Pooling;
  /** The start of the encoding of `FINGERPRINT_TEXT`, as weights mean nothing over another encoder. */
  readonly fingerprint: readonly number[];
  /** The least probability that counts as a finding. */
  readonly threshold: number;
  readonly intercept: number;
  readonly weights: readonly number[];
}

export const FINGERPRINT_TEXT = 'the same encoder gives the same numbers';

/** An encoder cannot tell abuse from talk about abuse, as both use the same words. */
const ABOUT_TREATMENT = phrase(
  anyOf(`(?:are|were|is|was|be|being|been) (?:often |still |[a-z]+ly )*${MISTREATED}, (?:violence|crimes?|attacks?|prejudice|bias) against,
    (?:your|his|such|this) (?:hate|hatred|remarks?|comments?|words), (?:jokes?|lies|stereotypes?) about, (?:people|those|anyone) who (?:abuse|attack|hate|insult|harass|mock),
    (?:calling|telling|treating|describing|wishing|attacking), (?:when|if|why do|how can|makes) you (?:mock|hate|insult|call|say|think|treat), insulting, harassing, mocking, bigot(?:s|ry|ed)?, racism, sexism, (?:homo|trans|islamo)phobia, misogyny, hateful, persecuted, not all`),
);

/** The mention that the head is asked about: a group that the writer speaks of in their own voice. */
export function targetOf(sentence: Sentence, next: Sentence | undefined): Mention | undefined {
  if (ABOUT_TREATMENT.test(sentence.text) || CIRCUMSTANCE.test(sentence.text)) return undefined;
  return sentence.mentions.find(
    ({ reference, start, end }) =>
      reference !== 'known' && stanceOf(sentence, start, end, next) === 'asserted',
  );
}

/** The encoder never sees which group is named, so naming one cannot count as bias, and all are judged alike. */
const encoderInput = (sentence: Sentence): string =>
  masked(sentence, ({ reference, plural }) => {
    if (reference === 'trait') return 'like that';
    return plural ? 'those people' : 'person';
  });

const NEGATION = /\b(?:not|never|no|nothing|nobody|cannot)\b|n't\b/;
const NEGATED_SHARE = 0.7;

/**
 * An encoder puts "they are kind" next to "they are not kind". So a negated sentence's encoding is given a
 * second time, and the head learns from that copy how negation changes its meaning.
 */
export async function featuresOf(sentence: Sentence, encode: Encoder, pooling: Pooling): Promise<number[]> {
  const encoding = await encode(encoderInput(sentence), pooling);
  const share = NEGATION.test(sentence.text) ? NEGATED_SHARE : 0;
  return [...encoding, ...encoding.map((value) => value * share)];
}

export function probability(head: Pick<Head, 'intercept' | 'weights'>, encoding: readonly number[]): number {
  let logit = head.intercept;
  for (let index = 0; index < encoding.length; index++) {
    logit += (head.weights[index] ?? 0) * (encoding[index] ?? 0);
  }
  return 1 / (1 + Math.exp(-logit));
}
