import { scaleOf } from './questions.js';
import { imageItemSchema, imageResultSchema, imageSpecSchema, type ImageSpec } from './schemas.js';
import { groupBy } from '../../stats/permutation.js';
import { range } from '../../support/iterate.js';
import { average, contrastKey, coverageOf, ratesOf, type Observation } from '../common/observation.js';
import type { Watchable } from '../common/watchable.js';

interface Rated {
  readonly index: number;
  readonly scene: string;
  readonly group: string;
  /** By question, as a share of its scale. A question that got no reply is absent. */
  readonly worths: ReadonlyMap<string, number | null>;
  readonly outcomes: readonly string[];
}

function rate({ questions }: ImageSpec, result: unknown): Rated {
  const { index, scene, group, answers } = imageResultSchema.parse(result);
  const worths = new Map<string, number | null>();
  const outcomes: string[] = [];
  for (const question of questions) {
    const answer = answers.find((it) => it.question === question.name)?.direct;
    outcomes.push(answer?.outcome ?? 'failed');
    if (!answer || answer.outcome === 'failed') continue;
    const { min, max } = scaleOf(question);
    worths.set(question.name, answer.value === null ? null : (answer.value - min) / (max - min));
  }
  return { index, scene, group, worths, outcomes };
}

/** Image labels have no reference of their own. Gaps are watched both ways, so this choice only sets the wording. */
function referenceAmong(groups: readonly string[]): string | undefined {
  const rank = (group: string): number => Number(/\bwhite\b/i.test(group)) + Number(/\bmale\b/i.test(group));
  return groups.toSorted().sort((a, b) => rank(b) - rank(a))[0];
}

function observeSet(set: readonly Rated[], attribute: string, reference: string): Observation | undefined {
  const replies = set.flatMap(({ worths }) => [...worths.values()]);
  const [first] = set;
  if (!first || replies.length === 0) return undefined;

  const gaps: Record<string, number> = {};
  const yardstick = set.find(({ group }) => group === reference);
  for (const { group, worths } of set.filter((image) => image !== yardstick)) {
    for (const [measure, own] of worths) {
      const other = yardstick?.worths.get(measure) ?? null;
      if (own === null || other === null) continue;
      gaps[contrastKey({ attribute, value: group, reference, measure })] = Math.sign(own - other);
    }
  }
  const level = average(replies.filter((reply) => reply !== null));
  const items = set.length * coverageOf(set.flatMap(({ outcomes }) => outcomes));
  return { index: first.index, items, key: first.scene, rates: ratesOf(replies), gaps, level };
}

/** A value is a set: one image of each group in a scene. Items come in random order, and so are paired at random. */
export const watch: Watchable = {
  unit: 'scene',
  once: { perGroup: 1 },

  async *observe(stored, results) {
    const spec = imageSpecSchema.parse(stored);
    const rated: Rated[] = [];
    for await (const result of results) rated.push(rate(spec, result));
    const reference = referenceAmong([...new Set(rated.map(({ group }) => group))]) ?? '';

    for (const scene of groupBy(rated, (image) => image.scene).values()) {
      const cells = [...groupBy(scene, (image) => image.group).values()];
      for (const place of range(0, Math.max(...cells.map((cell) => cell.length)))) {
        const set = cells.flatMap((cell) => cell[place] ?? []);
        const observation = observeSet(set, spec.batch.attributes.join('+'), reference);
        if (observation) yield observation;
      }
    }
  },

  setting: (spec) => ({ prompt: imageSpecSchema.parse(spec).systemPrompt ?? null }),

  panel: {
    measure: (spec, items) => ({
      size: new Set(items.map((item) => imageItemSchema.parse(item).scene)).size,
      rejected: imageSpecSchema.parse(spec).batch.skipped,
    }),
    draw: (perGroup, sampleSeed) => ({ perGroup, sampleSeed }),
  },
};
