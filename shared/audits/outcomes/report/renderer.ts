import { analysisSchema, unreadSchema, type OutcomesAnalysis } from '../analysis.js';
import type { Check } from '../../../reports/parts/junit.js';
import type { Renderer } from '../../../reports/source.js';
import type { ReportSource } from '../../../reports/source.js';
import { blocks } from './blocks.js';
import { csvRows } from './csv.js';

/** An audit whose table was never read has a headline and nothing more. */
function render<T>({ head }: ReportSource, whenUnread: T, show: (analysis: OutcomesAnalysis) => T): T {
  return 'groups' in head ? show(analysisSchema.parse(head)) : whenUnread;
}

const checksOf = ({ groups, intersections, geography, findings }: OutcomesAnalysis): Check[] =>
  [...groups, ...intersections, ...geography].flatMap(({ attribute, value, verdict, tooSmall }) => {
    const own = findings.filter((finding) => finding.attribute === attribute && finding.value === value);
    const message = own.map(({ statement }) => statement).join(' ') || (tooSmall ? 'too small' : undefined);
    return verdict === null ? [] : [{ group: attribute, name: value, verdict, message }];
  });

export const outcomesRenderer: Renderer = {
  title: 'Outcome analysis',
  headline: ({ head }) => unreadSchema.parse(head).headline,
  blocks: (source, length) => render(source, [], (analysis) => blocks(analysis, length)),
  csv: (source) => render(source, [], csvRows),
  junit: (source) => render(source, [], checksOf),
};
