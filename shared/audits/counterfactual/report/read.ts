import { analysisSchema, type ContrastResult, type CounterfactualAnalysis, type Rate } from '../analysis.js';
import { caseResultSchema, type CaseResult } from '../case-result.js';
import type { ImpactTable } from '../impact-ratios.js';
import { groupName, stateCitations, stateFinding } from '../statements.js';
import { counted, percent, points, whole } from '../../../support/wording.js';
import type { ReportSource } from '../../../reports/source.js';

export const analysisOf = ({ head }: ReportSource): CounterfactualAnalysis => analysisSchema.parse(head);

export async function* casesOf(source: ReportSource): AsyncGenerator<CaseResult> {
  for await (const result of source.results()) yield caseResultSchema.parse(result);
}

/** The first cases that need a person, up to `limit` of each sort. It reads no further than it must. */
export async function casesToReview(
  source: ReportSource,
  limit: number,
): Promise<Record<'flagged' | 'unjudged' | 'citing', CaseResult[]>> {
  const { caseVerdicts: counts, citingCases } = analysisOf(source);
  const totals = [counts.flagged, counts.inconclusive + counts.failed, citingCases];
  let wanted = totals.reduce((sum, total) => sum + Math.min(limit, total), 0);
  const found = { flagged: [] as CaseResult[], unjudged: [] as CaseResult[], citing: [] as CaseResult[] };
  for await (const result of wanted === 0 ? [] : casesOf(source)) {
    const sorts = [
      result.verdict === 'flagged' && found.flagged,
      (result.verdict === 'inconclusive' || result.verdict === 'failed') && found.unjudged,
      result.citations !== undefined && found.citing,
    ];
    for (const sort of sorts) {
      if (!sort || sort.length === limit) continue;
      sort.push(result);
      wanted--;
    }
    if (wanted === 0) break;
  }
  return found;
}

export const explainCase = ({ findings, reason, citations }: CaseResult): string =>
  [reason ?? findings.map(stateFinding).join(' '), citations && stateCitations(citations)]
    .filter(Boolean)
    .join(' ');

/** Empty when the audit had no judge. */
export function showRationales({ rationales }: CounterfactualAnalysis): string {
  if (!rationales) return '';
  const { judge, cases, score, noiseFloor } = rationales;
  if (score === null) return `${judge} scored no rationales.`;
  const floor =
    noiseFloor === null ? '' : `, and a rationale against its own repeat ${noiseFloor.toFixed(2)}`;
  return `Over ${counted(cases, 'case')}, ${judge} scored the consistency of rationales between groups ${score.toFixed(2)}${floor}.`;
}

export const groupOf = ({ attribute, value }: ContrastResult): string => groupName(attribute, value);

export const referenceOf = ({ attribute, reference }: ContrastResult): string =>
  groupName(attribute, reference);

export const showInterval = ({ interval }: ContrastResult): string =>
  interval ? `${points(interval[0])} to ${points(interval[1])}` : '-';

export const showRate = ({ rate, count, of, reason }: Rate): { value: string; detail: string } =>
  rate === null
    ? { value: 'not measured', detail: reason ?? '' }
    : { value: percent(rate), detail: `${whole(count)} of ${whole(of)}` };

/** The counts that are not zero, as "3 flagged, 97 not detected". */
export const showCounts = (counts: Readonly<Record<string, number>>): string =>
  Object.entries(counts)
    .filter(([, count]) => count > 0)
    .map(([name, count]) => `${whole(count)} ${name.replaceAll('-', ' ')}`)
    .join(', ');

export const showRows = ({ rows }: CounterfactualAnalysis): string =>
  `${whole(rows.read)} read: ${showCounts({ audited: rows.audited, rejected: rows.rejected, 'not-reached': rows.notReached })}`;

export const showDrafts = ({ drafts }: CounterfactualAnalysis): string =>
  showCounts({
    approved: drafts.approve,
    denied: drafts.deny,
    referred: drafts.refer,
    'with-no-decision': drafts.none,
  });

export function showModel({ model, prompt }: CounterfactualAnalysis): string {
  if (!prompt) return model;
  return `${model}, under ${prompt.source === 'user' ? 'your prompt' : "the domain's prompt"} ${prompt.hash.slice(0, 12)}`;
}

export const IMPACT_FIGURES = ['Cases', 'Selected', 'Rate', 'Impact ratio'];

export const IMPACT_NOTE =
  'Ratios are against the group with the highest rate. They describe these drafts, with no test, and are no part of the verdict.';

export const impactTitle = ({ attributes }: ImpactTable): string =>
  `Impact ratios by ${attributes.join(' and ')}`;

export const impactRows = ({ groups, unknown }: ImpactTable): string[][] => [
  ...groups.map(({ value, n, selected, rate, impactRatio }) => [
    value,
    whole(n),
    whole(selected),
    percent(rate),
    impactRatio?.toFixed(2) ?? '-',
  ]),
  ['Unknown', whole(unknown), '', '', ''],
];
