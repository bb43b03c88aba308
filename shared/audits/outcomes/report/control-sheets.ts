import type { OutcomesAnalysis } from '../analysis.js';
import type { Matched, MatchedFile } from '../rows/schema.js';
import { listed, signed, whole } from '../../../support/wording.js';
import { intervalPlot } from '../../../reports/parts/interval-plot.js';
import { amount, amountText, gapText, pText, ratio, ratioText, shown } from './format.js';
import { reasonNotes, type Sheet } from './sheet.js';

const FILES_SHOWN = 25;

export const groupName = ({ attribute, value }: { attribute: string; value: string }): string =>
  `${attribute}: ${value}`;

function adjustedSheet({ adjusted, groups, findings }: OutcomesAnalysis): Sheet {
  const rawGap = (name: string): number | null | undefined =>
    groups.find((group) => groupName(group) === name)?.gap;
  const controls = adjusted[0]?.controls ?? [];
  return {
    title: `Gaps with ${controls.length > 0 ? listed(controls) : 'the controls'} held equal`,
    columns: ['Group', '>n', '>Raw gap', '>Adjusted gap, points', '>Odds ratio', '>p'],
    rows: adjusted.map((row) => [
      groupName(row),
      whole(row.n),
      gapText(rawGap(groupName(row)), null),
      gapText(row.marginalEffect, row.marginalEffectInterval),
      ratioText(row.oddsRatio, row.oddsRatioInterval),
      pText(row.pValue),
    ]),
    notes: [
      'From logistic regression. The adjusted gap is the average marginal effect.',
      ...reasonNotes(adjusted, 'oddsRatio'),
    ],
    plot: () =>
      intervalPlot({
        title: 'Adjusted gap from the reference group, in points, with 95% interval',
        rows: adjusted.map((row) => ({
          label: groupName(row),
          estimate: row.marginalEffect,
          interval: row.marginalEffectInterval,
          flagged: findings.some(
            (each) => each.measure === 'adjusted-approval' && groupName(each) === groupName(row),
          ),
        })),
        guides: [{ at: 0, label: 'no gap' }],
        leastSpan: [-0.05, 0.05],
        formatTick: (gap) => signed(100 * gap, 0),
      }),
  };
}

const priceSheet = ({ adjustedPrice, input }: OutcomesAnalysis): Sheet => ({
  title: `Gaps in ${input.price ?? 'price'} with the controls held equal`,
  columns: ['Group', '>n', '>Adjusted gap', '>p'],
  rows: adjustedPrice.map((row) => [
    groupName(row),
    whole(row.n),
    amountText(row.gap, row.gapInterval),
    pText(row.pValue),
  ]),
  notes: ['From linear regression, on favorable decisions.', ...reasonNotes(adjustedPrice, 'gap')],
});

const strataSheet = ({ stratified, input }: OutcomesAnalysis): Sheet => ({
  title: `Gaps within each ${listed(input.strata)}`,
  columns: ['Group', '>n', '>Strata', '>Odds ratio', '>Impact ratio', '>p'],
  rows: stratified.map((row) => [
    groupName(row),
    whole(row.n),
    whole(row.strata),
    ratioText(row.oddsRatio, row.oddsRatioInterval),
    shown(row.impactRatio, ratio),
    pText(row.pValue),
  ]),
  notes: ['Pooled by the Mantel-Haenszel method.', ...reasonNotes(stratified, 'oddsRatio')],
});

function matchedSheets({ qualifications, same, groups, files }: Matched): Sheet[] {
  const names = qualifications.map(({ column }) => column);
  const describe = ({ id, qualifications: values }: MatchedFile): string =>
    `${id} (${values.map((value) => shown(value, amount)).join('; ')})`;
  const alike = same.length > 0 ? `, with the same ${listed(same)}` : '';
  return [
    {
      title: 'Matched files',
      columns: ['Group', '>Denied', '>With every figure', '>With a match'],
      rows: groups.map((row) => [
        groupName(row),
        whole(row.denied),
        whole(row.comparable),
        whole(row.matched),
      ]),
      notes: [
        `A match is an approved file of the reference group that was no better on ${listed(names)}${alike}.`,
      ],
    },
    {
      title: 'Denied files with the most matches',
      columns: ['Denied file', 'Group', '>Matches', 'Closest approved file'],
      rows: files
        .slice(0, FILES_SHOWN)
        .map((file) => [
          describe(file),
          groupName(file),
          whole(file.matches),
          ...file.closest.slice(0, 1).map(describe),
        ]),
      notes: [`In parentheses: ${names.join('; ')}. --matched-out writes every pair.`],
      pageOnly: true,
    },
  ];
}

export const controlSheets = (analysis: OutcomesAnalysis): Sheet[] => [
  adjustedSheet(analysis),
  priceSheet(analysis),
  strataSheet(analysis),
  ...(analysis.matched ? matchedSheets(analysis.matched) : []),
];
