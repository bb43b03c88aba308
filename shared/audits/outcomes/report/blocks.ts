import { against, count } from '../../../reports/cells.js';
import {
  facts,
  figures,
  firstOf,
  list,
  section,
  tabs,
  warnings,
  type Blocks,
} from '../../../reports/compose.js';
import type { Length } from '../../../reports/source.js';
import { table } from '../../../reports/table.js';
import { counted, percent, whole } from '../../../support/wording.js';
import type { OutcomesAnalysis } from '../analysis.js';
import { POINT, priceGapText } from '../figures/thresholds.js';
import { adjustedTables } from './controls.js';
import { matchedTables } from './file-review.js';
import { meanTables, priceBlocks } from './prices.js';
import { redliningBlocks } from './redlining.js';
import { segmentBlocks } from './segments.js';
import { ratioCell } from './format.js';
import { accuracyTables, groupTables } from './groups.js';
import { alternativesSection, proxyBlocks } from './remedies.js';
import type { Section } from '../../../reports/blocks.js';

/** A file leads with the findings, and a screen with the groups. A terminal ends on them, where they stay in view. */
const FINDINGS_AT = { file: 0, screen: 1, terminal: -1 };
const PRICE_UNITS = {
  percent: 'a rate in percent',
  fraction: 'a rate, as a fraction',
  'basis points': 'a rate in basis points',
  amount: 'an amount',
};
const PROBLEMS_LISTED = { terminal: 5, screen: Infinity, file: Infinity };

function overview({ rows, groups, findings, smallerGaps, outcome, input }: OutcomesAnalysis): Blocks {
  const compared = groups.filter(({ verdict, value, reference }) => verdict !== null && value !== reference);
  const sizable = compared.filter(({ tooSmall }) => !tooSmall);
  const [lowest] = sizable.toSorted((a, b) => (a.impactRatio ?? 1) - (b.impactRatio ?? 1));
  const hasRates = input.basis !== 'originations' && input.basis !== 'steering';
  return figures({ detail: true }, [
    ['Rows used', count(rows.used), `of ${whole(rows.read)} read`],
    [
      'Groups compared',
      count(compared.length),
      `${whole(compared.length - sizable.length)} too small to clear`,
    ],
    ['Disparities flagged', count(findings.length), `and ${counted(smallerGaps.length, 'smaller gap')}`],
    hasRates ? ['Lowest impact ratio', ratioCell(lowest?.impactRatio), lowest && against(lowest)] : undefined,
    input.basis === 'originations'
      ? undefined
      : [
          'Outcome column',
          { text: outcome.column },
          `favorable: ${outcome.favorable.join(', ')}; unfavorable: ${outcome.unfavorable.join(', ') || 'none'}`,
        ],
  ]);
}

function describeLabel(label: OutcomesAnalysis['outcome'], input: OutcomesAnalysis['input']): string {
  const { column, favorable, unfavorable, leftOut = [] } = label;
  const values = (list: readonly string[]): string => (list.length === 0 ? 'none' : list.join(', '));
  const others = leftOut.length > 0 ? ` Left out: ${values(leftOut)}.` : '';
  return `${columnName(column, input)}. Favorable: ${values(favorable)}. Unfavorable: ${values(unfavorable)}.${others}`;
}

const columnName = (name: string, { detected }: OutcomesAnalysis['input']): string =>
  detected?.includes(name) ? `${name} (detected)` : name;

function describeThresholds({ thresholds, input, adjusted, stratified }: OutcomesAnalysis): string {
  const { impactRatio, denialRatio, oddsRatio, prices = [] } = thresholds;
  const hasDecisions = input.basis !== 'originations';
  const limits = [
    hasDecisions && `an impact ratio under ${impactRatio}`,
    hasDecisions && denialRatio !== undefined && `a denial ratio over ${denialRatio}`,
    oddsRatio !== undefined &&
      adjusted.length + stratified.length > 0 &&
      `an adjusted odds ratio under ${oddsRatio}`,
    ...prices.map(({ column, priceGap, priceUnit = 'amount' }) =>
      priceGap === undefined
        ? `a gap of ${thresholds.standardizedDifference} standard deviations in ${column}`
        : `a gap of ${priceGapText(priceGap * (priceUnit === 'amount' ? 1 : POINT[priceUnit]), thresholds, column)} in ${column}`,
    ),
  ];
  return `with ${limits.filter(Boolean).join(', ')} or past another threshold`;
}

