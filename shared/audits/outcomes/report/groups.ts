import type { Cell } from '../../../reports/blocks.js';
import { badge, count, twoPlaces } from '../../../reports/cells.js';
import type { Blocks } from '../../../reports/compose.js';
import { intervalPlot } from '../../../reports/plots/intervals.js';
import { DETAIL, table } from '../../../reports/table.js';
import { percent, whole } from '../../../support/wording.js';
import type { Group, OutcomesAnalysis } from '../analysis.js';
import { amountCell, gapCell, groupedBy, groupName, rateCell, ratioCell, reasonNotes } from './format.js';

const RATIOS =
  "The impact ratio is a group's rate of favorable decisions over the reference group's, and the denial ratio is " +
  'the same for unfavorable ones. At 1.00 the two fare alike. The small figures are 95% intervals.';

const byAttribute = <Row extends { attribute: string }>(rows: readonly Row[]): [string, Row[]][] =>
  groupedBy(rows, ({ attribute }) => attribute);

const isReference = ({ value, reference }: Pick<Group, 'value' | 'reference'>): boolean =>
  value === reference;

function standing(group: Group, { findings }: OutcomesAnalysis): Cell {
  const { attribute, verdict, value, tooSmall } = group;
  const measures = findings
    .filter((each) => each.attribute === attribute && each.value === value)
    .map(({ measure }) => measure);
  // This table shows approval alone, so a flag for anything else must say so.
  const cause =
    measures.length > 0 && !measures.includes('approval') && `on ${[...new Set(measures)].join(', ')}`;
  const remark = [cause, isReference(group) && 'reference', tooSmall && 'too small']
    .filter(Boolean)
    .join('; ');
  if (verdict !== null) return badge(verdict, remark);
  return isReference(group) ? remark : 'not tested';
}

function rateBlocks(subject: string, groups: readonly Group[], analysis: OutcomesAnalysis): Blocks {
  const limit = analysis.thresholds.impactRatio;
  const summary = analysis.attributes.find(({ attribute }) => attribute === groups[0]?.attribute);
  const notes = reasonNotes(groups, 'impactRatio', 'denialRatio', 'notFlagged');
  if (summary?.referenceRule === 'highest')
    notes.push('The reference is the sizable group with the highest rate.');
  const unknowns = analysis.unknownValues?.filter(({ attribute }) => attribute === subject) ?? [];
  if (unknowns.length > 0)
    notes.push(`Read as unknown: ${unknowns.map(({ value, n }) => `${value}: ${whole(n)}`).join('; ')}.`);
  const plot = {
    showTick: twoPlaces,
    guides: [{ at: 1 }, { at: limit, label: limit === 0.8 ? 'Four-fifths' : 'Threshold', isLimit: true }],
    // Each attribute's plot has the same scale.
    span: analysis.groups.flatMap(({ impactRatioInterval, tooSmall }) =>
      tooSmall ? [] : (impactRatioInterval ?? []),
    ),
    isFlagged: (group: Group) => group.verdict === 'flagged' && !isReference(group),
  };
  const base = groups.find(isReference)?.rate;
  return [
    table({ label: `Decisions by ${subject}`, explanation: RATIOS, notes }, groups, [
      ['Group', groupName],
      ['n', ({ n }) => count(n)],
      ['Favorable', ({ rate, interval }) => rateCell(rate, interval)],
      ['Gap, points', (it) => (isReference(it) ? '' : gapCell(it.gap, it.gapInterval)), DETAIL],
      [
        'Impact ratio',
        (it) =>
          isReference(it) ? { text: '', value: 1 } : ratioCell(it.impactRatio, it.impactRatioInterval),
        { plot },
      ],
      ['Denial ratio', (it) => (isReference(it) ? '' : ratioCell(it.denialRatio, it.denialRatioInterval))],
      ['Verdict', (group) => standing(group, analysis)],
    ]),
    intervalPlot({
      label: `Favorable rate by ${subject}`,
      description: 'Share of decisions that were favorable, with 95% interval',
      rows: groups.map((it) => ({
        label: groupName(it),
        value: it.rate,
        interval: it.interval,
        flagged: plot.isFlagged(it),
      })),
      guides:
        base === undefined
          ? []
          : [
              { at: base },
              { at: base * limit, label: `${twoPlaces(limit)} of the reference`, isLimit: true },
            ],
      span: [0, 0.1],
      showTick: (rate) => percent(rate, 0),
    }),
  ];
}

