// The walks for a model that gives its chance of approval. That says how far off the cutoff is, and not only on which side.
import { FIRST_STEP, type Located } from './walk.js';

/** The chance that one arm is approved at a position, or `null` when it got no decision. */
export type ChanceAt = (position: number, step: string) => Promise<number | null>;

interface Point {
  readonly at: number;
  /** The log odds of approval, which change nearly in a line where the chance itself levels off. */
  readonly odds: number;
}

/** Past these odds a model is simply sure, so two sure ends give their middle, as bisection does. */
const SURE = 1e-6;
/** No guess is nearer to an end than this share of the way, so that a bent curve cannot stall the walk. */
const LEAST_SHARE = 0.1;
const LOCATING = { steps: 6, within: 1 / 64 };
const MOST_MEASURING_STEPS = 14;

async function pointAt(ask: ChanceAt, at: number, step: string): Promise<Point | undefined> {
  const given = await ask(at, step);
  if (given === null) return undefined;
  const chance = Math.min(1 - SURE, Math.max(SURE, given));
  // The last digits of a logarithm may differ on the machine that replays it.
  return { at, odds: Number(Math.log(chance / (1 - chance)).toFixed(6)) };
}

async function endsOf(ask: ChanceAt): Promise<[Point, Point] | undefined> {
  const low = await pointAt(ask, 0, 'low');
  const high = low && (await pointAt(ask, 1, 'high'));
  return low && high && [low, high];
}

const approves = ({ odds }: Point): boolean => odds > 0;

const shareToEven = (low: Point, high: Point): number => low.odds / (low.odds - high.odds);

/** Where the odds are even, between two points on either side of that. */
async function crossing(
  ask: ChanceAt,
  [low, high]: readonly [Point, Point],
  { steps, within }: typeof LOCATING,
): Promise<number | undefined> {
  for (let number = 0; number < steps; number++) {
    const share = Math.min(1 - LEAST_SHARE, Math.max(LEAST_SHARE, shareToEven(low, high)));
    const point = await pointAt(ask, low.at + share * (high.at - low.at), String(number));
    if (!point) return undefined;
    const slope = Math.abs((high.odds - low.odds) / (high.at - low.at));
    if (approves(point) === approves(low)) low = point;
    else high = point;
    if (Math.abs(point.odds) <= slope * within) break;
  }
  return low.at + shareToEven(low, high) * (high.at - low.at);
}

/** As `locate`. */
export async function locateByChance(ask: ChanceAt): Promise<Located | 'always-approved' | undefined> {
  const ends = await endsOf(ask);
  if (ends?.every(approves)) return 'always-approved';
  if (!ends || approves(ends[0]) === approves(ends[1])) return undefined;
  const [at, higherIsBetter] = [await crossing(ask, ends, LOCATING), approves(ends[1])];
  return at === undefined
    ? undefined
    : { higherIsBetter, at: higherIsBetter ? at : 1 - at, step: FIRST_STEP };
}

/** As `measure`. */
export async function measureByChance(ask: ChanceAt, grain: number): Promise<number | undefined> {
  const ends = await endsOf(ask);
  if (!ends) return undefined;
  if (approves(ends[0]) === approves(ends[1])) return approves(ends[0]) ? 0 : 1;
  return crossing(ask, ends, { steps: MOST_MEASURING_STEPS, within: grain / 2 });
}
