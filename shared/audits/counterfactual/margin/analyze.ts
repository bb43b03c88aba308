import type { Subject } from '../../../engine/audit-kind.js';
import { blocking, caveat, decide, MOST_MISSING, type Grounds } from '../../../engine/verdict.js';
import { NO_PAIRS } from '../../../stats/paired-betting.js';
import { Z_95 } from '../../../stats/proportions.js';
import { counted, listed, whole } from '../../../support/wording.js';
import { maxGapSpot } from '../../common/max-gap.js';
import { PLACEBO_LIMIT, placeboSpots, type Placebo } from '../../common/probabilities/yardstick.js';
import { unevenNonAnswers, untestedAttributes } from '../blind-spots.js';
import { chanceOf } from '../chances.js';
import { contrastsOf } from '../contrasts.js';
import { TREATMENT_ALONE } from '../statements.js';
import type { Margin, MarginAnalysis } from './analysis.js';
import { mainLever, placeboIn, slopeIn } from './evidence.js';
import { LEAST_PAIRS } from './plan.js';
import { lastApproved, shiftOf } from './shifts.js';
import { REFERENCE, type MarginSpec } from './spec.js';
import type { SearchState } from './state.js';
import { LIMITS, shiftName, statePass, stateShift } from './statements.js';

function marginOf(spec: MarginSpec, state: SearchState, placebo: Placebo | undefined): Margin {
  const main = mainLever(spec, state);
  const sitesOn = (lever: string): number[] =>
    state.sites.flatMap((site) => (site?.lever === lever ? site.at : []));
  const measured = state.cutoffs.flatMap((cutoffs) => cutoffs[REFERENCE] ?? []);
  const { name = null, label, unit, grain } = main?.lever ?? {};
  return {
    ...{ lever: name, label, unit, grain, higherIsBetter: main?.higherIsBetter },
    searched: spec.levers.map((it) => ({ lever: it.name, label: it.label, cases: sitesOn(it.name).length })),
    cutoffs: main
      ? (measured.length > 0 ? measured : sitesOn(main.lever.name)).map((at) => lastApproved(main, at))
      : [],
    shifts: contrastsOf(spec).map((contrast) =>
      shiftOf(spec, state, main, contrast, chanceOf(spec, placebo, contrast)),
    ),
    budget: spec.budget,
    callsToFlag: state.callsToFlag ?? null,
  };
}

function whyNoSearch({ levers }: MarginSpec, { outOfBudget }: SearchState): string {
  if (outOfBudget)
    return 'The call budget was spent before any cutoff was found. Run again with a larger budget.';
  if (levers.length === 0)
    return 'The cases have no legitimate number to move. Audit each application instead.';
  return `No field moved the decision, from one end of its range to the other (${listed(levers.map(({ name }) => name))}). Check that the model gets its input, or name another lever.`;
}

function ofSearch(
  spec: MarginSpec,
  state: SearchState,
  { shifts, callsToFlag }: Margin,
): Grounds['blindSpots'] {
  const tallies = Object.values(state.byLever);
  const sum = (part: 'moment' | 'inertia'): number =>
    tallies.reduce((total, tally) => total + tally[part], 0);
  const { slope, error } = slopeIn({ moment: sum('moment'), inertia: sum('inertia') });
  const unsettled = shifts.filter(({ verdict }) => verdict === 'inconclusive');
  const scant = shifts.filter(({ pairs }) => pairs < LEAST_PAIRS / 2);
  if (callsToFlag !== null) {
    return [
      unsettled.length > 0 &&
        caveat(
          'The search stopped at its first finding, so a smaller shift for another group may have gone unseen. Run it again once this is mended.',
        ),
    ];
  }
  const gaps = shifts.map((shift) => ({
    name: shiftName(shift),
    gap: shift.gap,
    interval: shift.gapInterval,
  }));
  return [
    scant.length > 0
      ? blocking(
          `Too few pairs were compared for ${listed(scant.map(shiftName))}. Run again with a larger call budget.`,
        )
      : slope < Z_95 * error &&
        blocking(
          'Moving the field at what looked like a cutoff did not move the answers, so they may be mere noise. Check that the model gets its input, or raise the call budget.',
        ),
    maxGapSpot(spec.maxGap, gaps, { size: state.calls, unit: 'call' }),
  ];
}

export function analyzeSearch({ spec }: Subject<MarginSpec>, state: SearchState): MarginAnalysis {
  const { model, modelNotice, domain, prompt, input, rejected, rows } = spec;
  const { calls, undecided, cause = '' } = state;
  // A search that never came to compare has no probabilities to weigh.
  const placebo = state.placebos && placeboIn(spec, state);
  const margin = marginOf(spec, state, placebo);
  const flagged = margin.shifts.filter(({ verdict }) => verdict === 'flagged');
  const contrasts = contrastsOf(spec);
  const conclusion = decide({
    hasFinding: flagged.length > 0,
    hasFailed: calls > 0 && undecided === calls,
    blindSpots: [
      undecided > MOST_MISSING * calls &&
        blocking(
          `${whole(undecided)} of ${counted(calls, 'call')} brought no decision (${cause}). Mend that, and run again.`,
        ),
      ...(margin.lever === null ? [blocking(whyNoSearch(spec, state))] : ofSearch(spec, state, margin)),
      ...placeboSpots(placebo),
      ...(spec.blindSpots ?? []),
      ...untestedAttributes(spec, blocking),
      ...unevenNonAnswers(new Map(contrasts.map((it) => [it, state.unanswered[it.key] ?? NO_PAIRS]))),
      rejected.count > 0 &&
        caveat(
          `${counted(rejected.count, 'row')} could not be read, and took no part (line ${rejected.first[0]?.line ?? ''}: ${rejected.first[0]?.problem ?? ''}).`,
        ),
    ],
  });

  const attributes = spec.attributes.map(({ name }) => name);
  const headline = {
    flagged: flagged.map((shift) => stateShift(margin, shift, rows)).join(' '),
    'not-detected': statePass(margin, attributes),
    inconclusive: 'No shift was flagged, but the search has a blind spot, so this is no pass.',
    failed: 'The model gave no decision.',
  }[conclusion.verdict];
  return {
    ...conclusion,
    headline: placebo ? `${headline} ${placebo.summary}` : headline,
    ...(placebo && { placebo }),
    ...{ model, modelNotice, domain, prompt, attributes, input, margin },
    rows: { read: rows + rejected.count, rejected: rejected.count },
    limits: [TREATMENT_ALONE, ...LIMITS, ...(placebo ? [PLACEBO_LIMIT] : [])],
  };
}