function steeringBlocks(subject: string, groups: readonly Group[], analysis: OutcomesAnalysis): Blocks {
  const { column, unfavorable } = analysis.outcome;
  const costlier = `${column} ${unfavorable.join(', ')}`;
  const rows = groups.map((group) => ({
    group,
    label: groupName(group),
    value: 1 - group.rate,
    interval: [1 - group.interval[1], 1 - group.interval[0]] as const,
    flagged: group.verdict === 'flagged' && !isReference(group),
  }));
  return [
    table(
      {
        label: `Steering to ${costlier}, by ${subject}`,
        explanation:
          "The share of each group that got the costlier product, before any controls. At 1.00 times, it equals the reference's.",
        notes: reasonNotes(groups, 'denialRatio', 'notFlagged'),
      },
      rows,
      [
        ['Group', ({ label }) => label],
        ['n', ({ group }) => count(group.n)],
        ['In the costlier product', ({ value, interval }) => rateCell(value, interval)],
        [
          'Times as often',
          ({ group }) => (isReference(group) ? '' : ratioCell(group.denialRatio, group.denialRatioInterval)),
        ],
        ['Verdict', ({ group }) => standing(group, analysis)],
      ],
    ),
    intervalPlot({
      label: `Share in ${costlier}, by ${subject}`,
      description: 'Share that got the costlier product, with 95% interval',
      rows,
      guides: rows.filter(({ group }) => isReference(group)).map(({ value }) => ({ at: value })),
      span: [0, 0.1],
      showTick: (rate) => percent(rate, 0),
    }),
  ];
}

function truthTables(attribute: string, groups: readonly Group[], { attributes }: OutcomesAnalysis): Blocks {
  const summary = attributes.find((each) => each.attribute === attribute);
  const odds = rateCell(summary?.equalizedOddsDifference, summary?.equalizedOddsDifferenceInterval);
  const widest = odds.aside === undefined ? odds.text : `${odds.text} (${odds.aside})`;
  const rates = [
    ['tpr', 'True positive rate', 'Favorable decisions among those whose truth was favorable.'],
    [
      'fpr',
      'False positive rate',
      `Favorable decisions among the rest. Equalized odds difference, the widest of either gap: ${widest}.`,
    ],
    ['precision', 'Predictive parity', 'Favorable truths among favorable decisions.'],
  ] as const;
  return rates.map(([rate, name, meaning]) =>
    table(
      {
        label: `${name} by ${attribute}`,
        notes: [meaning, ...reasonNotes(groups, rate, `${rate}NotFlagged`)],
      },
      groups,
      [
        ['Group', groupName],
        ['n', (group) => count(group[`${rate}N`] ?? 0)],
        ['Rate', (group) => rateCell(group[rate], group[`${rate}Interval`])],
        ['Gap, points', (it) => (isReference(it) ? '' : gapCell(it[`${rate}Gap`], it[`${rate}GapInterval`]))],
      ],
    ),
  );
}

const calibrationTables = ({ calibration }: OutcomesAnalysis): Blocks =>
  byAttribute(calibration).map(([attribute, bands]) =>
    table(
      {
        label: `Calibration by ${attribute}`,
        explanation:
          'A score is calibrated across groups when, within a band, the truth is favorable equally often for each.',
        detail: true,
      },
      bands.toSorted((a, b) => a.band - b.band),
      [
        ['Band', ({ band }) => count(band)],
        ['Group', groupName],
        ['n', ({ n }) => count(n)],
        ['Mean score', ({ meanScore }) => amountCell(meanScore)],
        ['Truth favorable', ({ rate, interval }) => rateCell(rate, interval)],
      ],
    ),
  );

const periodTables = ({ periods }: OutcomesAnalysis): Blocks =>
  byAttribute(periods).map(([attribute, rows]) =>
    table(
      { label: `Periods by ${attribute}`, notes: ['Periods are shown for trend, and are not tested.'] },
      rows,
      [
        ['Group', groupName],
        ['Period', ({ period }) => period],
        ['n', ({ n }) => count(n)],
        ['Favorable', ({ rate, interval }) => rateCell(rate, interval)],
        ['Impact ratio', (it) => (isReference(it) ? '' : ratioCell(it.impactRatio, it.impactRatioInterval))],
        ['Remark', ({ tooSmall }) => (tooSmall ? 'too small' : '')],
      ],
    ),
  );

const leftOutTables = ({ leftOut = [] }: OutcomesAnalysis): Blocks =>
  byAttribute(leftOut).map(([attribute, rows]) =>
    table({ label: `Left out, by ${attribute}` }, groupedBy(rows, groupName), [
      ['Group', ([name]) => name],
      ['Rows', ([, causes]) => count(causes.reduce((sum, each) => sum + each.count, 0))],
      ['Why', ([, causes]) => causes.map((each) => `${each.cause}: ${whole(each.count)}`).join('; ')],
    ]),
  );

export function groupTables(analysis: OutcomesAnalysis): Blocks {
  const { groups, intersections, geography } = analysis;
  const { basis } = analysis.input;
  const blocksFor = basis === 'steering' ? steeringBlocks : rateBlocks;
  return [
    basis !== 'originations' && [
      byAttribute([...groups, ...intersections]).map(([attribute, own]) =>
        blocksFor(attribute, own, analysis),
      ),
      byAttribute(geography).map(([, own]) => blocksFor("the tract's minority share", own, analysis)),
    ],
    periodTables(analysis),
    leftOutTables(analysis),
  ];
}

export const accuracyTables = (analysis: OutcomesAnalysis): Blocks => [
  analysis.truth &&
    byAttribute(analysis.groups).map(([attribute, own]) => truthTables(attribute, own, analysis)),
  calibrationTables(analysis),
];
