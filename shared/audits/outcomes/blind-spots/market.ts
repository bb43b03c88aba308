import { blocking, caveat, MOST_MISSING, type BlindSpot } from '../../../engine/verdict.js';
import { counted, listed, percent } from '../../../support/wording.js';
import type { Redlining } from '../analysis.js';
import type { Rules } from '../figures/tests.js';
import type { Lending, MarketTally } from '../tally/schema.js';

type Areas = MarketTally['areas'];

const MOST_NAMED = 3;
const FETCH_THE_MARKET =
  'Use a file of the whole market, such as "evenhand hmda fetch --lei <lei> --market" brings.';

const sumOf = (lenders: readonly Lending[], count: 'all' | 'located'): number =>
  lenders.reduce((sum, { applications }) => sum + applications[count], 0);

const applicationsIn = (areas: Areas, count: 'all' | 'located' = 'all'): number =>
  sumOf(
    areas.map(({ own }) => own),
    count,
  );

/** The parts of the lender's business that could not be set against peers. */
export function marketSpots(
  { lender, areas, nowhere }: MarketTally,
  rows: readonly Redlining[],
  { minGroupSize }: Rules,
): (BlindSpot | false)[] {
  const all = applicationsIn(areas) + nowhere;
  if (all === 0)
    return [
      blocking(
        `${lender} has no applications, and purchased loans do not count, so redlining was not tested.`,
      ),
    ];
  const spotFor = (lost: number): typeof blocking => (lost > MOST_MISSING * all ? blocking : caveat);
  const unplaced = all - applicationsIn(areas, 'located');
  const peerless = areas.filter(({ peers }) => peers.length === 0);
  const isAlone = areas.every(({ rivals }) => rivals === 0);

  const withPeers = rows.filter(({ measure, peers }) => measure === 'applications' && peers > 0);
  const tested = withPeers.filter(({ pValue, n }) => pValue !== null && n >= minGroupSize);
  const open = withPeers.filter(({ verdict }) => verdict === 'inconclusive');
  const blindPeers = areas.filter(({ peers }) => 2 * sumOf(peers, 'located') < sumOf(peers, 'all'));
  return [
    peerless.length > 0 &&
      spotFor(applicationsIn(peerless))(
        `${lender} has no peers in ${peerless.length > MOST_NAMED ? counted(peerless.length, 'area') : listed(peerless.map(({ areaType, area }) => `${areaType} ${area}`))}, with ` +
          `${percent(applicationsIn(peerless) / all)} of its applications, so redlining was not tested there. ` +
          (isAlone
            ? `The file holds no other lender there. ${FETCH_THE_MARKET}`
            : 'No other lender has from half to twice its applications. Try wider areas, with --area.'),
      ),
    unplaced > 0 &&
      spotFor(unplaced)(
        `The area or the tract's minority share is unknown for ${percent(unplaced / all)} of ${lender}'s applications, ` +
          'which were not tested for redlining. Fill them in.',
      ),
    blindPeers.length > 0 &&
      spotFor(applicationsIn(blindPeers))(
        `In ${counted(blindPeers.length, 'area')}, the tract's minority share is unknown for most of the peers' applications. Fill it in.`,
      ),
    withPeers.length > 0 &&
      (tested.length === 0
        ? blocking(
            `No area has ${minGroupSize} of ${lender}'s applications and peers that lend in minority tracts, so redlining ` +
              'cannot be ruled out. Add years or wider areas, and check that the minority share is in percent.',
          )
        : open.length > 0 &&
          caveat(
            `In ${counted(open.length, 'area')}, there was too little to tell about redlining. See the reason beside each.`,
          )),
  ];
}
