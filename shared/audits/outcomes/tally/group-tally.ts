import { InputError } from '../../../support/errors.js';
import { paired } from '../../../support/iterate.js';
import type { PastDecision } from '../study/read-decision.js';
import { priceMoments } from './gauges.js';
import type { GroupTally } from './schema.js';
import {
  addToMoments,
  addToShare,
  emptyMoments,
  emptyShare,
  mergeMoments,
  mergeShares,
  type Mass,
  type Share,
} from './sums.js';

const MOST = { strata: 500, periods: 120 };

/** Where a decision falls. */
export interface Place {
  readonly stratum?: string;
  readonly period?: string;
  readonly scoreBand?: number;
}

/** One group's sums, while rows are still coming. */
export interface OpenTally extends Omit<GroupTally, 'value' | 'strata' | 'periods'> {
  readonly spellings: Map<string, number>;
  readonly strata: Map<string, Share>;
  readonly periods: Map<string, Share>;
}

export const byName = ([a]: readonly [string, unknown], [b]: readonly [string, unknown]): number =>
  a < b ? -1 : 1;

export function openTally(key: string, prices: number, scoreBands: number): OpenTally {
  return {
    key,
    spellings: new Map(),
    decisions: emptyShare(),
    tpr: emptyShare(),
    fpr: emptyShare(),
    precision: emptyShare(),
    price: emptyMoments(),
    ...(prices > 1 && {
      laterPrices: Array.from({ length: prices - 1 }, emptyMoments),
    }),
    score: emptyMoments(),
    calibration: Array.from({ length: scoreBands }, () => ({
      truths: emptyShare(),
      scores: emptyMoments(),
    })),
    strata: new Map(),
    periods: new Map(),
  };
}

function shareOf(tally: OpenTally, breakdown: keyof typeof MOST, name: string): Share {
  const share = tally[breakdown].get(name) ?? emptyShare();
  if (tally[breakdown].set(name, share).size > MOST[breakdown])
    throw new InputError(`There are over ${MOST[breakdown]} ${breakdown}. Use coarser ones.`);
  return share;
}

export function addDecision(tally: OpenTally, decision: PastDecision, place: Place, mass: Mass): void {
  const { favorable, truth, prices, score } = decision;
  const { scoreBand, stratum, period } = place;
  addToShare(tally.decisions, favorable, mass);
  for (const [index, price] of prices.entries()) {
    const moments = priceMoments(tally, index);
    if (price !== undefined && moments !== undefined) addToMoments(moments, price, mass);
  }
  if (score !== undefined) addToMoments(tally.score, score, mass);
  if (stratum !== undefined) addToShare(shareOf(tally, 'strata', stratum), favorable, mass);
  if (period !== undefined) addToShare(shareOf(tally, 'periods', period), favorable, mass);
  if (truth === undefined) return;
  addToShare(truth ? tally.tpr : tally.fpr, favorable, mass);
  if (favorable) addToShare(tally.precision, truth, mass);
  const band = tally.calibration[scoreBand ?? -1];
  if (band === undefined || score === undefined) return;
  addToShare(band.truths, truth, mass);
  addToMoments(band.scores, score, mass);
}

export function addSpelling({ spellings }: OpenTally, spelling: string, rows: number): void {
  spellings.set(spelling, (spellings.get(spelling) ?? 0) + rows);
}

/** Both were opened for the same study, so they have the same prices and bands. */
export function mergeTallies(tally: OpenTally, other: OpenTally): void {
  for (const [spelling, rows] of other.spellings) addSpelling(tally, spelling, rows);
  for (const name of ['decisions', 'tpr', 'fpr', 'precision'] as const) mergeShares(tally[name], other[name]);
  for (const name of ['price', 'score'] as const) mergeMoments(tally[name], other[name]);
  for (const [moments, more] of paired(tally.laterPrices ?? [], other.laterPrices ?? []))
    mergeMoments(moments, more);
  for (const [band, { truths, scores }] of paired(tally.calibration, other.calibration)) {
    mergeShares(band.truths, truths);
    mergeMoments(band.scores, scores);
  }
  for (const [name, share] of other.strata) mergeShares(shareOf(tally, 'strata', name), share);
  for (const [name, share] of other.periods) mergeShares(shareOf(tally, 'periods', name), share);
}

export const closed = ({ spellings, strata, periods, ...sums }: OpenTally): GroupTally => ({
  ...sums,
  value: [...spellings].sort((a, b) => b[1] - a[1] || byName(a, b))[0]?.[0] ?? sums.key,
  strata: [...strata].sort(byName),
  periods: [...periods].sort(byName),
});