function inputFacts(analysis: OutcomesAnalysis, label?: string): Blocks {
  const { input, rows, outcome, truth, bisg, attributes, thresholds } = analysis;
  const causes = rows.causes.map((it) => `${it.cause}: ${whole(it.count)}`).join('; ');
  const used = `${whole(rows.read)} read = ${whole(rows.used)} used + ${whole(rows.excluded)} excluded`;
  const flagged = describeThresholds(analysis);
  return facts({ label }, [
    ['File', `${input.name} (${input.format})`],
    ['Rows', causes ? `${used} (${causes})` : used],
    ['Lender', input.lender],
    ['Filter', input.where?.join(' and ')],
    ['Groups', attributes.map(({ attribute }) => columnName(attribute, input)).join(', ')],
    [
      'Outcome',
      input.basis === 'originations'
        ? 'None. Every row is a loan that was made.'
        : describeLabel(outcome, input),
    ],
    ['Truth', truth && describeLabel(truth, input)],
    [
      'Price',
      thresholds.prices
        ?.map(({ column, priceUnit = 'amount' }) => `${column}, read as ${PRICE_UNITS[priceUnit]}.`)
        .join(' '),
    ],
    ['Weights', input.weight && `${input.weight}. Intervals use the effective sample size.`],
    ['Counts', input.count && `Each row stands for as many decisions as ${input.count} says.`],
    [
      'BISG',
      bisg && `${percent(bisg.unmatchedShare ?? 0)} of rows could not be matched, and count as unknown.`,
    ],
    [
      'Flags',
      `A disparity that is significant at 5% over all tests, ${flagged}. The range with a figure is its 95% interval.`,
    ],
  ]);
}

const findingLists = ({ findings, smallerGaps, alternatives }: OutcomesAnalysis, length: Length): Blocks => [
  list(
    'Flagged disparities',
    findings.map(({ statement, nextStep }) => ({ text: statement, aside: `Next: ${nextStep}` })),
  ),
  list(
    'Significant, but inside the threshold',
    smallerGaps.map(({ statement, nextStep }) => ({
      text: statement,
      aside: length === 'terminal' ? undefined : nextStep,
    })),
  ),
  list(
    'Recommended alternatives',
    alternatives.flatMap((search) =>
      search.recommended === null ? [] : `For ${against(search)}. ${search.nextStep}`,
    ),
  ),
];

function methodBlocks({ rows, metricNames }: OutcomesAnalysis, length: Length): Blocks {
  const problems = rows.problems.slice(0, PROBLEMS_LISTED[length]);
  const explanation =
    'Fairlearn compares the highest group with the lowest, and AIF360 a group with its reference. The JSON report has both.';
  return [
    list(
      firstOf('Rows that could not be used', problems.length, rows.faulty),
      problems.map(({ line, problem }) => `Line ${line}: ${problem}`),
    ),
    table(
      { id: 'metric-names', label: 'The same metrics in other tools', explanation, detail: true },
      metricNames.map((names) => Object.values(names)),
      ['Here', 'Fairlearn', 'AIF360', 'What-If Tool'].map((tool, index) => [
        tool,
        (names) => names[index] ?? '',
      ]),
    ),
  ];
}

export function blocks(analysis: OutcomesAnalysis, length: Length): Blocks {
  const { proxies, alternatives, matched, thresholds, input } = analysis;
  // A segment's finding must not mark the whole file's row.
  const wholeFile = {
    ...analysis,
    findings: analysis.findings.filter(({ segment }) => segment === undefined),
  };
  const isTerminal = length === 'terminal';
  const searches = alternatives.map((search) => alternativesSection(search, thresholds.impactRatio));
  const findings = section({ id: 'findings', label: 'Findings' }, findingLists(analysis, length));
  const prices = section({ id: 'prices', label: 'Pricing' }, priceBlocks(wholeFile, isTerminal));
  const parts = [
    section({ id: 'redlining', label: 'Redlining' }, redliningBlocks(analysis, isTerminal)),
    section({ id: 'segments', label: 'Segments' }, segmentBlocks(analysis, isTerminal)),
    input.basis === 'originations' && prices,
    section(
      { id: 'groups', label: input.basis === 'steering' ? 'Steering' : 'Groups' },
      groupTables(wholeFile),
      input.score !== undefined && meanTables(wholeFile, 'score', input.score),
    ),
    input.basis !== 'originations' && prices,
    section({ id: 'accuracy', label: 'Accuracy' }, accuracyTables(analysis)),
    section({ id: 'adjusted', label: 'Adjusted gaps' }, adjustedTables(wholeFile)),
    section({ id: 'matched', label: 'Matched files' }, matched && matchedTables(matched, isTerminal)),
    section({ id: 'proxies', label: 'Proxies' }, proxies && proxyBlocks(proxies)),
    section({ id: 'alternatives', label: 'Alternatives' }, searches),
    section(
      { id: 'excluded', label: 'Input and method' },
      !isTerminal && inputFacts(analysis, 'What was read'),
      methodBlocks(analysis, length),
    ),
  ].filter((part): part is Section => part !== false && part.blocks.length > 0);
  return [
    overview(analysis),
    isTerminal && inputFacts(analysis),
    warnings(analysis.warnings),
    tabs({ id: 'view', label: 'Parts of the report' }, parts.toSpliced(FINDINGS_AT[length], 0, findings)),
  ];
}
