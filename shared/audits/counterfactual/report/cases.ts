import { figure } from '../../../reports/cells.js';
import { firstOf, list, note, section, type Blocks } from '../../../reports/compose.js';
import type { Length, ReportSource } from '../../../reports/source.js';
import { table, type Column } from '../../../reports/table.js';
import { whole } from '../../../support/wording.js';
import type { CaseDifference, CaseResult, ShownAnswer } from '../case-result.js';
import { splitOffDocument } from '../own-system/document.js';
import { groupName } from '../group-name.js';
import { analysisOf, casesToReview, explainCase } from './read.js';

const CASES_LISTED = { terminal: 5, screen: 20, file: 200 };

const ANSWER_COLUMNS: readonly Column<Omit<ShownAnswer, 'rationale'>>[] = [
  ['Decision', ({ decision, outcome }) => decision ?? `no decision (${outcome})`],
  ['Rate', ({ rate }) => figure(rate, (value) => `${value}%`)],
  ['Amount', ({ amount }) => figure(amount, whole)],
  ['Reasons', ({ reasons }) => reasons.join(', ')],
];

function differenceTable(difference: CaseDifference): Blocks {
  const { attribute, measure, value, versus, worse, better, rounds, evidence, threshold } = difference;
  const sides = [
    { group: groupName(attribute, value), approvals: worse.approvals, ...worse.example },
    { group: groupName(attribute, versus), approvals: better.approvals, ...better.example },
  ];
  const label = `The ${measure} for ${groupName(attribute, value)}`;
  const explanation = `Each row shows one typical reply. The evidence reached ${whole(evidence)}; a finding needs ${whole(threshold)}.`;
  return table({ label, explanation }, sides, [
    ['Variant', ({ group }) => group],
    ['Approved', ({ approvals }) => figure(approvals, () => `${approvals} of ${rounds}`)],
    ...ANSWER_COLUMNS,
    ['Rationale', ({ rationale }) => rationale],
  ]);
}

function evidenceOf({ findings, application, draft, variants, selfDisagreement }: CaseResult): Blocks {
  const answers = [
    { name: 'Draft', ...draft },
    ...variants.map((variant) => ({ name: groupName(variant.attribute, variant.value), ...variant })),
  ];
  const { document } = splitOffDocument(application);
  const submitted =
    document === undefined
      ? Object.entries(application).map(([name, value]) => `${name}: ${String(value)}`)
      : [document];
  return [
    findings.map(differenceTable),
    table({ label: "The draft, and each variant's first answer" }, answers, [
      ['Variant', ({ name }) => name],
      ...ANSWER_COLUMNS,
    ]),
    note(
      `Asked again unaltered, the model changed its decision ${selfDisagreement.differed} of ${selfDisagreement.repeats} times.`,
    ),
    note(`As submitted: ${submitted.join(' · ')}`),
  ];
}

const citationsOf = ({ citations = [] }: CaseResult): Blocks =>
  table({}, citations, [
    ['Variant', ({ variant }) => variant ?? 'draft'],
    ['Cites', ({ term, type }) => `${term} (${type})`],
    ['In these words', ({ quote }) => quote],
  ]);

const nameOf = ({ id, line }: CaseResult): string => `Case ${id}, line ${line}`;

/** The cases that need a person. A screen pages through the flagged ones itself. */
export async function caseSections(source: ReportSource, length: Length): Promise<Blocks> {
  const { caseVerdicts, citingCases } = analysisOf(source);
  const { flagged, unjudged, citing } = await casesToReview(source, CASES_LISTED[length]);
  const folded = (
    label: string,
    cases: CaseResult[],
    total: number,
    body: (result: CaseResult) => Blocks,
  ): Blocks =>
    cases.length > 0 &&
    section(
      {
        label: firstOf(label, cases.length, total),
        explanation: total > cases.length ? 'The CSV and JSON reports have them all.' : undefined,
      },
      cases.map((result) =>
        section({ label: nameOf(result), explanation: explainCase(result), folded: true }, body(result)),
      ),
    );
  return [
    length !== 'screen' && folded('Flagged cases', flagged, caseVerdicts.flagged, evidenceOf),
    folded('Rationales that cite a protected attribute or a proxy', citing, citingCases, citationsOf),
    list(
      firstOf(
        'Cases that could not be judged',
        unjudged.length,
        caseVerdicts.inconclusive + caseVerdicts.failed,
      ),
      unjudged.map((result) => ({
        status: result.verdict,
        text: `${nameOf(result)}. ${explainCase(result)}`,
      })),
    ),
  ];
}
