import type { Grounds } from '../../../engine/verdict.js';
import type { MeasuredGap } from '../../common/max-gap.js';
import type { Disparity } from '../analysis.js';

/** What a look at segments, or at a market, adds to the report's conclusion. */
export interface FocalReview {
  readonly findings: readonly Disparity[];
  readonly blindSpots: Grounds['blindSpots'];
  /** Those that `--max-gap` must rule out. */
  readonly gaps: readonly MeasuredGap[];
  /** A sentence for the headline. */
  readonly summary: string;
}
