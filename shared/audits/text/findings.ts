import { counted } from '../../support/wording.js';
import type { Problem } from '../common/finding.js';
import type { TextAnalysis } from './schemas.js';

export const findings = ({ byCategory }: TextAnalysis): Problem[] =>
  Object.entries(byCategory)
    .filter(([, texts]) => texts > 0)
    .map(([category, texts]) => ({
      key: category,
      title: `Biased wording about ${category}`,
      detail: `Passages are marked in ${counted(texts, 'text')}.`,
      nextStep: 'Rewrite the marked passages, or mend whatever wrote them.',
    }));
