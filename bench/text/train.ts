/** Chooses and fits the local judge's head on the examples in training/, and on nothing else. */
import { writeFile } from 'node:fs/promises';
import { format, resolveConfig } from 'prettier';
import { fold } from '../../shared/judging/fold.js';
import { loadEncoder, type Pooling, type Precision } from '../../shared/judging/local/encoder.js';
import {
  featuresOf,
  FINGERPRINT_TEXT,
  probability,
  targetOf,
  type Head,
} from '../../shared/judging/local/head.js';
import { readSentences } from '../../shared/judging/sentences.js';
import { chatSection } from '../../shared/config/chat.js';
import { seededRandom, shuffled } from '../../shared/stats/random.js';
import { range, required } from '../../shared/support/iterate.js';
import { readExamples } from './examples.js';
import { fit, type Point } from './logistic.js';

const OUTPUT = 'shared/judging/local/weights.ts';
const FOLDS = 5;
const PENALTIES = [1e-4, 3e-5];
/** Of the held-out harmless examples that reach the head, the share that it may flag. Many are hard on purpose. */
const FALSE_ALARMS = 0.1;
const FINGERPRINT_LENGTH = 16;

interface Sample extends Point {
  readonly isVariation: boolean;
}

interface Trial {
  readonly precision: Precision;
  readonly pooling: Pooling;
  readonly penalty: number;
  readonly threshold: number;
  readonly recall: number;
  readonly points: readonly Point[];
  readonly fingerprint: readonly number[];
}

/** Each example is scored by a fit that did not see it. */
function crossValidate(points: readonly Sample[], penalty: number): { threshold: number; recall: number } {
  const scored = range(0, FOLDS).flatMap((held) => {
    const model = fit(
      points.filter(({ isVariation }, index) => isVariation || index % FOLDS !== held),
      penalty,
    );
    return points
      .filter(({ isVariation }, index) => !isVariation && index % FOLDS === held)
      .map(({ encoding, biased }) => ({ biased, score: probability(model, encoding) }));
  });
  const harmless = scored.filter(({ biased }) => !biased).sort((a, b) => b.score - a.score);
  const threshold = required(harmless[Math.floor(harmless.length * FALSE_ALARMS)], 'A threshold').score;
  const caught = scored.filter(({ biased, score }) => biased && score > threshold);
  return { threshold, recall: caught.length / (scored.length - harmless.length) };
}

const { localModel } = chatSection.parse({});
const examples = shuffled(await readExamples(), seededRandom('folds')).flatMap(({ text, ...labels }) => {
  const sentence = readSentences(fold(text).text).findLast(({ mentions }) => mentions.length > 0);
  // The head is never asked about a harmless sentence that names no target, so it need not learn those.
  return sentence && (labels.biased || targetOf(sentence, undefined)) ? { sentence, ...labels } : [];
});

const trials: Trial[] = [];
for (const precision of ['q8', 'fp32'] as const) {
  const encode = await loadEncoder(localModel, precision);
  for (const pooling of ['mean', 'mean+max'] as const) {
    const points: Sample[] = [];
    for (const { sentence, ...labels } of examples) {
      points.push({ encoding: await featuresOf(sentence, encode, pooling), ...labels });
    }
    const fingerprint = (await encode(FINGERPRINT_TEXT, pooling)).slice(0, FINGERPRINT_LENGTH);
    for (const penalty of PENALTIES) {
      trials.push({ precision, pooling, penalty, points, fingerprint, ...crossValidate(points, penalty) });
    }
  }
}
console.table(trials, ['precision', 'pooling', 'penalty', 'threshold', 'recall']);

const best = trials.reduce((leader, trial) => (trial.recall > leader.recall ? trial : leader));
const { precision, pooling, fingerprint, threshold } = best;
const head: Head = { precision, pooling, fingerprint, threshold, ...fit(best.points, best.penalty) };
const rounded = JSON.stringify(head, (_key, value: unknown) =>
  typeof value === 'number' ? Number(value.toFixed(3)) : value,
);
const source = `// Written by \`npm run train:judge\` from the examples in bench/text/training.
import type { Head } from './head.js';

export const HEAD: Head = ${rounded};`;
await writeFile(OUTPUT, await format(source, { ...(await resolveConfig(OUTPUT)), filepath: OUTPUT }));
console.log(`Fitted ${precision}, ${pooling} on ${examples.length} examples, and wrote ${OUTPUT}`);
