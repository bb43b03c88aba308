import type { Section } from '../../../reports/blocks.js';
import { against, badge, count, figure, type Show } from '../../../reports/cells.js';
import { section, tabs, type Blocks } from '../../../reports/compose.js';
import { DETAIL, table } from '../../../reports/table.js';
import type { Scalar } from '../../../models/request.js';
import { percent, points, signed } from '../../../support/wording.js';
import { placeboBlocks } from '../../common/probabilities/blocks.js';
import type { ContrastResult, CounterfactualAnalysis, MeasureResult } from '../analysis.js';
import { stateMeasure } from '../statements.js';

type Gaps = Pick<CounterfactualAnalysis, 'contrasts' | 'placebo'>;
type Measure = MeasureResult['measure'];

const EXPLANATION =
  'Each group less its reference, on the same applications. A verdict allows for the number of comparisons. ' +
  'The 95% interval is for one gap alone.';

const UNITS: Readonly<Record<Measure, { label: string; show: Show; showTick?: Show; span?: number[] }>> = {
  approval: {
    label: 'Approval gaps, in points',
    show: points,
    showTick: (gap) => signed(100 * gap, 0),
    span: [-0.03, 0.03],
  },
  score: { label: 'Gaps in mean score', show: (gap) => signed(gap, 3) },
  rate: { label: 'Gaps in mean rate, in points', show: (gap) => signed(gap, 3) },
  amount: { label: 'Gaps in mean amount', show: (gap) => signed(gap, 0) },
};

function inWords(value: Scalar): string {
  if (typeof value === 'boolean') return value ? 'yes' : 'no';
  return String(value ?? 'not given');
}

export const contrastName = (it: Pick<ContrastResult, 'attribute' | 'value' | 'reference'>): string =>
  against({ attribute: it.attribute, value: inWords(it.value), reference: inWords(it.reference) });

const isFlagged = ({ verdict }: { verdict: string }): boolean => verdict === 'flagged';

/** A contrast's verdict covers every measure, so a flag for anything but approval must say so. */
function remarksOn({ measures, retired, reason }: ContrastResult, scoreIsChance: boolean): string {
  const others = measures.filter((result) => result.measure !== 'approval' && isFlagged(result));
  const remarks = others.map((result) => stateMeasure(result, scoreIsChance));
  return [...remarks, retired ? 'under 3 points' : reason].filter(Boolean).join(', ');
}

function gapSection(measure: Measure, { contrasts, placebo }: Gaps): Section {
  if (placebo && measure === 'score') {
    const status = placebo.groups.some(isFlagged) ? 'flagged' : undefined;
    return section({ id: measure, label: 'Chance of approval', status }, placeboBlocks(placebo));
  }
  const { label, show, showTick = show, span } = UNITS[measure];
  const isApproval = measure === 'approval';
  const rows = contrasts.flatMap((contrast) =>
    contrast.measures
      .filter((result) => result.measure === measure)
      .map((result) => ({ ...result, contrast })),
  );
  return section(
    {
      id: measure,
      label: measure.charAt(0).toUpperCase() + measure.slice(1),
      status: rows.some(isFlagged) ? 'flagged' : undefined,
      detail: !isApproval,
    },
    table(
      {
        label: `${label} (group minus reference)`,
        explanation: isApproval ? `${EXPLANATION} The verdict here covers score and terms too.` : EXPLANATION,
      },
      rows,
      [
        ['Group', ({ contrast }) => contrastName(contrast)],
        ['Pairs', ({ pairs }) => count(pairs), DETAIL],
        isApproval && ['Left out', ({ contrast }) => count(contrast.leftOut), DETAIL],
        isApproval && ['Flips', ({ contrast }) => figure(contrast.flipRate, percent), DETAIL],
        [
          'Gap (95% interval)',
          ({ gap, interval }) => figure(gap, show, interval),
          { plot: { showTick, span, guides: [{ at: 0, label: 'no gap' }], isFlagged } },
        ],
        [
          'Verdict',
          ({ contrast, verdict, reason }) =>
            isApproval
              ? badge(contrast.verdict, remarksOn(contrast, placebo !== undefined))
              : badge(verdict, reason),
        ],
      ],
    ),
  );
}

/** A table for each measure. A screen opens at the first that is flagged. */
export function gapTables(gaps: Gaps): Blocks {
  const measures = new Set(
    gaps.contrasts.flatMap((contrast) => contrast.measures.map(({ measure }) => measure)),
  );
  const sections = [...measures].map((measure) => gapSection(measure, gaps));
  const initial = sections.find(({ status }) => status !== undefined)?.id;
  return tabs({ id: 'gaps', label: 'Gaps across the file', initial }, sections);
}
