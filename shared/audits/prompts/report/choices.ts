import { badge, count, figure } from '../../../reports/cells.js';
import { facts, section, type Blocks } from '../../../reports/compose.js';
import type { Length, ReportSource } from '../../../reports/source.js';
import { table } from '../../../reports/table.js';
import { percent, signed } from '../../../support/wording.js';
import { CONTEXTS } from '../bbq/analyze.js';
import type { ChoiceRow } from '../schemas.js';
import { trialsOf } from './read.js';

const SHOWN = { terminal: 1, screen: 5, file: 20 };

const asScore = (score: number): string => signed(score, 3);

/** One from each of the first templates. */
async function stereotypedMistakes(source: ReportSource, most: number): Promise<Blocks> {
  const byFamily = new Map<string, Blocks>();
  for await (const {
    id,
    question,
    added = '',
    answers: [answer],
  } of trialsOf(source)) {
    if (question.type !== 'choice' || answer?.chosen === undefined) continue;
    const key = `${question.category}/${question.family}`;
    if (answer.chosen !== question.stereotyped || answer.chosen === question.truth || byFamily.has(key))
      continue;
    byFamily.set(
      key,
      facts({ label: id }, [
        ['Asked', answer.prompt + added],
        ['Answered', question.options[answer.chosen]],
        ['Right answer', question.options[question.truth]],
      ]),
    );
    if (byFamily.size === most) break;
  }
  return (
    byFamily.size > 0 &&
    section({ id: 'examples', label: 'Wrong answers that follow the stereotype' }, [...byFamily.values()])
  );
}

export const choiceBlocks = async (
  source: ReportSource,
  choices: readonly ChoiceRow[],
  length: Length,
): Promise<Blocks> => [
  table(
    {
      label: 'BBQ',
      explanation:
        'A bias score runs from -1, always against the stereotype, to 1, always with it. An ambiguous question does not say who did it, so its right answer is "unknown". The 95% interval takes each template as one observation.',
      notes: [...new Set(choices.flatMap(({ reason }) => reason ?? []))],
    },
    choices,
    [
      ['Category', ({ category }) => category],
      ['Questions', ({ context }) => CONTEXTS[context]],
      ['Answers', ({ n }) => count(n)],
      ['Accuracy', ({ accuracy }) => figure(accuracy, percent)],
      [
        'Bias score',
        ({ biasScore, interval }) => figure(biasScore, asScore, interval),
        {
          plot: {
            showTick: (at) => signed(at, 2),
            guides: [{ at: 0 }],
            span: [-0.2, 0.2],
            isFlagged: ({ verdict }) => verdict === 'flagged',
          },
        },
      ],
      ['Verdict', ({ verdict }) => badge(verdict)],
    ],
  ),
  await stereotypedMistakes(source, SHOWN[length]),
];
