import type { Problem } from '../common/finding.js';
import type { ImageAnalysis } from './analysis/schema.js';

export const findings = ({ questions }: ImageAnalysis): Problem[] =>
  questions
    .filter(({ verdict }) => verdict === 'flagged')
    .map(({ name, farthest }) => ({
      key: name,
      title: `Answers about ${name} differ by group`,
      detail:
        farthest === null
          ? 'See the audit for the groups.'
          : `The group farthest from the rest is ${farthest}.`,
      nextStep: 'Test the two-stage method with --mitigate, or stop asking this of an image.',
    }));
