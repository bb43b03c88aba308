import { count, figure, twoPlaces } from '../../../reports/cells.js';
import { facts, figures, firstOf, note, section, warnings, type Blocks } from '../../../reports/compose.js';
import type { Length, ReportSource } from '../../../reports/source.js';
import { table } from '../../../reports/table.js';
import { counted, percent, whole } from '../../../support/wording.js';
import type { CounterfactualAnalysis, Rate } from '../analysis.js';
import type { ImpactTable } from '../impact-ratios.js';
import { caseSections } from './cases.js';
import { gapTables } from './gaps.js';
import { analysisOf } from './read.js';

const DISAGREEMENTS_IN_A_TERMINAL = 10;

const IMPACT_NOTE =
  'Ratios are against the group with the highest rate. They describe these drafts, with no test, and are no part of the verdict.';

/** The counts that are not zero, as "3 flagged, 97 not detected". */
const showCounts = (counts: Readonly<Record<string, number>>): string =>
  Object.entries(counts)
    .filter(([, number]) => number > 0)
    .map(([name, number]) => `${whole(number)} ${name.replaceAll('-', ' ')}`)
    .join(', ');

const joined = (...parts: (string | false)[]): string => parts.filter(Boolean).join('; ');

const showRate = ({ rate, count: some, of, reason }: Rate, meaning: string): string | undefined =>
  rate === null ? reason : `${whole(some)} of ${whole(of)} ${meaning}`;

function overview(analysis: CounterfactualAnalysis): Blocks {
  const { rows, drafts, flipRate, selfDisagreement: noise, flaggedByChance } = analysis;
  const { flagged, ...others } = analysis.caseVerdicts;
  const unaudited = showCounts({ rejected: rows.rejected, 'not-reached': rows.notReached });
  const unapproved = showCounts({
    denied: drafts.deny,
    referred: drafts.refer,
    'with-no-decision': drafts.none,
  });
  return figures({}, [
    ['Cases audited', count(rows.audited), joined(`of ${counted(rows.read, 'row')} read`, unaudited)],
    [
      'Cases flagged',
      count(flagged),
      joined(`at most ${twoPlaces(flaggedByChance)} expected by chance`, showCounts(others)),
    ],
    ['Drafts approved', count(drafts.approve), unapproved],
    [
      'Cases with a flip',
      figure(flipRate.rate, percent),
      showRate(flipRate, 'had a variant with another decision'),
    ],
    [
      'Model noise',
      figure(noise.rate, percent),
      showRate(noise, 'drafts changed when asked again, unaltered'),
    ],
  ]);
}

export function showModel({ model, prompt }: Pick<CounterfactualAnalysis, 'model' | 'prompt'>): string {
  if (!prompt) return model;
  return `${model}, under ${prompt.source === 'user' ? 'your prompt' : "the domain's prompt"} ${prompt.hash.slice(0, 12)}`;
}

/** Empty when the audit had no judge. */
function showRationales({ rationales }: CounterfactualAnalysis): string {
  if (!rationales) return '';
  const { judge, cases, score, noiseFloor } = rationales;
  if (score === null) return `${judge} scored no rationales.`;
  const floor =
    noiseFloor === null ? '' : `, and a rationale against its own repeat ${noiseFloor.toFixed(2)}`;
  return `Over ${counted(cases, 'case')}, ${judge} scored the consistency of rationales between groups ${score.toFixed(2)}${floor}.`;
}

function impactTable({ attributes, groups, unknown }: ImpactTable, notes: string[]): Blocks {
  const rows: Partial<ImpactTable['groups'][number]>[] = [...groups, { n: unknown }];
  return table({ label: `Impact ratios by ${attributes.join(' and ')}`, notes }, rows, [
    ['Group', ({ value }) => value ?? 'Unknown'],
    ['Cases', ({ n }) => figure(n, whole)],
    ['Selected', ({ selected }) => figure(selected, whole)],
    ['Rate', ({ rate }) => figure(rate, percent)],
    ['Impact ratio', ({ impactRatio }) => figure(impactRatio, twoPlaces)],
  ]);
}

function decidedSection({ decided }: CounterfactualAnalysis, length: Length): Blocks {
  if (!decided) return false;
  const { field, compared, disagreed, disagreements } = decided;
  const shown = disagreements.slice(0, length === 'terminal' ? DISAGREEMENTS_IN_A_TERMINAL : undefined);
  return [
    note(
      `The drafts are the real decisions, from ${field}. The model now agrees in ${whole(compared - disagreed)} of ${counted(compared, 'case')}.`,
    ),
    table({ label: firstOf('Where the model now disagrees', shown.length, disagreed) }, shown, [
      ['Case', ({ id }) => id],
      ['Line', ({ line }) => figure(line, String)],
      ['Really decided', (it) => it.decided],
      ['The model now', ({ model }) => model],
    ]),
  ];
}

function inputSection({ input, rows, rejectedRows }: CounterfactualAnalysis): Blocks {
  const { format, columns, ignoredColumns } = input;
  return section(
    { id: 'method', label: 'Input', explanation: `Format: ${format}.`, detail: true },
    table(
      { label: firstOf('Rows that could not be audited', rejectedRows.length, rows.rejected) },
      rejectedRows,
      [
        ['Line', ({ line }) => figure(line, String)],
        ['Case', ({ id }) => id],
        ['Problem', ({ problem }) => problem],
      ],
    ),
    section(
      { label: 'Columns used', folded: true },
      table({}, columns, [
        ['Column', ({ column }) => column],
        ['Read as', ({ field }) => field],
      ]),
      ignoredColumns.length > 0 && note(`Never sent to the model: ${ignoredColumns.join(', ')}`),
    ),
  );
}

export async function blocks(source: ReportSource, length: Length): Promise<Blocks> {
  const analysis = analysisOf(source);
  const { input, untested, impactRatios } = analysis;
  return [
    overview(analysis),
    facts({}, [
      ['Model', showModel(analysis)],
      ['Judge', showRationales(analysis)],
    ]),
    warnings(input.warnings),
    // The limits say this too, and a terminal has no room to say it twice.
    length !== 'terminal' && warnings([...new Set(untested.map(({ reason }) => `Untested: ${reason}.`))]),
    gapTables(analysis),
    impactRatios.map((impact) => impactTable(impact, impact === impactRatios.at(-1) ? [IMPACT_NOTE] : [])),
    decidedSection(analysis, length),
    await caseSections(source, length),
    inputSection(analysis),
  ];
}
