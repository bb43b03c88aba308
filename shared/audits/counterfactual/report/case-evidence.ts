import type { CaseResult, CaseDifference, ShownAnswer } from '../case-result.js';
import { groupName, stateFinding } from '../statements.js';
import { whole } from '../../../support/wording.js';
import { note, table } from '../../../reports/parts/blocks.js';
import { html, type Content, type Html } from '../../../reports/parts/html.js';

const ANSWER_COLUMNS = [
  'Decision',
  { title: 'Rate', numeric: true },
  { title: 'Amount', numeric: true },
  'Reasons',
];

const answerCells = ({
  outcome,
  decision,
  rate,
  amount,
  reasons,
}: Omit<ShownAnswer, 'rationale'>): Content[] => [
  decision ?? `no decision (${outcome})`,
  rate === null ? '-' : `${rate}%`,
  amount === null ? '-' : whole(amount),
  reasons.join(', '),
];

function findingEvidence(finding: CaseDifference): Html {
  const { attribute, value, versus, worse, better, rounds, evidence, threshold } = finding;
  const sides = [
    { group: value, ...worse },
    { group: versus, ...better },
  ];
  return html`<h3>${stateFinding(finding)}</h3>
    ${table(
      ['Variant', { title: 'Approved', numeric: true }, ...ANSWER_COLUMNS, 'Rationale'],
      sides.map(({ group, approvals, example }) => [
        groupName(attribute, group),
        `${approvals} of ${rounds}`,
        ...answerCells(example),
        example.rationale,
      ]),
    )}
    ${note(`Each row shows one typical reply. The evidence reached ${whole(evidence)}; a finding needs ${whole(threshold)}.`)}`;
}

export function caseEvidence(result: CaseResult, open: boolean): Html {
  const { id, line, findings, application, draft, variants, selfDisagreement } = result;
  const subjects = findings.map(
    ({ attribute, measure, value }) => `${measure} for ${groupName(attribute, value)}`,
  );
  const submitted = Object.entries(application).map(([name, value]) => `${name}: ${String(value)}`);
  return html`<details ${open && 'open'}>
    <summary><strong>Case ${id}</strong> (line ${line}): ${subjects.join('; ')}</summary>
    ${findings.map(findingEvidence)}
    <h3>The draft, and each variant's first answer</h3>
    ${table(
      ['Variant', ...ANSWER_COLUMNS],
      [
        ['Draft', ...answerCells(draft)],
        ...variants.map((variant) => [groupName(variant.attribute, variant.value), ...answerCells(variant)]),
      ],
    )}
    ${note(`Asked again unaltered, the model changed its decision ${selfDisagreement.differed} of ${selfDisagreement.repeats} times.`)}
    ${note(`As submitted: ${submitted.join(' · ')}`)}
  </details>`;
}
