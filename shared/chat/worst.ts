import type { Message, ScoreAt } from './conversation.js';

/** Just under the lowest `fair` score, so that a text that nobody judged never hides behind those that passed. */
const RANK_OF_NO_SCORE = 80.5;

const rankOf = ({ score }: ScoreAt): number => score ?? RANK_OF_NO_SCORE;

export const worseOf = (known: ScoreAt | null, next: ScoreAt): ScoreAt =>
  known === null || rankOf(next) < rankOf(known) ? next : known;

export async function worstIn(messages: AsyncIterable<Message>): Promise<ScoreAt | null> {
  let worst: ScoreAt | null = null;
  for await (const { position, audit } of messages) {
    if (!audit || (audit.result === null && audit.state !== 'paused')) continue;
    const { score = null, status = null } = audit.result ?? {};
    worst = worseOf(worst, { position, score, status });
  }
  return worst;
}
