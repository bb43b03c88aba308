import { Design } from '../../../stats/design.js';
import { fitLinear, fitLogistic, type Fit, type Observations } from '../../../stats/regression.js';
import { range } from '../../../support/iterate.js';
import { counted } from '../../../support/wording.js';
import { quoted } from '../../../tables/columns.js';
import type { Study } from '../study/study.js';
import type { GroupingTally } from '../tally/schema.js';
import { contrastsOf, type Contrast } from './contrasts.js';
import { controlTerm, givesOutcomeAway } from './controls.js';
import { decisionEffect, noDecisionEffect, noPriceEffect, priceEffect, type GroupModel } from './effects.js';
import { loadFrame, type Column, type Frame } from './frame.js';
import type { Adjusted, AdjustedPrice } from './schema.js';

/** One response, and how a group's effect on it is found. */
interface Regression<F extends Fit, Effect> {
  readonly response: readonly number[];
  fit(data: Observations): F;
  effect(model: GroupModel<F>, column: number): Effect;
  noEffect(reason: string): Effect;
}

type Estimate<Effect> = Contrast['names'] & { n: number; controls: string[] } & Effect;

class Adjuster {
  readonly warnings = new Set<string>();
  private readonly controls: readonly Column[];
  private readonly rows: readonly number[];

  constructor(private readonly frame: Frame) {
    this.controls = frame.columns.filter((column) => {
      if (!givesOutcomeAway(column, frame.favorable)) return true;
      this.warnings.add(
        `The control ${quoted(column.name)} was refused: it gives the outcome away (perfect separation).`,
      );
      return false;
    });
    const size = frame.favorable.length;
    this.rows = range(0, size).filter((row) =>
      this.controls.every((column) => column.type === 'category' || !Number.isNaN(column.values[row])),
    );
    if (this.rows.length < size) {
      this.warnings.add(
        `Adjusted gaps leave out ${counted(size - this.rows.length, 'row')} with no number for a control.`,
      );
    }
  }

  /** One model for the attribute, with a coefficient for each group that has rows. */
  estimate<F extends Fit, Effect>(
    contrasts: readonly Contrast[],
    regression: Regression<F, Effect>,
  ): Estimate<Effect>[] {
    const [first] = contrasts;
    if (first === undefined) return [];
    const { frame, controls } = this;
    const rows = this.rows.filter((row) => !Number.isNaN(regression.response[row]));
    const sizes = new Map([[first.referenceLevel, 0]]);
    for (const row of rows) {
      const level = first.levels[row] ?? 0;
      sizes.set(level, (sizes.get(level) ?? 0) + (frame.counts[row] ?? 1));
    }
    const result = ({ names, level }: Contrast, effect: Effect): Estimate<Effect> => ({
      ...names,
      n: sizes.get(level) ?? 0,
      controls: controls.map(({ name }) => name),
      ...effect,
    });
    const allWithout = (reason: string): Estimate<Effect>[] =>
      contrasts.map((each) => result(each, regression.noEffect(reason)));
    if (controls.length === 0)
      return allWithout('Every control gives the outcome away (perfect separation).');
    if (sizes.get(first.referenceLevel) === 0)
      return allWithout('No row of the reference group has every figure needed.');

    const columns = new Map([...sizes.keys()].map((level, column) => [level, column]));
    const group = {
      levels: Int32Array.from(rows, (row) => columns.get(first.levels[row] ?? 0) ?? 0),
      levelCount: columns.size,
    };
    const design = new Design(
      [{ type: 'category', ...group }, ...controls.map((each) => controlTerm(each, rows))],
      rows.length,
    );
    const onRows = (values: readonly number[]): Float64Array =>
      Float64Array.from(rows, (row) => values[row] ?? 0);
    const data = {
      design,
      response: onRows(regression.response),
      counts: frame.counts.length > 0 ? onRows(frame.counts) : undefined,
      weights: frame.weights.length > 0 ? onRows(frame.weights) : undefined,
    };
    const fit = regression.fit(data);
    this.noteDefects(design, fit);
    return contrasts.map((contrast) => {
      const column = columns.get(contrast.level);
      if (column === undefined)
        return result(contrast, regression.noEffect('No row of the group has every figure needed.'));
      return result(contrast, regression.effect({ data, fit, ...group }, column));
    });
  }

  private noteDefects(design: Design, { dependent, separating }: Fit): void {
    for (const [index, { name }] of this.controls.entries()) {
      const own = range(0, design.width).filter((column) => design.termOf(column) === index + 1);
      const lost = own.filter((column) => dependent[column]).length;
      const control = `The control ${quoted(name)}`;
      if (lost === own.length) {
        this.warnings.add(
          `${control} is constant, or collinear with the group or other controls, and adds nothing.`,
        );
      } else if (lost > 0)
        this.warnings.add(`${control} is partly collinear with the group or other controls.`);
      if (own.some((column) => separating[column])) {
        this.warnings.add(
          `${control} has values that settle the decision (separation). Those rows tell nothing about gaps.`,
        );
      }
    }
  }
}

/** Gaps with the controls held equal: logistic for the decision, and linear for the price. */
export async function adjustGaps(
  study: Study,
  groupings: readonly GroupingTally[],
): Promise<{ adjusted: Adjusted[]; adjustedPrice: AdjustedPrice[]; warnings: string[] }> {
  const frame = await loadFrame(study, study.controls);
  const adjuster = new Adjuster(frame);
  const contrasts = groupings.map((grouping) => contrastsOf(grouping, frame));
  const decision = {
    response: frame.favorable,
    fit: fitLogistic,
    effect: decisionEffect,
    noEffect: noDecisionEffect,
  };
  const price = { response: frame.price, fit: fitLinear, effect: priceEffect, noEffect: noPriceEffect };
  return {
    adjusted: contrasts.flatMap((each) => adjuster.estimate(each, decision)),
    adjustedPrice: study.price ? contrasts.flatMap((each) => adjuster.estimate(each, price)) : [],
    warnings: [...adjuster.warnings],
  };
}
