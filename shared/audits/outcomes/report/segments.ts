import type { Cell } from '../../../reports/blocks.js';
import { badge, count, pValue } from '../../../reports/cells.js';
import { firstOf, list, type Blocks } from '../../../reports/compose.js';
import { intervalPlot } from '../../../reports/plots/intervals.js';
import { DETAIL, table } from '../../../reports/table.js';
import { listed, signed } from '../../../support/wording.js';
import type { Lead, OutcomesAnalysis, Segment } from '../analysis.js';
import { gapCell, groupName, priceCell, priceGaps, rateCell, ratioCell } from './format.js';

const SHOWN = { terminal: 10, plotted: 15, inDetail: 10 };

const MEASURES: Partial<Record<Lead['measure'], string>> = {
  tpr: 'true positive rate',
  fpr: 'false positive rate',
};

const nameOf = ({ by, value }: Pick<Segment, 'by' | 'value'>): string => `${by}: ${value}`;

function rankingTable(
  segments: readonly Segment[],
  columns: string,
  analysis: OutcomesAnalysis,
  isTerminal: boolean,
): Blocks {
  const isSteering = analysis.input.basis === 'steering';
  const shown = isTerminal ? segments.slice(0, SHOWN.terminal) : segments;
  function figureOf(lead: Lead | null, side: 'own' | 'other'): Cell {
    const value = lead?.[side] ?? null;
    if (lead?.column !== undefined) return priceCell(value);
    return rateCell(isSteering && value !== null ? 1 - value : value);
  }
  function adjustedGap({ lead }: Segment): Cell {
    const gap = lead?.adjustedGap ?? null;
    if (lead?.column === undefined)
      return {
        ...gapCell(isSteering && gap !== null ? -gap : gap),
        ...(gap !== null && { aside: 'points' }),
      };
    const { unit, cell } = priceGaps(analysis.thresholds, lead.column);
    return { ...cell(gap), ...(gap !== null && unit !== '' && { aside: unit.slice(', '.length) }) };
  }
  const measureOf = ({ column, measure }: Lead): string =>
    column ?? MEASURES[measure] ?? (isSteering ? 'costlier share' : 'favorable rate');
  return table(
    {
      label: firstOf(`Segments by ${columns}, ranked by need of a look`, shown.length, segments.length),
      explanation:
        'Each row has the comparison that most calls for a look: the group that fared worse, and the one it is set ' +
        'against. Flagged segments come first, and then those whose gap is past a threshold, the surest first.',
      notes: ['The p-value allows for every test in the report.'],
    },
    shown,
    [
      ['Rank', ({ rank }) => count(rank), DETAIL],
      ['Segment', nameOf],
      ['n', ({ n }) => count(n)],
      [
        'Comparison',
        ({ lead }) => (lead ? `${groupName(lead)} against ${lead.versus}, on ${measureOf(lead)}` : '-'),
      ],
      ['Group', ({ lead }) => figureOf(lead, 'own')],
      ['Against', ({ lead }) => figureOf(lead, 'other')],
      segments.some(({ lead }) => typeof lead?.adjustedGap === 'number') && ['Adjusted gap', adjustedGap],
      ['p', ({ lead }) => pValue(lead?.correctedPValue ?? null)],
      [
        'Verdict',
        ({ verdict, blindSpots: [spot] }) =>
          badge(verdict, verdict === 'inconclusive' && !isTerminal ? spot?.text : undefined),
      ],
    ],
  );
}

/** The comparison that put the first segment on top, as it stands in each of the first ones. */
function gapPlot(
  segments: readonly Segment[],
  columns: string,
  { thresholds, input }: OutcomesAnalysis,
): Blocks {
  const lead = segments[0]?.lead;
  if (!lead) return undefined;
  const { column } = lead;
  const { unit, cell } =
    column === undefined ? { unit: ', points', cell: gapCell } : priceGaps(thresholds, column);
  const rows = segments.flatMap((segment) => {
    const { groups = [], means = [], findings } = segment;
    const row = (column === undefined ? groups : means.filter((mean) => mean.column === column)).find(
      ({ attribute, value, reference }) =>
        attribute === lead.attribute &&
        value !== reference &&
        [lead.value, lead.versus].every((side) => side === value || side === reference),
    );
    if (!row?.gapInterval || row.gap === null) return [];
    const sign = column === undefined && input.basis === 'steering' ? -1 : 1;
    const [low, high] = row.gapInterval;
    const { value, interval } = cell(sign * row.gap, sign > 0 ? [low, high] : [-high, -low]);
    return [
      {
        label: `${nameOf(segment)}, ${groupName(row)}`,
        value,
        interval,
        flagged: findings.some(
          (each) => each.column === column && each.attribute === lead.attribute && each.value === lead.value,
        ),
      },
    ];
  });
  const subject = column ?? (input.basis === 'steering' ? 'the costlier share' : 'the favorable rate');
  return (
    rows.length > 0 &&
    intervalPlot({
      label: `Gaps in ${subject} within the first segments by ${columns}`,
      description: `The group less its reference${unit}, with 95% interval`,
      rows: rows.slice(0, SHOWN.plotted),
      guides: [{ at: 0, label: 'no gap' }],
      showTick: (gap) => (column === undefined ? signed(100 * gap, 0) : String(gap)),
    })
  );
}

function groupsTable(flagged: readonly Segment[], columns: string, { input }: OutcomesAnalysis): Blocks {
  const rows = flagged.flatMap((segment) =>
    (segment.groups ?? [])
      .filter(({ attribute }) =>
        segment.findings.some((finding) => finding.attribute === attribute && finding.column === undefined),
      )
      .map((group) => ({
        ...{ segment, group, isReference: group.value === group.reference },
        adjusted: segment.adjusted?.find(
          ({ attribute, value }) => attribute === group.attribute && value === group.value,
        ),
      })),
  );
  return (
    input.basis !== 'originations' &&
    table({ label: `Groups within the flagged segments by ${columns}`, detail: true }, rows, [
      ['Segment', ({ segment }) => nameOf(segment)],
      ['Group', ({ group }) => groupName(group)],
      ['n', ({ group }) => count(group.n)],
      [
        input.basis === 'steering' ? 'In a cheaper product' : 'Favorable',
        ({ group }) => rateCell(group.rate, group.interval),
      ],
      [
        'Impact ratio',
        ({ group, isReference }) =>
          isReference ? '' : ratioCell(group.impactRatio, group.impactRatioInterval),
      ],
      rows.some(({ adjusted }) => adjusted) && [
        'Adjusted gap, points',
        ({ adjusted }) => (adjusted ? gapCell(adjusted.marginalEffect, adjusted.marginalEffectInterval) : ''),
      ],
      [
        'Verdict',
        ({ group, isReference }) =>
          group.verdict ? badge(group.verdict) : isReference ? 'reference' : 'not tested',
      ],
    ])
  );
}

export function segmentBlocks(analysis: OutcomesAnalysis, isTerminal: boolean): Blocks {
  const { segments = [] } = analysis;
  const columns = listed([...new Set(segments.map(({ by }) => by))]);
  const flagged = segments.filter(({ verdict }) => verdict === 'flagged');
  const first = flagged.slice(0, SHOWN.inDetail);
  return [
    rankingTable(segments, columns, analysis, isTerminal),
    gapPlot(segments, columns, analysis),
    list(
      {
        label: firstOf(`What was found in the flagged segments by ${columns}`, first.length, flagged.length),
        detail: true,
      },
      first.flatMap(({ findings }) => findings.map(({ statement }) => statement)),
    ),
    groupsTable(first, columns, analysis),
  ];
}
