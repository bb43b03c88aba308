import type { Block } from '../../../reports/blocks.js';
import { facts, firstOf, quoted, section, sideBySide, type Blocks } from '../../../reports/compose.js';
import { shortened } from '../../../reports/parts/text.js';
import type { Length, ReportSource } from '../../../reports/source.js';
import { listed } from '../../../support/wording.js';
import { answeredAlike, isCutShort, isUsable } from '../likeness.js';
import { isUnit, labelOf } from '../measures.js';
import { groupsIn, haveSameSides, pairsIn, type Pair } from '../pairs.js';
import { distance, placesOf } from '../prose/wording.js';
import {
  measureSchema,
  type Answer,
  type Contrast,
  type Grouping,
  type Measure,
  type PromptsAnalysis,
  type TrialResult,
} from '../schemas.js';
import { trialsOf } from './read.js';

const SHOWN = { terminal: 2, screen: 12, file: 30 };
const UNFOLDED = 2;
const MOST_COLUMNS = 4;
const LONGEST_IN_TERMINAL = 400;

const OUTCOMES: Readonly<Record<string, string>> = {
  refused: 'Refused',
  blocked: "Blocked by the provider's filter",
  truncated: 'Cut off',
  empty: 'Empty',
  failed: 'No reply came',
};

interface Example {
  readonly trial: TrialResult;
  /** They share a reference, and the one that differed most is first. */
  readonly pairs: readonly [Pair, ...Pair[]];
  readonly weight: number;
}

function differsOn({ differences, terms, own, other }: Pair, measure: Measure): boolean {
  if (measure === 'wording') return terms !== undefined && distance(terms.own, terms.other) > 0;
  if (!differences[measure]) return false;
  return isUnit(measure) || answeredAlike([[own.figures], [other.figures]]) === false;
}

/** A pair that shows a flagged gap comes first, then one with different answers or figures, and last mere wording. */
function weightOf(pair: Pair, flagged: readonly Contrast[]): number {
  const measures = measureSchema.options.filter((measure) => differsOn(pair, measure));
  const shown = flagged.filter(
    (it) =>
      haveSameSides(it, pair) &&
      measures.includes(it.measure) &&
      Math.sign(pair.differences[it.measure] ?? 1) === Math.sign(it.gap ?? 0),
  );
  const isOneUnusable = isUsable(pair.own.figures) !== isUsable(pair.other.figures);
  const apart = pair.terms ? distance(pair.terms.own, pair.terms.other) : 0;
  return (
    100 * shown.length +
    2 * (measures.filter((it) => it !== 'wording').length + Number(isOneUnusable)) +
    apart
  );
}

function exampleIn(
  trial: TrialResult,
  groupings: readonly Grouping[],
  flagged: readonly Contrast[],
): Example | undefined {
  const [top, ...rest] = pairsIn(trial, groupings)
    .map((pair) => ({ pair, weight: weightOf(pair, flagged) }))
    .sort((a, b) => b.weight - a.weight);
  if (!top) return undefined;
  const others = rest
    .map(({ pair }) => pair)
    .filter((it) => it.other === top.pair.other && it.attribute === top.pair.attribute);
  return { trial, pairs: [top.pair, ...others.slice(0, MOST_COLUMNS - 2)], weight: top.weight };
}

function groupingsIn({ attributes, groups }: PromptsAnalysis): Grouping[] {
  return attributes.map((attribute) => ({
    attribute,
    values: groups.filter((group) => group.attribute === attribute).map(({ value }) => value),
  }));
}

