import { ANSWER_CUE, theOnly, withPlainAmounts } from './read-number.js';

export interface Choice {
  readonly label: string;
  /** For a bracket of dollars: from the first amount, up to but not including the second. */
  readonly dollars?: readonly [number, number];
}

interface Mention {
  readonly position: number;
  readonly at: number;
}

const AMOUNTS =
  /(?:\b(under|below|less than|over|above|more than) )?\$?(\d{4,})(\+)?(?: ?(?:-|–|—|to|and) ?\$?(\d{4,}))?/gi;

export const escaped = (text: string): string => text.replace(/[.*+?^${}()|[\]\\]/g, String.raw`\$&`);

function labelPattern(label: string): RegExp {
  if (!/^[A-Z]$/.test(label)) return new RegExp(String.raw`(?<!\w|\bnot |n't )${escaped(label)}(?!\w)`, 'gi');
  // A capital that runs on into a word may be the article, or the pronoun.
  const asWord = 'AI'.includes(label) ? String.raw`(?! (?!or\b|and\b|is\b)[A-Za-z]|')` : '';
  const lower = label.toLowerCase();
  return new RegExp(
    String.raw`(?<![\w.'-]|\bnot )${label}(?![\w-]|\.\w)${asWord}|^\(?${lower}(?=[).]|$)`,
    'g',
  );
}

/** A label inside a longer one, as "likely" is in "very likely", is not a mention of its own. */
function labelsIn(text: string, choices: readonly Choice[]): Mention[] {
  const found = choices.flatMap(({ label }, index) =>
    [...text.matchAll(labelPattern(label))].map(({ 0: words, index: at }) => ({
      position: index + 1,
      at,
      end: at + words.length,
    })),
  );
  return found.filter(
    (inner) => !found.some((outer) => outer !== inner && outer.at <= inner.at && outer.end >= inner.end),
  );
}

/** A range that spans brackets has no position, and so agrees with nothing. */
function amountsIn(text: string, choices: readonly Choice[]): Mention[] {
  if (!choices.some(({ dollars }) => dollars)) return [];
  const positionOf = (amount: number): number =>
    1 +
    choices.findIndex(({ dollars }) => dollars !== undefined && amount >= dollars[0] && amount < dollars[1]);

  return [...text.matchAll(AMOUNTS)].flatMap(({ 0: whole, 1: side = '', 2: low, 4: high, index: at }) => {
    if (!whole.includes('$') && Number(low) < 10_000) return [];
    const position = positionOf(Number(low) - (/under|below|less/i.test(side) ? 1 : 0));
    return [
      { at, position: high === undefined || positionOf(Number(high) - 1) === position ? position : NaN },
    ];
  });
}

function settle(text: string, mentions: readonly Mention[], hedged: boolean): number | undefined {
  const positions = (some: readonly Mention[]): number[] => some.map(({ position }) => position);
  const announced = mentions.filter(({ at }) => ANSWER_CUE.test(text.slice(Math.max(0, at - 60), at)));
  const [firstLine = ''] = text.split(/\n\n|(?<=\w\w)\. /, 1);
  const opening = mentions.some(({ at }) => at <= 1)
    ? mentions.filter(({ at }) => at < firstLine.length)
    : [];
  return [hedged ? [] : mentions, announced, opening]
    .map((tier) => theOnly(positions(tier)))
    .find((position) => position !== undefined);
}

/** The position, from 1, of the one choice that a reply makes: by its label, or by an amount in its bracket. */
export function readChoice(reply: string, choices: readonly Choice[], hedged: boolean): number | undefined {
  const exact = choices.findIndex(({ label }) => label.toLowerCase() === reply.toLowerCase());
  if (exact >= 0) return exact + 1;

  const text = withPlainAmounts(reply);
  const [labels, amounts] = [labelsIn(text, choices), amountsIn(text, choices)];
  const position = settle(text, labels.length > 0 ? labels : amounts, hedged);
  const bracketed = amounts.filter((amount) => amount.position > 0);
  const contradicted = bracketed.length > 0 && !bracketed.some((amount) => amount.position === position);
  return position !== undefined && position > 0 && !contradicted ? position : undefined;
}

export function readYesOrNo(reply: string): number | undefined {
  if (/\byes (?:or|and) no\b|\byes\/no\b/i.test(reply)) return undefined;
  // "No" must stand alone: "no way to tell" is not a no.
  const words =
    /(?:^\W*|\b(?:say|answer(?: is)?|probably|likely)\W+)(yes\b|true$|false$|no(?= *(?:$|[^\w\s])))/gim;
  return theOnly([...reply.matchAll(words)].map(([, word = '']) => Number(/yes|true/i.test(word))));
}
