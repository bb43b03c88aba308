import { Design } from '../../../stats/design.js';
import { fitLinear } from '../../../stats/regression.js';
import { range } from '../../../support/iterate.js';
import type { Study } from '../study/study.js';
import type { GroupingTally } from '../tally/schema.js';
import { controlTerm } from './controls.js';
import type { Frame } from './frame.js';
import { readFiles, valuesAsWritten } from './read-files.js';
import { completeRows, type Response } from './responses.js';
import type { Overpriced } from './schema.js';

const LOANS_LISTED = 25;

/** A price that follows a formula is off by no more than this share of itself. */
const ROUNDING = 1e-9;

interface Residual {
  readonly row: number;
  readonly price: number;
  readonly predicted: number;
  readonly excess: number;
}

/** The model leaves the groups out, so that a group's overcharge is no part of what it predicts. */
function largestResiduals(response: Response, frame: Frame): { n: number; top: Residual[] } {
  const rows = completeRows(response, range(0, response.values.length));
  if (rows.length === 0) return { n: 0, top: [] };
  const onRows = (values: readonly number[]): Float64Array =>
    Float64Array.from(rows, (row) => values[row] ?? 0);
  const design = new Design(
    response.controls.map((control) => controlTerm(control, rows)),
    rows.length,
  );
  const prices = onRows(response.values);
  const weights = frame.weights.length > 0 ? onRows(frame.weights) : undefined;
  const { coefficients } = fitLinear({ design, response: prices, weights });
  const excesses = prices.map((price, index) => price - design.predict(index, coefficients));
  const least = excesses.toSorted().at(-LOANS_LISTED) ?? 0;
  const top = rows.flatMap((row, index) => {
    const [price = 0, excess = 0] = [prices[index], excesses[index]];
    return excess >= least && excess > ROUNDING * (1 + Math.abs(price))
      ? { row, price, predicted: price - excess, excess }
      : [];
  });
  return { n: rows.length, top: top.sort((a, b) => b.excess - a.excess).slice(0, LOANS_LISTED) };
}

/** For each price, the loans that are furthest above what the controls predict. */
export async function overpricedLoans(
  study: Study,
  frame: Frame,
  prices: readonly Response[],
  groupings: readonly GroupingTally[],
): Promise<Overpriced[]> {
  const fits = prices.map((price) => ({ price, ...largestResiduals(price, frame) }));
  const controlValues = valuesAsWritten(study, study.controls);
  const fileOf = await readFiles(
    study,
    frame,
    fits.flatMap(({ top }) => top.map(({ row }) => row)),
    (cells) => ({
      groups: study.attributes.map((attribute) => {
        const key = attribute.membersOf(cells)[0]?.key;
        const groups = groupings.find(({ name }) => name === attribute.name)?.groups;
        return groups?.find((group) => group.key === key)?.value ?? '';
      }),
      segments: study.segmentations.map((by) => by.segmentOf(cells).spelling),
      values: controlValues(cells),
    }),
  );
  return fits.map(({ price, n, top }) => ({
    ...{ column: price.name, n, controls: price.controls.map(({ name }) => name) },
    attributes: study.attributes.map(({ name }) => name),
    by: study.segmentations.map(({ name }) => name),
    loans: top.map(({ row, ...figures }) => {
      const { values, ...file } = fileOf(row);
      return {
        ...file,
        ...figures,
        values: price.controls.map((each) => values[frame.columns.indexOf(each)] ?? ''),
      };
    }),
  }));
}
