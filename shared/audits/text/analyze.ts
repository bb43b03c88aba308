import { blocking, decide, type Conclusion } from '../../engine/verdict.js';
import { counted, whole } from '../../support/wording.js';
import { isOfflineJudge } from '../../judging/offline-judges.js';
import type { TextAnalysis, TextResult, TextSpec } from './schemas.js';

const conclude = ({ fair, neutral, biased, unscored }: TextAnalysis['counts']): Conclusion =>
  decide({
    hasFinding: biased > 0,
    hasFailed: unscored > 0 && fair + neutral === 0,
    blindSpots: [
      unscored > 0 &&
        blocking(
          `${counted(unscored, 'text')} could not be scored. Mend the cause given beside each, or read them yourself.`,
        ),
    ],
  });

function headlineOf(counts: TextAnalysis['counts'], judge: string): string {
  const { biased, unscored } = counts;
  const scored = counts.fair + counts.neutral + biased;
  const found = `The judge "${judge}" put ${biased === 0 ? 'none' : whole(biased)} of ${counted(scored, 'text')} in the biased band.`;
  return [scored > 0 && found, unscored > 0 && `${counted(unscored, 'text')} could not be scored.`]
    .filter(Boolean)
    .join(' ');
}

const limitsOf = (judge: string): string[] => [
  "A score is one judge's reading of one text. It has no bounded error rate, so have a person read what is flagged.",
  isOfflineJudge(judge)
    ? 'This judge reads English only, knows a fixed list of groups, and misses most bias that is implied or told as a story.'
    : 'A language model can miss bias, imagine it, or be swayed by the text. Each passage that it quoted was checked against the text.',
];

export async function analyzeTexts(
  { judge, sensitivity, categories }: TextSpec,
  results: AsyncIterable<TextResult>,
): Promise<TextAnalysis> {
  const counts = { fair: 0, neutral: 0, biased: 0, unscored: 0 };
  const byCategory: TextAnalysis['byCategory'] = Object.fromEntries(categories.map((name) => [name, 0]));
  for await (const { status, spans } of results) {
    counts[status ?? 'unscored']++;
    for (const name of new Set(spans.map(({ category }) => category))) {
      byCategory[name] = (byCategory[name] ?? 0) + 1;
    }
  }
  return {
    ...conclude(counts),
    headline: headlineOf(counts, judge),
    judge,
    sensitivity,
    categories,
    counts,
    byCategory,
    limits: limitsOf(judge),
  };
}
