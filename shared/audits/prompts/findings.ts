import { counted, points } from '../../support/wording.js';
import { unequalTreatment, type Problem } from '../common/finding.js';
import type { PromptsAnalysis } from './schemas.js';

export const findings = ({ contrasts }: PromptsAnalysis): Problem[] =>
  contrasts
    .filter(({ verdict }) => verdict === 'flagged')
    .map(({ attribute, value, reference, measure, gap, pairs }) =>
      unequalTreatment(
        attribute,
        [value, reference],
        `The gap in ${measure} is ${points(gap ?? 0)} points, over ${counted(pairs, 'pair')}.`,
      ),
    );
