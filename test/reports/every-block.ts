import type { DescribedReport } from '../../shared/reports/blocks.js';
import { against, badge, count, figure } from '../../shared/reports/cells.js';
import * as write from '../../shared/reports/compose.js';
import { intervalPlot } from '../../shared/reports/plots/intervals.js';
import { DETAIL, table } from '../../shared/reports/table.js';
import { points } from '../../shared/support/wording.js';

const GAPS = [
  { attribute: 'black', value: '1', reference: '0', gap: -0.258, interval: [-0.335, -0.174] as const },
  { attribute: 'asian', value: '1', reference: '0', gap: null, interval: null },
];

/** A report with a block of each type. `text` stands wherever a user's words could. */
export const everyBlock = (text: string): DescribedReport => ({
  title: `Novel audit: ${text}`,
  blocks: write.blocksOf(
    { type: 'headline', verdict: 'flagged', text: `The grounds. ${text}` },
    write.figures({}, [['Things counted', count(1200), text]]),
    write.facts({}, [['A fact', text]]),
    write.warnings([`A warning. ${text}`]),
    write.tabs({ id: 'view', label: 'Parts' }, [
      write.section(
        'First part',
        table({ label: 'The gaps', explanation: 'How to read them.', notes: [text] }, GAPS, [
          ['Group', against],
          ['Pairs', () => count(77), DETAIL],
          ['Gap', ({ gap, interval }) => figure(gap, points, interval), { plot: { showTick: points } }],
          ['Verdict', () => badge('flagged', text)],
        ]),
      ),
    ]),
    intervalPlot({ description: 'An axis', rows: [{ label: text, value: 1 }], showTick: String }),
    write.section(
      'A section',
      {
        type: 'text',
        label: 'A text',
        text: `Marked words. ${text}`,
        spans: [{ start: 0, end: 6, note: text }],
      },
      write.section(
        { label: 'Folded away', folded: true },
        write.sideBySide(write.section('Left side', write.quoted('Said', text)), write.section('Right side')),
      ),
    ),
    write.list({ id: 'limits', label: 'A list' }, [text]),
  ),
});

export const WORDS_OF_EVERY_BLOCK = [
  ...['The grounds.', '1,200', 'A fact', 'A warning.', 'How to read them.', 'black: 1 against 0'],
  ...['-33.5 to -17.4', 'not measured', 'An axis', 'Marked', 'Right side', 'A list'],
];