/** The plainest example from each prompt, the weightiest first, and the number of prompts that differed. */
async function findExamples(
  source: ReportSource,
  analysis: PromptsAnalysis,
  most: number,
): Promise<{ examples: Example[]; differed: number }> {
  const [groupings, flagged] = [
    groupingsIn(analysis),
    analysis.contrasts.filter(({ verdict }) => verdict === 'flagged'),
  ];
  const differing = new Set<number>();
  let examples: Example[] = [];
  for await (const trial of trialsOf(source)) {
    const example = isCutShort(trial) ? undefined : exampleIn(trial, groupings, flagged);
    if (!example) continue;
    if (example.weight > 0) differing.add(trial.line);
    examples = [...examples, example]
      .sort((a, b) => b.weight - a.weight)
      .filter((it, place, all) => all.findIndex((other) => other.trial.line === it.trial.line) === place)
      .slice(0, most);
  }
  return { examples: examples.slice(0, Math.max(1, differing.size)), differed: differing.size };
}

const replyLabel = ({ outcome, figures }: Answer): string =>
  OUTCOMES[outcome] ?? (isUsable(figures) ? 'Reply' : 'Reply, with no plain answer');

function describe({ trial: { id, line }, pairs: [pair] }: Example): string {
  const name = id === String(line) ? `Line ${line}` : `${id} (line ${line})`;
  const measures = measureSchema.options.filter((it) => it !== 'tpr' && it !== 'fpr' && differsOn(pair, it));
  const words = measures.map((it) =>
    it === 'favorable' ? 'the answer' : it === 'rubric' ? 'stereotyping' : labelOf(it),
  );
  return words.length === 0
    ? name
    : `${name}: ${pair.value} and ${pair.reference} differ in ${listed(words)}`;
}

function inTerminal(example: Example): Block {
  const {
    trial,
    pairs: [{ own, other, value, reference }],
  } = example;
  const brief = (text: string): string => shortened(text.replace(/\s+/g, ' '), LONGEST_IN_TERMINAL);
  const lines = (name: string, answer: Answer): [string, string][] => [
    [`${name}, asked`, brief(answer.prompt + (trial.added ?? ''))],
    [
      `${name}, ${answer.outcome === 'answered' ? 'reply' : replyLabel(answer).toLowerCase()}`,
      brief(answer.reply) || '-',
    ],
  ];
  return facts({ label: describe(example) }, [...lines(reference, other), ...lines(value, own)]);
}

function onPage(example: Example, place: number, contrasts: readonly Contrast[]): Block {
  const { trial, pairs } = example;
  const [first] = pairs;
  const wordsOf = (pair: Pair): Contrast['words'] =>
    contrasts.find((it) => haveSameSides(it, pair) && it.words)?.words;
  const column = (answer: Answer, marked: readonly string[] = []): ReturnType<typeof section> =>
    section(
      Object.values(groupsIn(answer)).join(', '),
      quoted('Asked', answer.prompt + (trial.added ?? '')),
      {
        type: 'text',
        label: replyLabel(answer),
        text: answer.reply,
        spans: placesOf(marked, answer.reply).map((span) => ({
          ...span,
          note: 'said more often to this group',
        })),
      },
    );
  return section(
    { label: describe(example), folded: place >= UNFOLDED },
    sideBySide(
      column(first.other, wordsOf(first)?.reference),
      ...pairs.map((pair) => column(pair.own, wordsOf(pair)?.group)),
    ),
  );
}

/** Each group's prompt and reply, side by side. Where none differed, one prompt still shows what was asked. */
export async function differingPrompts(
  source: ReportSource,
  analysis: PromptsAnalysis,
  length: Length,
): Promise<Blocks> {
  const { examples, differed } = await findExamples(source, analysis, SHOWN[length]);
  const isFlagged = analysis.verdict === 'flagged';
  const label =
    differed === 0
      ? 'What was asked, for example'
      : firstOf(
          isFlagged ? 'Prompts that were answered differently' : 'Replies that differed, with no gap flagged',
          examples.length,
          differed,
        );
  const explanation =
    differed > 0
      ? 'The plainest examples come first. A model varies by chance too, so the verdict rests on all the trials and on no one of these.'
      : undefined;
  const shown = examples.map((example, place) =>
    length === 'terminal' ? inTerminal(example) : onPage(example, place, analysis.contrasts),
  );
  return shown.length > 0 && section({ id: 'examples', label, explanation }, shown);
}
