import { Design } from '../../../stats/design.js';
import { fitLinear, fitLogistic, type Fit, type Observations } from '../../../stats/regression.js';
import { range } from '../../../support/iterate.js';
import { quoted } from '../../../tables/columns.js';
import type { Study } from '../study/study.js';
import type { GroupingTally, Tallies } from '../tally/schema.js';
import { contrastsOf, type Contrast } from './contrasts.js';
import { controlTerm } from './controls.js';
import { decisionEffect, noDecisionEffect, noPriceEffect, priceEffect, type GroupModel } from './effects.js';
import { loadFrame, type Frame } from './frame.js';
import type { Adjustments, Overpriced } from './schema.js';
import { overpricedLoans } from './overpriced.js';
import { completeRows, responsesOf, type Response } from './responses.js';

/** How a group's effect on a response is found. */
interface Regression<F extends Fit, Effect> {
  fit(data: Observations): F;
  effect(model: GroupModel<F>, column: number): Effect;
  noEffect(reason: string): Effect;
}

type Estimate<Effect> = Contrast['names'] & { n: number; controls: string[] } & Effect;

/** Fits one response, on the rows that have it and every control. */
class Adjuster<F extends Fit, Effect> {
  constructor(
    private readonly frame: Frame,
    private readonly response: Response,
    private readonly regression: Regression<F, Effect>,
    private readonly warnings: Set<string>,
  ) {}

  /** One model for the attribute, with a coefficient for each group that has rows. */
  estimate(contrasts: readonly Contrast[], among: readonly number[]): Estimate<Effect>[] {
    const [first] = contrasts;
    if (first === undefined) return [];
    const { frame, regression, response } = this;
    const { controls } = response;
    const rows = completeRows(response, among);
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
      response: onRows(response.values),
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
    for (const [index, { name }] of this.response.controls.entries()) {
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

const DECISION = { fit: fitLogistic, effect: decisionEffect, noEffect: noDecisionEffect };
const PRICE = { fit: fitLinear, effect: priceEffect, noEffect: noPriceEffect };

/** The frame's rows, by the level of their segment. */
function rowsByLevel(levels: readonly number[]): number[][] {
  const rows: number[][] = [];
  for (const [row, level] of levels.entries()) (rows[level] ??= []).push(row);
  return rows;
}

/** Gaps with the controls held equal, in the whole file and in each segment: logistic for the decision, and linear for a price. */
export async function adjustGaps(
  study: Study,
  { groupings, segments = [] }: Tallies,
): Promise<Adjustments & { bySegment: Adjustments[]; overpriced: Overpriced[]; warnings: string[] }> {
  const frame = await loadFrame(study, study.controls);
  const { decision, prices, notes } = responsesOf(study, frame, groupings);

  function adjust(
    some: readonly GroupingTally[],
    rows: readonly number[],
    warnings: Set<string>,
  ): Adjustments {
    const byAttribute = some.map((grouping) => contrastsOf(grouping, frame));
    const estimates = <F extends Fit, Effect>(
      response: Response,
      regression: Regression<F, Effect>,
    ): Estimate<Effect>[] =>
      byAttribute.flatMap((each) => new Adjuster(frame, response, regression, warnings).estimate(each, rows));
    return {
      adjusted: decision ? estimates(decision, DECISION) : [],
      adjustedPrice: prices.flatMap((price) =>
        estimates(price, PRICE).map((row) =>
          study.source.isProcedure1 ? row : { ...row, column: price.name },
        ),
      ),
    };
  }

  const warnings = new Set(notes);
  const members = new Map([...frame.segments].map(([by, { levels }]) => [by, rowsByLevel(levels)]));
  return {
    ...adjust(groupings, range(0, frame.favorable.length), warnings),
    // A control that is constant within one segment is no news.
    bySegment: segments.map(({ by, key, groupings: own }) =>
      adjust(own, members.get(by)?.[frame.segments.get(by)?.levelOf(key) ?? -1] ?? [], new Set()),
    ),
    overpriced:
      study.source.isProcedure1 || study.count ? [] : await overpricedLoans(study, frame, prices, groupings),
    warnings: [...warnings],
  };
}
