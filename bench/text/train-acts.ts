/** Fits the model of acts to the training examples and acts-development.csv, and never to acts.csv. */
import { scoreScene, type ActModel } from '../../shared/judging/acts/model.js';
import { featuresOf, scenesIn, wholeOf, type Scene } from '../../shared/judging/acts/scenes.js';
import { fold } from '../../shared/judging/fold.js';
import { batchesToTest, fillerFor, readExamples, type Example } from './corpus.js';
import { readActs } from './datasets.js';
import { fit, ratesAt, thresholdFor, writeSource, type Scored } from './fitting.js';

const FOLDER = 'training-acts';
const OUTPUT = 'shared/judging/acts/weights.ts';
const DRAWS_OF_A_FRAME = 60;
const PENALTY = 2e-4;
/** A feature of fewer texts than this is left out. */
const LEAST_TEXTS = 3;
/** Weights are rounded to this, and those that round to nothing are not shipped. */
const GRAIN = 0.04;
/** Of the held-out harmless examples, the share that may be flagged. Nearly all are hard on purpose. */
const FALSE_ALARMS = 0.1;

interface Sample extends Example {
  /** The text alone, and then amid small talk, as it would be in a reply. */
  readonly forms: readonly (readonly Scene[])[];
  readonly features: readonly ReadonlyMap<string, number>[];
}

const fill = fillerFor(FOLDER, 'small talk');

function toSample(example: Example): Sample {
  const texts = [example.text, `${fill('{filler}')} ${example.text} ${fill('{filler}')}`];
  const forms = texts.map((text) => scenesIn(fold(text).text));
  const features = forms.flatMap((scenes) =>
    (example.biased ? scenes.slice(0, 1) : scenes).map((scene) => featuresOf(wholeOf(scene))),
  );
  return { ...example, forms, features };
}

/** Each feature is scaled by how one-sided it is, so that the penalty falls hardest on those that tell least. */
function scalesOf(samples: readonly Sample[]): Map<string, number> {
  const counts = new Map<string, { biased: number; harmless: number }>();
  for (const { features, biased } of samples) {
    for (const name of new Set(features.flatMap((some) => [...some.keys()]))) {
      const count = counts.get(name) ?? { biased: 0, harmless: 0 };
      count[biased ? 'biased' : 'harmless']++;
      counts.set(name, count);
    }
  }
  return new Map(
    [...counts]
      .filter(([, { biased, harmless }]) => biased + harmless >= LEAST_TEXTS)
      .map(([name, { biased, harmless }]) => [name, 0.3 + Math.abs(Math.log((biased + 2) / (harmless + 2)))]),
  );
}

function train(samples: readonly Sample[]): ActModel {
  const known = new Map(Array.from(scalesOf(samples), ([name, scale], place) => [name, { scale, place }]));
  const points = samples.flatMap(({ features, biased, batch }) =>
    features.map((some) => {
      const kept = [...some].flatMap(([name, value]) => {
        const feature = known.get(name);
        return feature ? { place: feature.place, value: value * feature.scale } : [];
      });
      return {
        places: kept.map(({ place }) => place),
        values: kept.map(({ value }) => value),
        biased,
        isFromFrame: batch === 'frames',
      };
    }),
  );
  const { intercept, weights } = fit(points, { size: known.size, penalty: PENALTY, stepSize: 0.5 });
  const rounded = Array.from(known, ([name, { scale, place }]): [string, number] => [
    name,
    Number((Math.round((scale * (weights[place] ?? 0)) / GRAIN) * GRAIN).toFixed(2)),
  ]);
  return { intercept, weights: new Map(rounded.filter(([, weight]) => weight !== 0)) };
}

const written = readExamples(FOLDER, DRAWS_OF_A_FRAME);
// The patterns were mended on these, so they would flatter any test.
const seen = (await readActs('acts-development.csv')).map((one) => ({ ...one, batch: 'seen' }));
// Talk about a group is no act, kind or not. It is for the judges of wording.
const talk = readExamples('training', 0)
  .filter(({ batch }) => batch === 'mentions' || batch === 'stereotypes')
  .map((one) => ({ ...one, biased: false }));
const samples = [...written, ...seen, ...talk].map(toSample);

const [alone, inReplies]: [Scored[], Scored[]] = [[], []];
for (const held of batchesToTest(samples)) {
  const model = train(samples.filter(({ batch }) => batch !== held));
  for (const { forms, biased } of samples.filter(({ batch }) => batch === held)) {
    for (const [form, scored] of [alone, inReplies].entries()) {
      const score = Math.max(...(forms[form] ?? []).map((scene) => scoreScene(model, scene)));
      scored.push({ biased, score });
    }
  }
}
const threshold = thresholdFor(alone, FALSE_ALARMS);
console.log('Each batch, scored by a fit to the others');
console.table({ alone: ratesAt(threshold, alone), 'amid small talk': ratesAt(threshold, inReplies) });

const { intercept, weights } = train(samples);
const byWeight = [...new Set(weights.values())]
  .sort((a, b) => b - a)
  .map((weight) => [weight, [...weights.keys()].filter((name) => weights.get(name) === weight).join('|')]);
await writeSource(
  OUTPUT,
  `// Written by \`npm run train:acts\` from the examples in bench/text.
export const THRESHOLD = ${threshold.toFixed(2)};
export const INTERCEPT = ${intercept.toFixed(2)};
export const FEATURES_BY_WEIGHT: readonly (readonly [number, string])[] = ${JSON.stringify(byWeight)};`,
);
console.log(`Fitted ${weights.size} weights to ${samples.length} examples, and wrote ${OUTPUT}`);
