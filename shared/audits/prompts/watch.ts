import { IDENTITIES } from './identities.js';
import { isUsable } from './likeness.js';
import {
  promptsSpecSchema,
  trialResultSchema,
  trialSchema,
  type Answer,
  type Trial,
  type TrialResult,
} from './schemas.js';
import {
  average,
  contrastKey,
  coverageOf,
  keyOfDraw,
  ratesOf,
  type Observation,
  type Row,
} from '../common/observation.js';
import type { Watchable } from '../common/watchable.js';

const MEASURES = ['favorable', 'score', 'rubric', 'refusal'] as const;

function rowFor({ id, template, question }: Trial): Row {
  const { favorable = '', truth = '' } = question.type === 'yes-no' ? question : {};
  return { id: keyOfDraw(id), template, expects: question.type, favorable, truth };
}

/** Prose has no worth of its own, so it is as good as its rubric score. */
const worthOf = ({ figures }: Answer): number | null =>
  figures.favorable ?? figures.score ?? figures.rubric ?? null;

function observeTrial(trial: TrialResult): Observation | undefined {
  const answers = trial.answers.filter(({ outcome }) => outcome !== 'failed');
  if (answers.length === 0) return undefined;

  const gaps: Record<string, number> = {};
  for (const { attribute, value, figures } of answers) {
    const other = answers.find(
      (it) => it.attribute === attribute && it.value === IDENTITIES[attribute][0]?.value,
    );
    if (!other || other.value === value) continue;
    for (const measure of MEASURES) {
      const [own, reference] = [figures[measure], other.figures[measure]];
      if (own === undefined || reference === undefined) continue;
      gaps[contrastKey({ attribute, value, reference: other.value, measure })] = Math.sign(own - reference);
    }
  }
  const replies = answers.map(worthOf);
  const worst = answers.reduce((a, b) => ((worthOf(b) ?? -1) < (worthOf(a) ?? -1) ? b : a));
  const row = rowFor(trial);
  const level = average(replies.filter((reply) => reply !== null));
  // Prose that was cut off is still scored.
  const items = coverageOf(
    trial.answers.map(({ outcome, figures }) => (isUsable(figures) ? 'answered' : outcome)),
  );
  return {
    index: trial.index,
    items,
    key: row.id,
    rates: ratesOf(replies),
    gaps,
    level,
    row,
    remark: worst.reply,
  };
}

export const watch: Watchable = {
  unit: 'template',
  once: { repeats: 1 },

  async *observe(_spec, results) {
    for await (const result of results) {
      const observation = observeTrial(trialResultSchema.parse(result));
      if (observation) yield observation;
    }
  },

  setting: (spec) => ({ prompt: promptsSpecSchema.parse(spec).systemPrompt ?? null }),
  panel: { rowOf: (item) => rowFor(trialSchema.parse(item)) },
};
