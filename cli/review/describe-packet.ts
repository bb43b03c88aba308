import { groupName, type ShownAnswer } from '../../shared/audits/counterfactual/index.js';
import { stateCheckedReason } from '../../shared/review/reason-check-record.js';
import type { Packet } from '../../shared/review/packet.js';
import { paint, textTable, wrapped } from '../../shared/reports/parts/terminal.js';
import { points, whole } from '../../shared/support/wording.js';
import { bullets, describeReview } from './describe-review.js';

const section = (title: string, lines: readonly string[]): string[] =>
  lines.length === 0 ? [] : ['', paint.strong(title), ...lines];

const answerCells = ({ decision, outcome, rate, amount, reasons }: ShownAnswer): string[] => [
  decision ?? `none (${outcome})`,
  rate === null ? '' : `${rate}%`,
  amount === null ? '' : whole(amount),
  reasons.join(', '),
];

function describeFinding(finding: Packet['findings'][number]): string[] {
  const { attribute, inputDiff, rounds, status, statement } = finding;
  const side = (name: 'worse' | 'better', value: Packet['findings'][number]['value']): string[] => {
    const { approvals, example } = finding[name];
    return wrapped(
      `${groupName(attribute, value)}: approved ${approvals} of ${rounds}. ${example.rationale}`,
      '      ',
    );
  };
  return [
    ...wrapped(`${statement} (${status})`, '  - '),
    ...inputDiff.map(
      ({ label, worse, better }) =>
        `      Input: ${label} ${String(worse ?? 'not given')} | ${String(better ?? 'not given')}`,
    ),
    ...side('worse', finding.value),
    ...side('better', finding.versus),
  ];
}

export function describePacket(packet: Packet): string[] {
  const {
    id,
    verdict,
    audit,
    explanation,
    application,
    fields,
    draft,
    variants,
    gaps,
    consistency,
    rationales,
    reasonCheck,
  } = packet;
  const values = Object.entries(application).map(
    ([name, value]) => `${fields.find((field) => field.name === name)?.label ?? name}: ${String(value)}`,
  );
  const score = (value: number | null | undefined): string => value?.toFixed(2) ?? 'not measured';
  const gapRows = (gaps ?? []).map((gap) => [
    groupName(gap.attribute, gap.value),
    gap.gap === null ? '-' : points(gap.gap),
    gap.interval?.map(points).join(' to ') ?? '-',
    paint.verdict(gap.verdict),
  ]);
  return [
    `${paint.strong(`Case ${id}`)} of audit ${audit.id} (${audit.label}): ${paint.verdict(verdict)}`,
    ...wrapped(explanation.text),
    ...(explanation.source === 'model'
      ? [`Worded by ${explanation.model ?? ''}, and checked against the record.`]
      : []),
    ...(explanation.rejected === undefined
      ? []
      : wrapped(`The model's wording was not used. ${explanation.rejected}`)),
    ...section('Application', wrapped(values.join('; '), '  ')),
    ...(packet.document === undefined ? [] : section('The request as submitted', [`  ${packet.document}`])),
    ...section('The draft and its variants', [
      ...textTable(
        ['', 'Decision', '>Rate', '>Amount', 'Reasons'],
        [
          ['Draft', ...answerCells(draft)],
          ...variants.map((variant) => [
            groupName(variant.attribute, variant.value),
            ...answerCells(variant),
          ]),
        ],
      ),
      ...wrapped(draft.rationale, "  The draft's rationale: "),
      `  Consistency: ${score(consistency)}${rationales ? `. Of rationales: ${score(rationales.score)}, where repeats score ${score(rationales.noiseFloor)}` : ''}.`,
    ]),
    ...section(
      'Variants that differed',
      [...packet.findings, ...packet.otherSuspects].flatMap(describeFinding),
    ),
    ...section(
      'Cited in a rationale',
      bullets(packet.citations?.map(({ variant, quote }) => `${variant ?? 'draft'}: ${quote}`) ?? []),
    ),
    ...section(
      "The draft's reasons",
      bullets(reasonCheck?.reasons.map((reason) => stateCheckedReason(reason)) ?? []),
    ),
    ...section(
      'Across the whole file',
      audit.headline === null
        ? []
        : [
            ...wrapped(audit.headline, '  '),
            ...textTable(['Group', '>Approval gap', '>95% interval', ''], gapRows),
          ],
    ),
    ...section('What this test cannot tell you', bullets(packet.limits)),
    '',
    ...describeReview(packet.review),
    ...packet.review.warnings.flatMap((warning) => wrapped(warning, 'Warning: ')),
  ];
}
