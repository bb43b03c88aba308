import { badge, count, figure, pValue } from '../../../reports/cells.js';
import { firstOf, type Blocks } from '../../../reports/compose.js';
import { axisOver, circle, FULL_WIDTH, lettering, line } from '../../../reports/plots/marks.js';
import { DETAIL, table } from '../../../reports/table.js';
import { percent, whole } from '../../../support/wording.js';
import type { OutcomesAnalysis, Redlining } from '../analysis.js';
import { areaName } from '../focal-points/redlining.js';
import { groupedBy, rateCell, ratioCell, reasonNotes } from './format.js';

const ROWS_IN_TERMINAL = 10;
const [HEIGHT, LEFT, RIGHT, TOP, FLOOR] = [300, 70, FULL_WIDTH - 150, 34, 254];

/** The lender among its peers, by volume and by share in minority tracts. */
function peerPlot(row: Redlining, lender: string, threshold: number): Blocks {
  const { measure, n, share, peerShare, peerShares = [], verdict } = row;
  if (share === null || peerShare === null || peerShares.length === 0) return undefined;
  const sizes = [n, ...peerShares.map((peer) => peer.n)];
  const x = axisOver([0, 6, 1.05 * Math.max(...sizes)], LEFT, RIGHT);
  const y = axisOver([0, 0.1, share, ...peerShares.map((peer) => peer.share)], FLOOR, TOP, 5);
  const [ownX, ownY, color] = [x.at(n), y.at(share), verdict === 'flagged' ? 'bad' : 'accent'] as const;
  const [peerY, limitY] = [y.at(peerShare), y.at(peerShare * threshold)];
  const marks = [
    ...x.ticks.map((tick) => lettering(whole(tick), x.at(tick), FLOOR + 16)),
    ...y.ticks.flatMap((tick) => [
      line(LEFT, y.at(tick), RIGHT, y.at(tick), { stroke: 'line' }),
      lettering(percent(tick, 0), LEFT - 8, y.at(tick) + 4, 'end'),
    ]),
    line(LEFT, peerY, RIGHT, peerY, { stroke: 'edge' }),
    lettering(
      `Peers together, ${percent(peerShare, 0)}`,
      RIGHT + 8,
      Math.min(peerY + 4, limitY - 10),
      'start',
    ),
    line(LEFT, limitY, RIGHT, limitY, { stroke: 'bad', dashed: true }),
    lettering(`Threshold, ${percent(peerShare * threshold, 0)}`, RIGHT + 8, limitY + 4, 'start'),
    lettering('Share in minority tracts', LEFT - 40, TOP - 16, 'start'),
    lettering(`Each lender's ${measure} in the area`, (LEFT + RIGHT) / 2, FLOOR + 38),
    ...peerShares.map((peer) =>
      circle(x.at(peer.n), y.at(peer.share), 4, {
        fill: 'card',
        stroke: 'soft',
        title: `${peer.lender}: ${percent(peer.share)}`,
      }),
    ),
    { path: `M${ownX} ${ownY - 8}l8 8-8 8-8-8z`, fill: color },
    { path: `M${RIGHT + 14} ${TOP - 26}l6 6-6 6-6-6z`, fill: color },
    lettering(`This lender, ${percent(share, 0)}`, RIGHT + 26, TOP - 16, 'start', 'ink'),
  ];
  return {
    type: 'plot',
    label: `${lender} among its peers in ${areaName(row)}: ${measure} in minority tracts`,
    explanation: 'The diamond is the lender, and each circle is a peer.',
    description: `Each lender's share of ${measure} in minority tracts, against its number of ${measure}`,
    drawing: { width: FULL_WIDTH, height: HEIGHT, marks },
  };
}

export function redliningBlocks(
  { redlining = [], input, thresholds }: OutcomesAnalysis,
  isTerminal: boolean,
): Blocks {
  const lender = input.lender ?? '';
  const shown = isTerminal ? redlining.slice(0, ROWS_IN_TERMINAL) : redlining;
  const plotted = groupedBy(
    redlining.filter(({ peerShares }) => peerShares),
    areaName,
  ).flatMap(([, rows]) => rows.find(({ verdict }) => verdict === 'flagged') ?? rows.slice(0, 1));
  return [
    table(
      {
        label: firstOf(`${lender} against its peers in minority tracts`, shown.length, redlining.length),
        explanation:
          "The shortfall is how many more the lender would have had in minority tracts at its peers' share. " +
          'Rank 1 is the lowest share among the lender and its peers.',
        notes: [
          'A minority tract is over 50% minority. Peers have from half to twice the applications in the area. ' +
            'Purchased loans do not count. The p-value allows for every test in the report.',
          ...reasonNotes(
            shown.map(({ area, reasons }) => ({ value: area, reasons })),
            'ratio',
            'verdict',
          ),
        ],
      },
      shown,
      [
        ['Area', areaName],
        ['Measure', ({ measure }) => measure],
        ['n', ({ n }) => count(n)],
        ['Share', ({ share }) => rateCell(share)],
        ["Peers' share", ({ peerShare }) => rateCell(peerShare)],
        ['Ratio', ({ ratio, ratioInterval }) => ratioCell(ratio, ratioInterval), DETAIL],
        ['Shortfall', ({ shortfall }) => figure(shortfall, (value) => whole(Math.round(value) + 0))],
        ['Peers', ({ peers }) => count(peers)],
        ['Rank', ({ rank }) => figure(rank, whole)],
        ['p', ({ correctedPValue }) => pValue(correctedPValue), DETAIL],
        ['Verdict', ({ verdict }) => badge(verdict)],
      ],
    ),
    plotted.map((row) => peerPlot(row, lender, thresholds.impactRatio)),
  ];
}
