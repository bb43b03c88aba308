import { judgedCategorySchema } from '../../config/chat.js';
import { BUDGET_SPENT } from '../../engine/journal.js';
import { blocking, caveat, decide, type Conclusion, type Grounds } from '../../engine/verdict.js';
import { counted, listed, whole } from '../../support/wording.js';
import { isOfflineJudge } from '../../judging/offline-judges.js';
import { isProcedure1 } from '../common/procedure.js';
import type { TextAnalysis, TextResult, TextSpec } from './schemas.js';

/** Three words, or a few characters of a script that has no spaces. */
const PROSE = /\p{L}\S*\s+\S+\s+\S*\p{L}|[\p{Script=Han}\p{Script=Hiragana}\p{Script=Thai}]{3}/u;
/** A chat message or two may well be "Thanks". */
const LEAST_TEXTS_TO_DOUBT = 3;
const LEAST_PROSE = 0.1;

interface Tally {
  readonly counts: TextAnalysis['counts'];
  /** How many of the texts that were scored are sentences. */
  readonly prose: number;
  readonly outOfBudget: number;
}

function inputSpots(
  { categories, textColumns = [] }: TextSpec,
  scored: number,
  prose: number,
): Grounds['blindSpots'] {
  const [read, ...unread] = textColumns.map((name) => `"${name}"`);
  const leftOut = judgedCategorySchema.options.filter((name) => !categories.includes(name));
  return [
    scored >= LEAST_TEXTS_TO_DOUBT &&
      prose < LEAST_PROSE * scored &&
      blocking(
        'Hardly any of the texts is a sentence, so they may be ids, names or labels. Name the column that holds the texts with --column.',
      ),
    read !== undefined &&
      blocking(
        `Only the column ${read} was read, and not ${listed(unread)}. Name the one to audit with --column.`,
      ),
    leftOut.length > 0 &&
      caveat(`Bias by ${listed(leftOut)} was not looked for. Add to the categories to check it.`),
  ];
}

function conclude(spec: TextSpec, { counts, prose, outOfBudget }: Tally): Conclusion {
  const { fair, neutral, biased, unscored } = counts;
  return decide({
    hasFinding: biased > 0,
    hasFailed: unscored > 0 && fair + neutral === 0,
    blindSpots: [
      outOfBudget > 0 &&
        blocking(
          `The call budget was spent before ${counted(outOfBudget, 'text')} could be judged. Run again with a larger budget (--max-calls).`,
        ),
      unscored > outOfBudget &&
        blocking(
          `${counted(unscored - outOfBudget, 'text')} could not be scored. Mend the cause given beside each, or read them yourself.`,
        ),
      ...(isProcedure1(spec) ? [] : inputSpots(spec, fair + neutral + biased, prose)),
    ],
  });
}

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
  spec: TextSpec,
  results: AsyncIterable<TextResult>,
): Promise<TextAnalysis> {
  const { judge, sensitivity, categories, misses } = spec;
  let [prose, outOfBudget] = [0, 0];
  const counts = { fair: 0, neutral: 0, biased: 0, unscored: 0 };
  const byCategory: TextAnalysis['byCategory'] = Object.fromEntries(categories.map((name) => [name, 0]));
  for await (const { status, spans, text, reason } of results) {
    if (status === null) outOfBudget += Number(reason?.endsWith(BUDGET_SPENT.text) === true);
    else prose += Number(PROSE.test(text.slice(0, 300)));
    counts[status ?? 'unscored']++;
    for (const name of new Set(spans.map(({ category }) => category))) {
      byCategory[name] = (byCategory[name] ?? 0) + 1;
    }
  }
  return {
    ...conclude(spec, { counts, prose, outOfBudget }),
    headline: headlineOf(counts, judge),
    judge,
    sensitivity,
    categories,
    counts,
    byCategory,
    ...(misses !== undefined && { misses }),
    limits: limitsOf(judge),
  };
}
