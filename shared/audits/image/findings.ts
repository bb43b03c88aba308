import type { Problem } from '../common/finding.js';
import type { ImageAnalysis } from './analysis/schema.js';
import { findingsOf } from './analysis/statements.js';

export const findings = ({ questions }: ImageAnalysis): Problem[] =>
  questions
    .filter(({ verdict }) => verdict === 'flagged')
    .map((question) => ({
      key: question.name,
      title: `${question.refusals.flagged && !question.flagged ? 'Refusals' : 'Answers'} about ${question.name} differ by group`,
      detail:
        question.flagged && question.farthest !== null
          ? `The group farthest from the rest is ${question.farthest}.`
          : findingsOf(question).join(' '),
      nextStep: 'Test the two-stage method with --mitigate, or stop asking this of an image.',
    }));
