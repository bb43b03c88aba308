import type { Block } from '../../../reports/blocks.js';
import type { Mark } from '../../../reports/parts/drawing.js';
import { axisOver, FULL_WIDTH, lettering, line, type Look } from '../../../reports/plots/marks.js';
import { percent } from '../../../support/wording.js';
import { groupName } from '../group-name.js';
import type { Margin } from './analysis.js';
import { leverName, stateValue } from './statements.js';

const [LEFT, RIGHT, TOP, FLOOR] = [70, FULL_WIDTH - 30, 30, 250];
const [LEGEND_TOP, LEGEND_ROW] = [FLOOR + 62, 18];

interface Curve {
  readonly name: string;
  readonly cutoffs: readonly number[];
  readonly look: Look;
}

/** The reference is drawn last, so that the groups which lie on it do not hide it. */
function curvesOf({ shifts, cutoffs }: Margin): Curve[] {
  const groups = shifts.flatMap(({ attribute, value, shift, verdict, cutoffs: own }): Curve[] => {
    const look: Look =
      verdict === 'flagged' ? { stroke: 'bad', width: 2.5 } : { stroke: 'soft', opacity: 0.5 };
    return shift === null
      ? []
      : [{ name: groupName(attribute, value), cutoffs: own ?? cutoffs.map((it) => it + shift), look }];
  });
  const references = [...new Set(shifts.map(({ attribute, reference }) => groupName(attribute, reference)))];
  return [
    ...groups,
    { name: `Reference: ${references.join(', ')}`, cutoffs, look: { stroke: 'accent', width: 2.5 } },
  ];
}

/** Approval against the lever, for each group. */
export function cutoffPlot(margin: Margin): Block | undefined {
  if (margin.cutoffs.length === 0) return undefined;
  const curves = curvesOf(margin);
  const values = curves.flatMap(({ cutoffs }) => cutoffs);
  const room = Math.max((Math.max(...values) - Math.min(...values)) / 10, 3 * (margin.grain ?? 1));
  const x = axisOver([Math.min(...values) - room, Math.max(...values) + room], LEFT, RIGHT, 8);
  const y = axisOver([0, 1], FLOOR, TOP, 5);

  const drawn = curves.map(({ name, cutoffs, look }): Mark => {
    const approvedAfter = (passed: number): number =>
      y.at(margin.higherIsBetter ? passed / cutoffs.length : 1 - passed / cutoffs.length);
    const steps = cutoffs
      .toSorted((a, b) => a - b)
      .map((cutoff, passed) => `H${x.at(cutoff)}V${approvedAfter(passed + 1)}`);
    return { path: `M${LEFT} ${approvedAfter(0)}${steps.join('')}H${RIGHT}`, title: name, ...look };
  });
  const named = curves.filter(({ look }) => look.stroke !== 'soft');
  const faint = curves.find(({ look }) => look.stroke === 'soft');
  const legend = [...named, ...(faint ? [{ ...faint, name: 'Each other group' }] : [])];
  const marks = [
    ...x.ticks.flatMap((tick) => [
      line(x.at(tick), TOP, x.at(tick), FLOOR, { stroke: 'line' }),
      lettering(
        stateValue({ ...margin, grain: Math.min(margin.grain ?? 1, 0.01) }, tick),
        x.at(tick),
        FLOOR + 16,
      ),
    ]),
    ...y.ticks.flatMap((tick) => [
      line(LEFT, y.at(tick), RIGHT, y.at(tick), { stroke: 'line' }),
      lettering(percent(tick, 0), LEFT - 8, y.at(tick) + 4, 'end'),
    ]),
    lettering('Approved', LEFT - 8, TOP - 14, 'end'),
    lettering(margin.label ?? '', (LEFT + RIGHT) / 2, FLOOR + 38),
    ...drawn,
    ...legend.flatMap(({ name, look }, row) => [
      line(LEFT, LEGEND_TOP + row * LEGEND_ROW - 4, LEFT + 24, LEGEND_TOP + row * LEGEND_ROW - 4, look),
      lettering(name, LEFT + 32, LEGEND_TOP + row * LEGEND_ROW, 'start', 'ink'),
    ]),
  ];
  return {
    type: 'plot',
    label: `Approval against ${leverName(margin)}`,
    detail: true,
    explanation:
      "The share of the searched cases that the model approves at each value. A flagged group's line is from its own cutoffs. Any other is the reference's, moved by that group's estimated shift.",
    description: `Approval against ${leverName(margin)}, for each group in the table below`,
    drawing: { width: FULL_WIDTH, height: LEGEND_TOP + legend.length * LEGEND_ROW, marks },
  };
}
