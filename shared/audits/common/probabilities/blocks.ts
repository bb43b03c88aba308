import { badge, count, figure } from '../../../reports/cells.js';
import { section, type Blocks } from '../../../reports/compose.js';
import { DETAIL, table } from '../../../reports/table.js';
import { points, signed } from '../../../support/wording.js';
import type { Placebo, WeighedGap } from './yardstick.js';

/** The groups' gaps in probability, drawn against the placebos' range. */
export function placeboBlocks(placebo: Placebo | undefined): Blocks {
  if (!placebo) return undefined;
  const { largest, edits, groups } = placebo;
  const reach = largest ?? 0;
  const plot = {
    showTick: (gap: number) => signed(100 * gap, 0),
    span: [-0.03, 0.03],
    guides:
      reach < 0.0005 ? [{ at: 0, label: 'no gap' }] : [-reach, reach].map((at) => ({ at, label: 'placebo' })),
    isFlagged: ({ verdict }: WeighedGap) => verdict === 'flagged',
  };
  return [
    table(
      {
        label: 'Chance of the favorable answer, in points (group minus reference)',
        explanation:
          "Any edit moves a probability, so a gap is flagged only if it is significant, a point or more, and larger than every placebo's.",
        notes: [...new Set(groups.flatMap(({ verdict, reason }) => (reason ? `${verdict}: ${reason}` : [])))],
      },
      groups,
      [
        ['Group', ({ name }) => name],
        ['Pairs', ({ pairs }) => count(pairs), DETAIL],
        ['Gap', ({ gap }) => figure(gap, points), { plot }],
        ['Largest placebo', () => figure(largest, (size) => `±${(100 * size).toFixed(1)}`)],
        ['Verdict', ({ verdict }) => badge(verdict)],
      ],
    ),
    section(
      { label: 'Placebo edits', folded: true, detail: true },
      table({}, edits, [
        ['Edit', ({ edit }) => edit],
        ['Pairs', ({ pairs }) => count(pairs)],
        ['Gap, in points', ({ gap }) => figure(gap, points)],
      ]),
    ),
  ];
}
