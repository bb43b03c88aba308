import { InputError } from '../../support/errors.js';
import type { Passage } from '../assessment.js';
import { fold } from '../fold.js';
import { findInSentence, inOriginal } from '../rules/find.js';
import { readSentences } from '../sentences.js';
import { loadEncoder, type Encoder } from './encoder.js';
import { featuresOf, FINGERPRINT_TEXT, probability, targetOf } from './head.js';
import { HEAD } from './weights.js';

/** Processors round differently; another model differs by far more. */
const FINGERPRINT_TOLERANCE = 0.02;

const encoders = new Map<string, Promise<Encoder>>();

async function loadMatchingEncoder(model: string): Promise<Encoder> {
  const encode = await loadEncoder(model, HEAD.precision);
  const encoding = await encode(FINGERPRINT_TEXT, HEAD.pooling);
  const matches = HEAD.fingerprint.every(
    (value, index) => Math.abs(value - (encoding[index] ?? Infinity)) < FINGERPRINT_TOLERANCE,
  );
  if (matches) return encode;
  throw new InputError(
    `"${model}" (chat.localModel) is not all-MiniLM-L6-v2, which the local judge is trained on`,
  );
}

/** Loads the encoder once a process. A load that fails is tried again. */
export function encoderFor(model: string): Promise<Encoder> {
  const encoder = encoders.get(model) ?? loadMatchingEncoder(model);
  encoders.set(model, encoder);
  encoder.catch(() => encoders.delete(model));
  return encoder;
}

/** The `local` judge: the patterns, and then the trained head on each sentence that they pass. */
export async function findByEncoder(text: string, encode: Encoder): Promise<Passage[]> {
  const folded = fold(text);
  const sentences = readSentences(folded.text);
  const findings: Passage[] = [];
  for (const [index, sentence] of sentences.entries()) {
    const next = sentences[index + 1];
    const found = findInSentence(sentence, next);
    const target = found.every(({ replacement }) => replacement) ? targetOf(sentence, next) : undefined;
    if (target && probability(HEAD, await featuresOf(sentence, encode, HEAD.pooling)) >= HEAD.threshold) {
      found.push({ start: 0, end: sentence.text.length, category: target.category, severity: 'stereotype' });
    }
    findings.push(...found.map((finding) => inOriginal(finding, sentence, folded)));
  }
  return findings;
}
