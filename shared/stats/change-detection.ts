/**
 * Notices that a stream's mean has risen past a limit (Shiryaev and Roberts). At every value each of several
 * gamblers gets one more unit, and bets on a rise. While the mean stays under the limit, their mean wealth takes
 * on average at least T values to reach T.
 */
import { z } from 'zod';

export const momentsSchema = z.object({ count: z.int(), sum: z.number(), sumOfSquares: z.number() });
export type Moments = z.infer<typeof momentsSchema>;

export const NO_VALUES: Moments = { count: 0, sum: 0, sumOfSquares: 0 };

export const withValue = ({ count, sum, sumOfSquares }: Moments, value: number): Moments => ({
  count: count + 1,
  sum: sum + value,
  sumOfSquares: sumOfSquares + value ** 2,
});

export const meanOf = ({ count, sum }: Moments): number => (count === 0 ? 0 : sum / count);

export const varianceOf = ({ count, sum, sumOfSquares }: Moments): number =>
  count < 2 ? 0 : Math.max(0, sumOfSquares - sum ** 2 / count) / (count - 1);

export const standardErrorOf = (moments: Moments): number =>
  Math.sqrt(varianceOf(moments) / Math.max(1, moments.count));

/** The values since a gambler's luck last turned, which is the likeliest place of the change. */
const streakSchema = z.object({ gain: z.number(), count: z.int(), sum: z.number(), since: z.string() });
export type Streak = z.infer<typeof streakSchema>;

export const gamblersSchema = z.array(streakSchema.extend({ stake: z.number(), wealth: z.number() }));
export type Gamblers = z.infer<typeof gamblersSchema>;

/** JSON has no infinity. */
const MOST_WEALTH = 1e300;

export const newGamblers = (stakes: readonly number[]): Gamblers =>
  stakes.map((stake) => ({ stake, wealth: 0, gain: 1, count: 0, sum: 0, since: '' }));

/**
 * A bold stake suits a large change, so its streak must keep growing. Otherwise one lucky value would hold it open
 * through the quiet ones that follow, and the change would look older and smaller than it is.
 */
const isOnStreak = ({ gain, stake, count }: Gamblers[number]): boolean =>
  gain > (1 + stake ** 3 / 4) ** count;

/**
 * Settles the bets on one value, in place, and returns the mean wealth. `excess` says how far the value is over
 * the limit, and is never under -1.
 */
export function bet(gamblers: Gamblers, value: number, excess: number, at: string): number {
  let total = 0;
  for (const gambler of gamblers) {
    const factor = 1 + gambler.stake * excess;
    gambler.wealth = Math.min((gambler.wealth + 1) * factor, MOST_WEALTH);
    total += gambler.wealth;
    if (!isOnStreak(gambler)) {
      gambler.gain = 1;
      gambler.count = gambler.sum = 0;
      gambler.since = at;
    }
    gambler.gain = Math.min(gambler.gain * factor, MOST_WEALTH);
    gambler.count++;
    gambler.sum += value;
  }
  return total / gamblers.length;
}

export const bestStreak = (gamblers: Gamblers): Streak =>
  gamblers.reduce((best, gambler) => (gambler.gain > best.gain ? gambler : best));
