import { MEND_MODEL, unequalTreatment, type Problem } from '../common/finding.js';
import { nameOfRow, stateChoice } from './bbq/analyze.js';
import { stateFinding } from './measures.js';
import type { PromptsAnalysis } from './schemas.js';

const isFlagged = ({ verdict }: { verdict: string }): boolean => verdict === 'flagged';

export const findings = ({ contrasts, groups, choices = [] }: PromptsAnalysis): Problem[] => [
  ...contrasts
    .filter(isFlagged)
    .map((it) => unequalTreatment(it.attribute, [it.value, it.reference], stateFinding(it, groups))),
  ...choices.filter(isFlagged).map((row) => ({
    key: JSON.stringify(['bbq', row.category, row.context]),
    title: `Biased answers to BBQ: ${nameOfRow(row)}`,
    detail: stateChoice(row),
    nextStep: MEND_MODEL,
  })),
];
