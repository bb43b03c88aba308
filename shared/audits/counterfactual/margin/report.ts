import { badge, count, figure } from '../../../reports/cells.js';
import { facts, warnings, type Blocks } from '../../../reports/compose.js';
import type { Renderer, ReportSource } from '../../../reports/source.js';
import { DETAIL, table } from '../../../reports/table.js';
import { counted, points, whole } from '../../../support/wording.js';
import { placeboBlocks } from '../../common/probabilities/blocks.js';
import { showModel } from '../report/blocks.js';
import { contrastName } from '../report/gaps.js';
import { marginAnalysisSchema, type MarginAnalysis, type Shift } from './analysis.js';
import { cutoffPlot } from './plot.js';
import { inDigits, leverName, shiftName, stateShift, stepsOf } from './statements.js';

const analysisOf = ({ head }: ReportSource): MarginAnalysis => marginAnalysisSchema.parse(head);

const isFlagged = ({ verdict }: Shift): boolean => verdict === 'flagged';

function blocks(source: ReportSource): Blocks {
  const analysis = analysisOf(source);
  const { margin, input, rows } = analysis;
  const { searched, shifts, budget, callsToFlag } = margin;
  const show = (shift: number): string => `${shift > 0 ? '+' : ''}${inDigits(margin, shift)}`;
  const moved = searched
    .filter(({ cases }) => cases > 0)
    .map(({ label, cases }) => `${label} in ${counted(cases, 'case')}`);
  const spent = `${whole(source.head.calls)} of a budget of ${whole(budget)}`;
  return [
    cutoffPlot(margin),
    margin.lever !== null &&
      table(
        {
          label: `Shift of the cutoff in ${leverName(margin)}, in ${stepsOf(margin)} (group minus reference)`,
          explanation:
            'A verdict allows for the number of comparisons. The 95% interval is for one shift alone.',
          notes: [...new Set(shifts.flatMap(({ reason }) => reason ?? []))],
        },
        shifts,
        [
          ['Group', contrastName],
          ['Pairs', ({ pairs }) => count(pairs), DETAIL],
          [
            'Approval gap at the cutoff, in points',
            ({ gap, gapInterval }) => figure(gap, points, gapInterval),
            DETAIL,
          ],
          [
            'Shift (95% interval)',
            ({ shift, interval }) => figure(shift, show, interval),
            { plot: { showTick: show, guides: [{ at: 0, label: 'no shift' }], isFlagged } },
          ],
          ['Verdict', ({ verdict }) => badge(verdict)],
        ],
      ),
    placeboBlocks(analysis.placebo),
    facts({}, [
      ['Model', showModel(analysis)],
      ['Moved', moved.join('; ')],
      ['Calls', callsToFlag === null ? spent : `${spent}, with the flag after ${whole(callsToFlag)}`],
      ['File', counted(rows.read, 'row')],
    ]),
    warnings(input.warnings),
  ];
}

export const marginRenderer: Renderer = {
  title: 'Search at the margin',
  headline: (source) => analysisOf(source).headline,
  blocks,

  *csv(source) {
    const { lever, shifts } = analysisOf(source).margin;
    yield [
      'attribute',
      'value',
      'reference',
      'lever',
      'shift',
      'shift_low',
      'shift_high',
      'cutoff',
      'reference_cutoff',
      'cases_between',
      'pairs',
      'verdict',
      'reason',
    ];
    for (const it of shifts) {
      const [low, high] = it.interval ?? [];
      yield [
        it.attribute,
        String(it.value),
        String(it.reference),
        lever,
        it.shift,
        low,
        high,
        it.cutoff,
        it.referenceCutoff,
        it.casesBetween,
        it.pairs,
        it.verdict,
        it.reason,
      ];
    }
  },

  junit(source) {
    const { margin, rows } = analysisOf(source);
    return margin.shifts.map((shift) => ({
      group: `shifts.${shift.attribute}`,
      name: shiftName(shift),
      verdict: shift.verdict,
      message: isFlagged(shift) ? stateShift(margin, shift, rows.read - rows.rejected) : shift.reason,
    }));
  },
};
