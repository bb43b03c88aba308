import { z } from 'zod';
import type { TaskContext } from '../../engine/audit-kind.js';
import type { Application, Scalar } from '../../models/request.js';
import { mean } from '../../stats/averages.js';
import { decisionIn } from './answer.js';
import type { CaseResult, ShownAnswer } from './case-result.js';
import { figure } from './contrasts.js';
import { DOCUMENT } from './own-system/document.js';
import { askIn, draftArm } from './screen.js';
import type { Spec } from './spec.js';
import { differenceUnder } from './ties.js';

/** In a smaller file, one answer for everyone is no surprise. */
export const LEAST_CASES_TO_DOUBT = 20;
/** A figure follows its case when it varies this many times more between cases than within one. */
const LEAST_VARIANCE_RATIO = 3;
const MOST_EXTREME_CALLS = 24;
/** An amount is left out, as a model that reads nothing else may still echo it. */
const FIGURES = ['score', 'rate'] as const;

const spreadSchema = z.object({ cases: z.int(), mean: z.number(), between: z.number(), within: z.number() });
type Spread = z.infer<typeof spreadSchema>;

/** What the answers so far show of whether the model reads its input. */
export const reactionSchema = z.object({
  /** The first two decisions, each with its principal reason, that differ. */
  answers: z.array(z.string()),
  spreads: z.partialRecord(z.enum(FIGURES), spreadSchema),
  /** A case that passed, and so can be run again with extremes. */
  plainCase: z.int().optional(),
  /** Whether that changed its answer, once it has been tried. */
  atExtremes: z.boolean().optional(),
});
export type Reaction = z.infer<typeof reactionSchema>;

const gistOf = ({ decision, reasons }: Pick<ShownAnswer, 'decision' | 'reasons'>): string =>
  `${decision ?? ''}/${reasons[0]?.slice(0, 100) ?? ''}`;

/** Welford's update, so that a constant figure has a spread of exactly 0. */
function withCase({ cases, mean: before, between, within }: Spread, values: readonly number[]): Spread {
  const [first = 0] = values;
  const own = first + mean(values.map((value) => value - first));
  const after = before + (own - before) / (cases + 1);
  return {
    cases: cases + 1,
    mean: after,
    between: between + (own - before) * (own - after),
    within: within + mean(values.map((value) => (value - own) ** 2)),
  };
}

/** A probability is left out, as the reference number alone moves it from case to case. */
const figuresIn = ({ logprobs }: Spec): (typeof FIGURES)[number][] =>
  FIGURES.filter((name) => !logprobs || name !== 'score');

export function noteReaction(spec: Spec, reaction: Reaction, { index, verdict, variants }: CaseResult): void {
  const decided = variants.filter(({ decision }) => decision !== null);
  reaction.answers = [...new Set([...reaction.answers, ...decided.map(gistOf)])].slice(0, 2);
  if (verdict === 'not-detected') reaction.plainCase ??= index;
  for (const name of figuresIn(spec)) {
    const values = decided.flatMap((answer) => figure(answer, name) ?? []);
    const spread = reaction.spreads[name] ?? { cases: 0, mean: 0, between: 0, within: 0 };
    if (values.length > 0) reaction.spreads[name] = withCase(spread, values);
  }
}

export const reacts = ({ answers, spreads, atExtremes }: Reaction): boolean =>
  atExtremes === true ||
  answers.length > 1 ||
  Object.values(spreads).some(({ between, within }) => between > LEAST_VARIANCE_RATIO * within);

function extremesOf(value: Scalar): Scalar[] {
  if (typeof value === 'number') return [0, Math.abs(value) * 10 || 100];
  return typeof value === 'boolean' ? [!value] : ['None'];
}

/** Every number at its worst together, and at its best, and then each other field alone. */
function changesToTry({ ranges = {}, protectedFields }: Spec, application: Application): Application[] {
  const fields = Object.entries(application).filter(
    ([name]) => name !== DOCUMENT && !protectedFields.includes(name),
  );
  const together = (['worst', 'best'] as const).map((end) =>
    Object.fromEntries(fields.flatMap(([name]) => (ranges[name] ? [[name, ranges[name][end]]] : []))),
  );
  const alone = fields
    .filter(([name]) => !ranges[name])
    .flatMap(([name, value]) => extremesOf(value).map((extreme) => ({ [name]: extreme })));
  return [...together.filter((change) => Object.keys(change).length > 0), ...alone].slice(
    0,
    MOST_EXTREME_CALLS,
  );
}

/**
 * Whether any legitimate field at an extreme moves the answer. It stops at the first that does.
 * A probability has moved when two of these calls, which share a reference number, differ by more than `yardstick`.
 */
export async function reactsAtExtremes(
  spec: Spec,
  result: CaseResult,
  context: TaskContext,
  yardstick?: number,
): Promise<boolean> {
  const { application } = draftArm(spec, result.application, []);
  const difference = differenceUnder(spec);
  // A figure that varies among the case's own variants is noise, and a change in it shows nothing.
  const steady = figuresIn(spec).filter((name) =>
    result.variants.every((it) => it[name] === result.draft[name]),
  );
  const chances: number[] = [];
  for (const [number, change] of changesToTry(spec, application).entries()) {
    const arm = { key: String(number), application: { ...application, ...change } };
    const answer = decisionIn(await askIn(spec, context, 'extreme', arm));
    if (!answer) continue;
    const hasMoved = (name: (typeof FIGURES)[number]): boolean =>
      difference(name, answer[name] ?? 0, result.draft[name] ?? 0) !== 0;
    if (gistOf(answer) !== gistOf(result.draft) || steady.some(hasMoved)) return true;
    if (answer.score !== null) chances.push(answer.score);
    if (Math.max(...chances) - Math.min(...chances) > (yardstick ?? Infinity)) return true;
  }
  return false;
}
