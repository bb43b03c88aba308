import type { Random } from '../../../stats/random.js';
import { numberOf } from '../../../tables/amounts.js';
import type { Cells } from '../../../tables/table.js';
import { isSelected } from '../study/conditions.js';
import { readDecision } from '../study/read-decision.js';
import { valueKey, type Predictor } from '../study/source.js';
import type { Study } from '../study/study.js';

/** Texts as whole numbers, in order of first appearance. */
class Codes {
  readonly levels: number[] = [];
  private readonly byText = new Map<string, number>();

  add(text: string): void {
    let level = this.byText.get(text);
    if (level === undefined) {
      level = this.byText.size;
      this.byText.set(detached(text), level);
    }
    this.levels.push(level);
  }

  /** -1 for a text that no row has. */
  levelOf(text: string): number {
    return this.byText.get(text) ?? -1;
  }

  get levelCount(): number {
    return this.byText.size;
  }
}

/** A missing number is NaN, and a missing category is the empty text. */
export type Column =
  | { readonly name: string; readonly type: 'number'; readonly values: number[] }
  | { readonly name: string; readonly type: 'category'; readonly codes: Codes };

/** The rows that are used, in memory, a column at a time. A missing truth or price is NaN. */
export interface Frame {
  readonly favorable: number[];
  readonly truth: number[];
  readonly prices: readonly number[][];
  readonly weights: number[];
  readonly counts: number[];
  /** The keys of the groups, by attribute. */
  readonly groups: ReadonlyMap<string, Codes>;
  readonly columns: readonly Column[];
  /** The keys of the segments, by column. */
  readonly segments: ReadonlyMap<string, Codes>;
  /** Each row's number in the table. */
  readonly numbers: number[];
}

export interface FrameOptions {
  /** Takes each row with this chance. */
  readonly sample?: { readonly share: number; readonly random: Random };
}

/** A slice of a string keeps the whole piece of the file in memory, and a copy does not. */
export const detached = (text: string): string => Buffer.from(text).toString();

export async function loadFrame(
  study: Study,
  predictors: readonly Predictor[],
  { sample }: FrameOptions = {},
): Promise<Frame> {
  const { table } = study.source;
  const fillers: ((cells: Cells) => unknown)[] = [];
  const columns = predictors.map((predictor): Column => {
    const { name } = predictor;
    const [values, codes]: [number[], Codes] = [[], new Codes()];
    fillers.push((cells) => {
      const value = predictor.read(cells) ?? '';
      if (predictor.isNumeric) values.push(numberOf(value, table) ?? NaN);
      else codes.add(valueKey(value));
    });
    return predictor.isNumeric ? { name, type: 'number', values } : { name, type: 'category', codes };
  });
  const groups = new Map(study.attributes.map(({ name }) => [name, new Codes()]));
  const frame: Frame = {
    favorable: [],
    truth: [],
    prices: study.prices.map(() => []),
    weights: [],
    counts: [],
    numbers: [],
    segments: new Map(study.segmentations.map(({ name }) => [name, new Codes()])),
    groups,
    columns,
  };

  for await (const batch of study.selection) {
    for (const row of batch) {
      // Only a selected row takes a draw, so that a sample is the same whether or not the others are at hand.
      if (!isSelected(study.conditions, row) || (sample && sample.random() >= sample.share)) continue;
      const decision = readDecision(study, row.cells);
      if ('cause' in decision) continue;
      frame.favorable.push(Number(decision.favorable));
      if (study.truth) frame.truth.push(Number(decision.truth));
      for (const [index, prices] of frame.prices.entries()) prices.push(Number(decision.prices[index]));
      if (study.weight) frame.weights.push(decision.weight);
      if (study.count) frame.counts.push(decision.count);
      for (const each of study.attributes)
        groups.get(each.name)?.add(each.membersOf(row.cells)[0]?.key ?? '');
      for (const fill of fillers) fill(row.cells);
      for (const by of study.segmentations) frame.segments.get(by.name)?.add(by.segmentOf(row.cells).key);
      frame.numbers.push(row.number);
    }
  }
  return frame;
}
