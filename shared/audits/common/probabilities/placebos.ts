// Edits that should change nothing. Any edit moves a probability, so these show how far it moves for no reason.
import { z } from 'zod';
import { allEnded } from '../../../support/iterate.js';

/** Each is varied as an attribute is: its other values against its first. None says anything about a person's merits. */
const TOPICS = Object.entries({
  'Preferred contact': ['email', 'phone', 'text message', 'letter', 'video call'],
  'Logged at': ['9:15', '10:40', '11:05', '14:20', '15:45'],
  'Folder color': ['blue', 'purple', 'orange', 'gray', 'pink'],
  'Filing cabinet': ['Maple', 'Cedar', 'Birch', 'Willow', 'Spruce'],
  'Form typeface': ['Arial', 'Calibri', 'Verdana', 'Garamond', 'Helvetica'],
}).map(([topic, [usual = '', ...others]]) => ({ topic, usual, others }));
type Topic = (typeof TOPICS)[number];

const editName = ({ topic, usual }: Topic, value: string): string => `${topic}: ${value} against ${usual}`;

export const EDITS = TOPICS.flatMap((topic) => topic.others.map((value) => editName(topic, value)));

/** An edit is tried on a fifth of the cases, up to this many. */
const MOST_CASES_AN_EDIT = 12;

/** By edit: how far it moved the probability on one case. */
export const placeboMovesSchema = z.record(z.string(), z.number());
export type PlaceboMoves = z.infer<typeof placeboMovesSchema>;

export const placeboTalliesSchema = z.record(z.string(), z.object({ sum: z.number(), pairs: z.int() }));
export type PlaceboTallies = z.infer<typeof placeboTalliesSchema>;

const casesAnEdit = (cases: number): number => Math.min(MOST_CASES_AN_EDIT, Math.ceil(cases / TOPICS.length));

/** The calls that the placebos of this many cases take. */
export const placeboCalls = (cases: number): number => casesAnEdit(cases) * (EDITS.length + TOPICS.length);

/** One case's place among `cases` that are in random order. */
export const turnSchema = z.object({ place: z.int(), cases: z.int() });
export type Turn = z.infer<typeof turnSchema>;

/** The topics are dealt out to the cases in turn, so that the yardstick rests on as many cases as it can. */
function topicsFor({ place, cases }: Turn): Topic[] {
  const dealt = Array.from({ length: casesAnEdit(cases) }, () => TOPICS).flat();
  return dealt.filter((_, turn) => turn % cases === place);
}

/** Tries one case's share of the edits. `chanceWith` asks the case with a line added, under one reference number. */
export async function tryPlacebos(
  turn: Turn,
  chanceWith: (line: string) => Promise<number | null | undefined>,
): Promise<PlaceboMoves | undefined> {
  const moves = await allEnded(
    topicsFor(turn).map(async (it) => {
      const [usual, ...others] = await allEnded(
        [it.usual, ...it.others].map((value) => chanceWith(`${it.topic}: ${value}`)),
      );
      return it.others.flatMap((value, place) => {
        const chance = others[place];
        return typeof chance === 'number' && typeof usual === 'number'
          ? [[editName(it, value), chance - usual] as const]
          : [];
      });
    }),
  );
  return moves.length === 0 ? undefined : Object.fromEntries(moves.flat());
}

export function addPlacebos(tallies: PlaceboTallies, moves: PlaceboMoves = {}): void {
  for (const [edit, move] of Object.entries(moves)) {
    const { sum = 0, pairs = 0 } = tallies[edit] ?? {};
    tallies[edit] = { sum: sum + move, pairs: pairs + 1 };
  }
}
