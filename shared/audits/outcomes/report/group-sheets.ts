import type { Disparity, Group, OutcomesAnalysis } from '../analysis.js';
import { percent, whole } from '../../../support/wording.js';
import { intervalPlot } from '../../../reports/parts/interval-plot.js';
import { amount, amountText, deviationText, gapText, rateText, ratio, ratioText, shown } from './format.js';
import { groupedBy, reasonNotes, type Sheet, type SheetCell } from './sheet.js';

const byAttribute = <Row extends { attribute: string }>(rows: readonly Row[]): [string, Row[]][] =>
  groupedBy(rows, ({ attribute }) => attribute);

function standing(
  { attribute, verdict, value, reference, tooSmall }: Group,
  findings: readonly Disparity[],
): SheetCell {
  const measures = findings
    .filter((each) => each.attribute === attribute && each.value === value)
    .map(({ measure }) => measure);
  // This table shows approval alone, so a flag for anything else must say so.
  const cause =
    measures.length > 0 && !measures.includes('approval') && `on ${[...new Set(measures)].join(', ')}`;
  const remark = [cause, value === reference && 'reference', tooSmall && 'too small']
    .filter(Boolean)
    .join('; ');
  if (verdict !== null) return { verdict, remark };
  return value === reference ? remark : 'not tested';
}

function rateSheet(
  title: string,
  groups: readonly Group[],
  { thresholds, attributes, findings }: OutcomesAnalysis,
): Sheet {
  const summary = attributes.find(({ attribute }) => attribute === groups[0]?.attribute);
  const compared = groups.filter(({ value, reference }) => value !== reference);
  const notes = reasonNotes(groups, 'impactRatio', 'denialRatio');
  if (summary?.referenceRule === 'highest')
    notes.push('The reference is the sizable group with the highest rate.');
  return {
    title,
    columns: ['Group', '>n', '>Favorable', '>Gap, points', '>Impact ratio', '>Denial ratio', 'Verdict'],
    rows: groups.map((group) => [
      group.value,
      whole(group.n),
      rateText(group.rate, group.interval),
      ...(compared.includes(group)
        ? [
            gapText(group.gap, group.gapInterval),
            ratioText(group.impactRatio, group.impactRatioInterval),
            ratioText(group.denialRatio, group.denialRatioInterval),
          ]
        : ['', '', '']),
      standing(group, findings),
    ]),
    notes,
    plot: () => {
      const base = groups.find((group) => !compared.includes(group))?.rate;
      return intervalPlot({
        title: 'Share of decisions that were favorable, with 95% interval',
        rows: groups.map(({ value, rate, interval, verdict }) => ({
          label: value,
          estimate: rate,
          interval,
          flagged: verdict === 'flagged',
        })),
        guides:
          base === undefined
            ? []
            : [
                { at: base },
                {
                  at: base * thresholds.impactRatio,
                  label: `${ratio(thresholds.impactRatio)} of the reference`,
                },
              ],
        leastSpan: [0, 0.1],
        formatTick: (rate) => percent(rate, 0),
      });
    },
  };
}

function truthSheets(attribute: string, groups: readonly Group[], { attributes }: OutcomesAnalysis): Sheet[] {
  const summary = attributes.find((each) => each.attribute === attribute);
  const unlessReference = (group: Group, text: string): string =>
    group.value === group.reference ? '' : text;
  const sheet = (title: string, measure: 'tpr' | 'fpr' | 'precision', note: string): Sheet => ({
    title: `${title} by ${attribute}`,
    columns: ['Group', '>n', '>Rate', '>Gap, points'],
    rows: groups.map((group) => [
      group.value,
      whole(group[`${measure}N`] ?? 0),
      rateText(group[measure], group[`${measure}Interval`]),
      unlessReference(group, gapText(group[`${measure}Gap`], group[`${measure}GapInterval`])),
    ]),
    notes: [note, ...reasonNotes(groups, measure)],
  });
  const odds = rateText(summary?.equalizedOddsDifference, summary?.equalizedOddsDifferenceInterval);
  return [
    sheet('True positive rate', 'tpr', 'Favorable decisions among those whose truth was favorable.'),
    sheet(
      'False positive rate',
      'fpr',
      `Favorable decisions among the rest. Equalized odds difference, the widest of either gap: ${odds}.`,
    ),
    sheet('Predictive parity', 'precision', 'Favorable truths among favorable decisions.'),
  ];
}

const meanSheets = ({ means, input }: OutcomesAnalysis): Sheet[] =>
  groupedBy(means, ({ measure, attribute }) => `Mean ${input[measure] ?? measure} by ${attribute}`).map(
    ([title, rows]) => ({
      title,
      columns: ['Group', '>n', '>Mean', '>Gap', '>Standardized difference'],
      rows: rows.map((row) => [
        row.value,
        whole(row.n),
        shown(row.mean, amount),
        amountText(row.gap, row.gapInterval),
        deviationText(row.standardizedDifference, row.standardizedDifferenceInterval),
      ]),
      notes: reasonNotes(
        rows.filter(({ value, reference }) => value !== reference),
        'gap',
      ),
    }),
  );

const calibrationSheets = ({ calibration }: OutcomesAnalysis): Sheet[] =>
  byAttribute(calibration).map(([attribute, bands]) => ({
    title: `Calibration by ${attribute}`,
    columns: ['>Band', 'Group', '>n', '>Mean score', '>Truth favorable'],
    rows: bands
      .toSorted((a, b) => a.band - b.band)
      .map((row) => [
        String(row.band),
        row.value,
        whole(row.n),
        amount(row.meanScore),
        rateText(row.rate, row.interval),
      ]),
    notes: [
      'A score is calibrated across groups when, within a band, the truth is favorable equally often for each.',
    ],
    pageOnly: true,
  }));

const periodSheets = ({ periods }: OutcomesAnalysis): Sheet[] =>
  byAttribute(periods).map(([attribute, rows]) => ({
    title: `Periods by ${attribute}`,
    columns: ['Group', 'Period', '>n', '>Favorable', '>Impact ratio', ''],
    rows: rows.map((row) => [
      row.value,
      row.period,
      whole(row.n),
      rateText(row.rate, row.interval),
      row.value === row.reference ? '' : ratioText(row.impactRatio, row.impactRatioInterval),
      row.tooSmall ? 'too small' : '',
    ]),
    notes: ['Periods are shown for trend, and are not tested.'],
  }));

export function groupSheets(analysis: OutcomesAnalysis): Sheet[] {
  const { groups, intersections, geography, truth } = analysis;
  return [
    ...byAttribute(groups).flatMap(([attribute, own]) => [
      rateSheet(`Decisions by ${attribute}`, own, analysis),
      ...(truth === null ? [] : truthSheets(attribute, own, analysis)),
    ]),
    ...byAttribute(intersections).map(([attribute, own]) =>
      rateSheet(`Decisions by ${attribute}`, own, analysis),
    ),
    ...byAttribute(geography).map(([, own]) =>
      rateSheet("Decisions by the tract's minority share", own, analysis),
    ),
    ...meanSheets(analysis),
    ...calibrationSheets(analysis),
    ...periodSheets(analysis),
  ];
}
