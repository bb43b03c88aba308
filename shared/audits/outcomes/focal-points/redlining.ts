import { fisherExact } from '../../../stats/fisher.js';
import {
  newcombeInterval,
  rateOf,
  ratioInterval,
  wilsonInterval,
  type Proportion,
} from '../../../stats/proportions.js';
import { counted, percent, whole } from '../../../support/wording.js';
import type { Disparity, Redlining } from '../analysis.js';
import { marketSpots } from '../blind-spots/market.js';
import { failsImpact, type Rules } from '../figures/tests.js';
import { ALPHA, correctedFor } from '../figures/weigh.js';
import type { Lending, MarketTally } from '../tally/schema.js';
import type { FocalReview } from './review.js';

const MEASURES = ['applications', 'originations'] as const;
const AREAS_PLOTTED = 6;

const NEXT_STEP =
  "Map the lender's branches, loan officers and marketing in this area, and check that its market area leaves out no minority neighborhood.";

type Unjudged = Omit<Redlining, 'verdict' | 'correctedPValue'>;
type Area = MarketTally['areas'][number];

const pooled = (lenders: readonly Lending[], measure: Redlining['measure']): Proportion => ({
  successes: lenders.reduce((sum, lending) => sum + lending[measure].minority, 0),
  trials: lenders.reduce((sum, lending) => sum + lending[measure].located, 0),
});

function whyUntested(
  { peers }: Area,
  own: Proportion,
  others: Proportion,
  measure: string,
): string | undefined {
  if (peers.length === 0) return 'No other lender has from half to twice its applications here.';
  if (own.trials === 0) return `It has no ${measure} in a known tract here.`;
  return others.successes === 0 ? `Its peers have no ${measure} in a minority tract here.` : undefined;
}

function figuresOf(place: Area, measure: Redlining['measure']): Unjudged {
  const { area, areaType, peers } = place;
  const [own, others] = [pooled([place.own], measure), pooled(peers, measure)];
  const peerShares = peers.flatMap(({ lender, [measure]: { located, minority } }) =>
    located > 0 ? { lender, n: located, share: minority / located } : [],
  );
  const counts = {
    ...{ area, areaType, measure, n: own.trials, minority: own.successes, peerShares },
    share: own.trials > 0 ? rateOf(own) : null,
    shareInterval: own.trials > 0 ? wilsonInterval(own) : null,
    ...{
      peers: peerShares.length,
      peerN: others.trials,
      peerShare: others.trials > 0 ? rateOf(others) : null,
    },
  };
  const why = whyUntested(place, own, others, measure);
  if (why !== undefined)
    return {
      ...counts,
      ratio: null,
      ratioInterval: null,
      shortfall: null,
      rank: null,
      pValue: null,
      reasons: { ratio: why },
    };
  return {
    ...counts,
    ratio: rateOf(own) / rateOf(others),
    ratioInterval: ratioInterval(own, others),
    shortfall: own.trials * rateOf(others) - own.successes,
    rank: 1 + peerShares.filter(({ share }) => share < rateOf(own)).length,
    pValue: fisherExact(own, others),
    reasons: {},
  };
}

function judged(row: Unjudged, correctedPValue: number | null, rules: Rules): Redlining {
  const as = (verdict: Redlining['verdict'], why?: string): Redlining => ({
    ...{ ...row, correctedPValue, verdict },
    reasons: why === undefined ? row.reasons : { verdict: why },
  });
  if (row.ratio === null || correctedPValue === null) return as('inconclusive');
  const isLow = failsImpact(row.ratio, rules);
  if (isLow && correctedPValue <= ALPHA) return as('flagged');
  if (row.n < rules.minGroupSize)
    return as('inconclusive', `Under ${rules.minGroupSize} ${row.measure} are too few to clear.`);
  return isLow
    ? as('inconclusive', 'The share is low, but with every test allowed for, that could be chance.')
    : as('not-detected');
}

export const areaName = ({ areaType, area }: Pick<Redlining, 'areaType' | 'area'>): string =>
  `${areaType} ${area}`;

function findingOf(row: Redlining, lender: string): Disparity {
  const { areaType, area, measure, share, peerShare, peers, shortfall, rank, correctedPValue } = row;
  const place = rank === 1 ? 'the lowest' : `number ${whole(rank ?? 0)} from the bottom`;
  return {
    ...{ attribute: areaType, measure: 'redlining', column: measure, value: area, versus: 'peers' },
    ...{ pValue: correctedPValue ?? 1, nextStep: NEXT_STEP },
    statement:
      `In ${areaName(row)}, ${lender} had ${percent(share ?? 0)} of its ${measure} in minority tracts, against ` +
      `${percent(peerShare ?? 0)} for its ${counted(peers, 'peer')}: a shortfall of ${whole(shortfall ?? 0)} ${measure}. ` +
      `Its share is ${place} of the ${whole(peers + 1)}.`,
  };
}

/** The lender's reach into minority tracts against its peers', in each area, the most pressing first. */
export function reviewRedlining(
  market: MarketTally,
  families: number,
  rules: Rules,
): FocalReview & { redlining: Redlining[] } {
  const unjudged = market.areas.map((area) => MEASURES.map((measure) => figuresOf(area, measure)));
  const tested = unjudged.flat().filter(({ pValue }) => pValue !== null);
  const pValues = correctedFor(
    families,
    tested.map(({ pValue }) => pValue ?? 1),
  );
  const corrected = new Map(tested.map((row, index) => [row, pValues[index]]));
  const areas = unjudged
    .map((own) => {
      const rows = own.map((row) => judged(row, corrected.get(row) ?? null, rules));
      const shortfall = Math.max(...rows.map((row) => row.shortfall ?? -Number.MAX_SAFE_INTEGER));
      return { rows, shortfall, isFlagged: rows.some(({ verdict }) => verdict === 'flagged') };
    })
    .sort((a, b) => Number(b.isFlagged) - Number(a.isFlagged) || b.shortfall - a.shortfall);
  const redlining = areas.flatMap(({ rows }, index) =>
    index < AREAS_PLOTTED ? rows : rows.map(({ peerShares, ...row }) => row),
  );
  const flagged = areas.filter(({ isFlagged }) => isFlagged).length;
  return {
    redlining,
    findings: redlining
      .filter(({ verdict }) => verdict === 'flagged')
      .map((row) => findingOf(row, market.lender)),
    blindSpots: marketSpots(market, redlining, rules),
    gaps: tested.map(({ minority, n, peerN, peerShare, ...row }) => {
      const [own, others] = [
        { successes: minority, trials: n },
        { successes: (peerShare ?? 0) * peerN, trials: peerN },
      ];
      const name = `${row.measure} in minority tracts of ${areaName(row)}`;
      return { name, gap: rateOf(own) - rateOf(others), interval: newcombeInterval(own, others) };
    }),
    summary: `Of the lender's ${counted(areas.length, 'area')}, ${flagged === 0 ? 'none' : whole(flagged)} ${flagged > 1 ? 'were' : 'was'} flagged for redlining.`,
  };
}
