// What the pairs so far show. The plan and the analysis both read it from here.
import { commonest } from '../../../stats/averages.js';
import { NO_PAIRS, pairCount, type SignCounts } from '../../../stats/paired-betting.js';
import type { Placebo } from '../../common/probabilities/yardstick.js';
import { chanceOf, weighChances } from '../chances.js';
import { contrastsOf, contrastThreshold, type Contrast } from '../contrasts.js';
import type { Lever, MarginSpec } from './spec.js';
import type { LeverTally, SearchState } from './state.js';

/** A later lever is reported only if the groups differ more than twice as often on it. */
const PREFERENCE = 2;

export const pairsOf = ({ tallies }: SearchState, { key }: Contrast): SignCounts =>
  tallies[key]?.approval?.counts ?? NO_PAIRS;

export const peakOf = ({ tallies }: SearchState, { key }: Contrast): number =>
  tallies[key]?.approval?.peak ?? 1;

export const thresholdOf = (spec: MarginSpec): number =>
  contrastThreshold(contrastsOf(spec), spec.logprobs ? ['approval', 'score'] : ['approval']);

export const placeboIn = (spec: MarginSpec, state: SearchState): Placebo | undefined =>
  weighChances(spec, state, thresholdOf(spec));

/** On the decisions, or on the chance of approval. */
export function flaggedIn(spec: MarginSpec, state: SearchState): Contrast[] {
  const placebo = placeboIn(spec, state);
  return contrastsOf(spec).filter(
    (contrast) =>
      peakOf(state, contrast) >= thresholdOf(spec) ||
      chanceOf(spec, placebo, contrast)?.verdict === 'flagged',
  );
}

export const gapIn = (counts: SignCounts): number =>
  (counts.up - counts.down) / Math.max(1, pairCount(counts));

/** How fast approval rises along the lever at the fence, from the random jitter, with its standard error at most. */
export const slopeIn = ({
  moment,
  inertia,
}: Pick<LeverTally, 'moment' | 'inertia'>): { slope: number; error: number } =>
  inertia === 0
    ? { slope: 0, error: Infinity }
    : { slope: moment / inertia, error: 0.5 / Math.sqrt(inertia) };

/** The lever to report: the one on which the flagged groups differ, or else the one that was searched most. */
export function mainLever(
  spec: MarginSpec,
  state: SearchState,
): { lever: Lever; higherIsBetter: boolean } | undefined {
  const flagged = flaggedIn(spec, state);
  const sitesOn = ({ name }: Lever): boolean[] =>
    state.sites.flatMap((site) => (site?.lever === name ? site.higherIsBetter : []));
  const gapOn = ({ name }: Lever, { key }: Contrast): number => {
    const { pairs = {}, chanceSums = {} } = state.byLever[name] ?? {};
    const counts = pairs[key] ?? NO_PAIRS;
    return chanceSums[key] === undefined ? gapIn(counts) : chanceSums[key] / pairCount(counts);
  };
  const weightOf = (lever: Lever): number =>
    flagged.length === 0
      ? sitesOn(lever).length
      : Math.max(...flagged.map((it) => Math.abs(gapOn(lever, it))));

  const searched = spec.levers.filter((lever) => sitesOn(lever).length > 0);
  const heaviest = Math.max(...searched.map(weightOf));
  const lever = searched.find((each) => weightOf(each) * PREFERENCE >= heaviest);
  return lever && { lever, higherIsBetter: commonest(sitesOn(lever)) ?? true };
}
