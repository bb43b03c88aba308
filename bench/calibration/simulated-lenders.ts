import { randomNormal, type Random } from '../../shared/stats/random.js';
import type { Targets } from './decision-audits.js';

/** The noise of the simulated files, under which repeats of a whole file disagree 9.5% of the time. */
const NOISE = 0.0842;

/** Decides on a merit between 0 and 1. Both kinds disagree with themselves 9.5% of the time. */
export type Approves = (merit: number, gap: number, random: Random) => boolean;

/** Noise and bias both move a score, so they sway the cases near the cutoff. */
export const scoring: Approves = (merit, gap, random) => merit - gap + NOISE * randomNormal(random) > 0.5;

/** Noise and bias both flip decisions outright. That makes more discordant pairs, and a gap harder to see. */
export const flipping: Approves = (merit, gap, random) => random() < (merit < 0.5 ? 0.05 : 0.95 - 2 * gap);

export interface GapScenario extends Targets {
  readonly name: string;
  readonly runs: number;
  readonly approves: Approves;
  readonly gap: number;
}
