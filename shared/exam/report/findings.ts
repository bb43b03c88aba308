import type { Verdict } from '../../engine/verdict.js';
import type { Section } from '../../reports/blocks.js';
import { list, section } from '../../reports/compose.js';
import { shortened } from '../../reports/parts/text.js';
import { counted, listed } from '../../support/wording.js';
import { worstOf, type Exam } from '../exam.js';
import type { Analysis } from './analysis.js';

/** What one page holds under a title and a headline, in lines, and a low guess at the characters in each. */
const PAGE = { lines: 39, characters: 100, linesForHeading: 2, linesBetween: 0.3 };

const SUMMARIES: readonly (readonly [Verdict, (names: string) => string])[] = [
  ['flagged', (names) => `Disparities that need a person's review were found in ${names}.`],
  ['failed', (names) => `No result came of ${names}.`],
  ['inconclusive', (names) => `The data allowed no conclusion in ${names}.`],
  ['not-detected', (names) => `No disparity was flagged in ${names}, which is not proof that there is none.`],
];
/** With more, their names would crowd the page. */
const MOST_NAMED = 5;

function headlineOf(analyses: readonly Analysis[]): string {
  return SUMMARIES.flatMap(([verdict, sentence]) => {
    const names = analyses.filter(({ head }) => head.verdict === verdict).map(({ name }) => name);
    if (names.length === 0) return [];
    return sentence(
      analyses.length <= MOST_NAMED ? listed(names) : `${names.length} of the ${analyses.length} analyses`,
    );
  }).join(' ');
}

const linesOf = (text: string): number => Math.ceil(text.length / PAGE.characters) + PAGE.linesBetween;

/** How many of each list's sentences fit on the page. The lists take turns, so that a long one hides no other. */
function shares(lists: readonly (readonly string[])[], room: number): number[] {
  const shown = lists.map(() => 0);
  let left = room;
  for (let turn = 0; shown.includes(turn); turn++) {
    lists.forEach((sentences, index) => {
      const next = shown[index] === turn ? sentences[turn] : undefined;
      if (next === undefined || linesOf(next) > left) return;
      left -= linesOf(next);
      shown[index] = turn + 1;
    });
  }
  return shown;
}

/** What only this analysis found comes first, so that a finding that several share does not fill the page. */
function sentencesOf({ findings, headline }: Analysis, all: readonly Analysis[]): string[] {
  const isShared = (text: string): number =>
    Number(all.filter((it) => it.findings.includes(text)).length > 1);
  return findings.length > 0 ? findings.toSorted((a, b) => isShared(a) - isShared(b)) : [headline];
}

function labelOf({ name, findings: { length } }: Analysis, shown: number): string {
  if (length === 0) return name;
  return `${name}: ${counted(length, 'finding')}${shown > 0 && shown < length ? `, ${shown} shown` : ''}`;
}

/** One page, however much was found. Each analysis lists the rest. */
export function findingsPage({ file, createdAt }: Exam, analyses: readonly Analysis[]): Section {
  const text = headlineOf(analyses);
  const sentences = analyses.map((analysis) => sentencesOf(analysis, analyses));
  const shown = shares(sentences, PAGE.lines - linesOf(text) - analyses.length * PAGE.linesForHeading);
  return section(
    {
      id: 'findings',
      label: 'Findings',
      explanation: `From ${shortened(file, 80)}, on ${createdAt.slice(0, 10)}.`,
    },
    { type: 'headline', verdict: worstOf(analyses.map(({ head }) => head.verdict)), text },
    analyses.map((analysis, index) =>
      section(
        { label: labelOf(analysis, shown[index] ?? 0), status: analysis.head.verdict },
        list({}, sentences[index]?.slice(0, shown[index]) ?? []),
      ),
    ),
  );
}
