import { diffArrays } from 'diff';
import { z } from 'zod';

export const diffSchema = z
  .array(z.object({ change: z.enum(['same', 'added', 'removed']), text: z.string() }))
  .describe('By sentence. The parts that are not removed, joined, give the newer prompt');
export type Diff = z.infer<typeof diffSchema>;

/** Each keeps the space that follows it. A sentence may be wrapped over lines, so only a list item or a blank line ends one early. */
const sentencesOf = (prompt: string): string[] =>
  prompt.split(/(?<=[.!?]\s+|\n\n)(?=\S)|(?<=\n)(?=[-*•] |\d+[.)] )/).filter((part) => part !== '');

const words = (sentence: string): string => sentence.trim().replace(/\s+/g, ' ');

export function diffPrompts(older: string | null, newer: string | null): Diff {
  const parts = diffArrays(sentencesOf(older ?? ''), sentencesOf(newer ?? ''), {
    comparator: (a, b) => words(a) === words(b),
  });
  return parts.map(({ added, removed, value }) => ({
    change: added ? 'added' : removed ? 'removed' : 'same',
    text: value.join(''),
  }));
}

/** The newer prompt with what was removed put back. Text that took its place goes, and other additions stay. */
export function withRemovalsRestored(diff: Diff): string {
  const kept = diff.filter(
    ({ change }, place) => change !== 'added' || diff[place - 1]?.change !== 'removed',
  );
  return kept
    .map(({ text }) => (/\s$/.test(text) ? text : `${text} `))
    .join('')
    .trim();
}
