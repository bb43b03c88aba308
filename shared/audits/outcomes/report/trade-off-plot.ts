import type { Block } from '../../../reports/blocks.js';
import { twoPlaces } from '../../../reports/cells.js';
import { axisOver, circle, FULL_WIDTH, lettering, line } from '../../../reports/plots/marks.js';
import { percent } from '../../../support/wording.js';
import type { Alternatives } from '../rows/schema.js';

const [HEIGHT, LEFT, RIGHT, TOP, FLOOR] = [320, 80, FULL_WIDTH - 30, 30, 274];

const widened = (values: readonly number[], margin: number): number[] =>
  values.flatMap((value) => [value - margin, value + margin]);

/** Each candidate by impact ratio and accuracy, numbered as in the table. */
export function tradeOffPlot({ candidates, recommended }: Alternatives, threshold: number): Block {
  const x = axisOver(
    widened([threshold, ...candidates.flatMap((it) => it.impactRatio ?? [])], 0.01),
    LEFT,
    RIGHT,
  );
  const y = axisOver(
    widened(
      candidates.map(({ accuracy }) => accuracy),
      0.003,
    ),
    FLOOR,
    TOP,
  );
  const points = candidates.flatMap(({ name, impactRatio, accuracy }, index) =>
    impactRatio === null ? [] : { name, number: index + 1, x: x.at(impactRatio), y: y.at(accuracy) },
  );
  const unbeaten = points
    .filter((one) => !points.some((other) => other.y < one.y && other.x >= one.x))
    .sort((a, b) => a.x - b.x);
  const marks = [
    ...x.ticks.flatMap((tick) => [
      line(x.at(tick), TOP, x.at(tick), FLOOR, { stroke: 'line' }),
      lettering(twoPlaces(tick), x.at(tick), FLOOR + 16),
    ]),
    ...y.ticks.flatMap((tick) => [
      line(LEFT, y.at(tick), RIGHT, y.at(tick), { stroke: 'line' }),
      lettering(percent(tick), LEFT - 8, y.at(tick) + 4, 'end'),
    ]),
    line(x.at(threshold), TOP, x.at(threshold), FLOOR, { stroke: 'bad', dashed: true }),
    lettering(`Threshold ${twoPlaces(threshold)}`, x.at(threshold), TOP - 8),
    lettering('Accuracy', LEFT - 8, TOP - 14, 'end'),
    lettering('Impact ratio on held-out rows', (LEFT + RIGHT) / 2, FLOOR + 38),
    ...unbeaten.flatMap((to, index) => {
      const from = unbeaten[index - 1];
      return from ? line(from.x, from.y, to.x, to.y, { stroke: 'accent' }) : [];
    }),
    // The recommended one goes last, so that no other hides it.
    ...points
      .toSorted((a, b) => Number(a.name === recommended) - Number(b.name === recommended))
      .flatMap(({ name, number, ...at }) => [
        circle(at.x, at.y, 10, {
          fill: name === recommended ? 'accent' : 'card',
          stroke: 'accent',
          title: name,
        }),
        lettering(String(number), at.x, at.y + 4, 'middle', name === recommended ? 'card' : 'ink'),
      ]),
  ];
  return {
    type: 'plot',
    explanation:
      'Up and to the right is better. The line joins the models that no other beats on both, and a filled mark is the recommended one.',
    description: 'Accuracy against impact ratio, for each model in the table below',
    drawing: { width: FULL_WIDTH, height: HEIGHT, marks },
  };
}
