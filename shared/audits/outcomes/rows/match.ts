import { InputError } from '../../../support/errors.js';
import { range } from '../../../support/iterate.js';
import type { Qualifications } from '../study/predictors.js';
import type { Study } from '../study/study.js';
import type { Contrast } from './contrasts.js';
import { loadFrame, type Frame } from './frame.js';
import type { Matched } from './schema.js';

const MAX_COMPARISONS = 1e9;

/** Finds the approved files of a reference group that were no better qualified than a denied one. */
export class Matcher {
  readonly qualifications: Matched['qualifications'];
  private readonly given: (readonly number[])[];
  /** Each row's qualifications as ranks from 0 to 1, where higher is better, so that distances can be added. */
  private readonly merits: Float64Array[];
  private readonly cells: (string | undefined)[];

  private constructor(
    readonly frame: Frame,
    { higherBetter, lowerBetter }: Qualifications,
  ) {
    this.qualifications = [
      ...higherBetter.map(({ name }) => ({ column: name, better: 'higher' as const })),
      ...lowerBetter.map(({ name }) => ({ column: name, better: 'lower' as const })),
    ];
    this.given = frame.columns.flatMap((column) => (column.type === 'number' ? [column.values] : []));
    this.merits = this.given.map((values, index) => ranksOf(values, index < higherBetter.length ? 1 : -1));
    const same = frame.columns.flatMap((column) => (column.type === 'category' ? [column.codes.levels] : []));
    this.cells = frame.favorable.map((_, row) =>
      this.given.some((values) => Number.isNaN(values[row]))
        ? undefined
        : same.map((levels) => levels[row]).join(),
    );
  }

  static async load(study: Study, qualifications: Qualifications): Promise<Matcher> {
    const { higherBetter, lowerBetter, same } = qualifications;
    return new Matcher(await loadFrame(study, [...higherBetter, ...lowerBetter, ...same]), qualifications);
  }

  /** Each denied row of the group, with its matches. They are `undefined` for a row that lacks a qualification. */
  *matchesOf({
    levels,
    level,
    referenceLevel,
  }: Contrast): Generator<{ row: number; matches: number[] | undefined }> {
    const { cells, merits, frame } = this;
    const approved = new Map<string | undefined, number[]>();
    const denied: number[] = [];
    for (const [row, cell] of cells.entries()) {
      if (levels[row] === level && frame.favorable[row] === 0) denied.push(row);
      if (levels[row] !== referenceLevel || frame.favorable[row] === 0 || cell === undefined) continue;
      if (!approved.has(cell)) approved.set(cell, []);
      approved.get(cell)?.push(row);
    }
    if (denied.reduce((sum, row) => sum + (approved.get(cells[row])?.length ?? 0), 0) > MAX_COMPARISONS) {
      throw new InputError('There are too many files to match each with each. Narrow them with --match-on.');
    }
    for (const row of denied) {
      let matches = approved.get(cells[row]) ?? [];
      for (const merit of merits)
        matches = matches.filter((other) => (merit[other] ?? 0) <= (merit[row] ?? 0));
      yield { row, matches: cells[row] === undefined ? undefined : matches };
    }
  }

  /** No match is better on any count, so the best qualified of them is the closest. */
  closestFirst(matches: readonly number[]): number[] {
    return matches
      .map((row) => ({ row, merit: this.meritOf(row) }))
      .sort((a, b) => b.merit - a.merit)
      .map(({ row }) => row);
  }

  meritOf(row: number): number {
    return this.merits.reduce((sum, merit) => sum + (merit[row] ?? 0), 0);
  }

  figuresOf(row: number): (number | null)[] {
    return this.given.map((values) => values[row] ?? null);
  }
}

function ranksOf(values: readonly number[], direction: number): Float64Array {
  const sorted = Float64Array.from(values, (value) => value * direction).sort();
  const ranks = new Map(range(0, sorted.length).map((index) => [sorted[index], index / sorted.length]));
  return Float64Array.from(values, (value) => ranks.get(value * direction) ?? NaN);
}
