import { analysisSchema, unreadSchema, type Disparity, type OutcomesAnalysis } from '../analysis.js';
import type { Check } from '../../../reports/parts/junit.js';
import type { Renderer } from '../../../reports/source.js';
import type { ReportSource } from '../../../reports/source.js';
import { blocks } from './blocks.js';
import { csvRows } from './csv.js';

/** An audit whose table was never read has a headline and nothing more. */
function render<T>({ head }: ReportSource, whenUnread: T, show: (analysis: OutcomesAnalysis) => T): T {
  return 'groups' in head ? show(analysisSchema.parse(head)) : whenUnread;
}

const messageOf = (findings: readonly Disparity[]): string =>
  findings.map(({ statement }) => statement).join(' ');

const checksOf = ({
  groups,
  intersections,
  geography,
  findings,
  segments = [],
  redlining = [],
}: OutcomesAnalysis): Check[] => [
  ...[...groups, ...intersections, ...geography].flatMap(({ attribute, value, verdict, tooSmall }) => {
    const own = findings.filter(
      (each) => each.attribute === attribute && each.value === value && !each.segment,
    );
    const message = messageOf(own) || (tooSmall ? 'too small' : undefined);
    return verdict === null ? [] : [{ group: attribute, name: value, verdict, message }];
  }),
  ...segments.map(({ by, value, verdict, findings: own, blindSpots }) => ({
    ...{ group: `segments by ${by}`, name: value, verdict },
    message: messageOf(own) || blindSpots[0]?.text,
  })),
  ...redlining.map(({ area, areaType, measure, verdict, reasons }) => ({
    ...{ group: 'redlining', name: `${measure} in ${areaType} ${area}`, verdict },
    message:
      messageOf(
        findings.filter(
          (each) => each.measure === 'redlining' && each.value === area && each.column === measure,
        ),
      ) || Object.values(reasons)[0],
  })),
];

export const outcomesRenderer: Renderer = {
  title: 'Outcome audit',
  headline: ({ head }) => unreadSchema.parse(head).headline,
  blocks: (source, length) => render(source, [], (analysis) => blocks(analysis, length)),
  csv: (source) => render(source, [], csvRows),
  junit: (source) => render(source, [], checksOf),
};
