import type { Subject } from '../../engine/audit-kind.js';
import { blocking, decide } from '../../engine/verdict.js';
import { placeboSpots } from '../common/probabilities/yardstick.js';
import { isProcedure1 } from '../common/procedure.js';
import type { CounterfactualAnalysis, Rate } from './analysis.js';
import { BlindSpots } from './blind-spots.js';
import type { CaseResult } from './case-result.js';
import { CASE_ODDS } from './confirm.js';
import { contrastResults } from './contrast-results.js';
import { addCase, contrastsOf, differencesIn, type Tallies } from './contrasts.js';
import { Disagreements } from './decided.js';
import { ImpactCounts } from './impact-ratios.js';
import { placeOf, type State } from './plan.js';
import { ScoreWorth } from './score-points.js';
import type { Spec } from './spec.js';
import { stateHeadline, stateLimits } from './statements.js';

class Share {
  count = 0;
  of = 0;

  add(happened: boolean | undefined): void {
    if (happened !== undefined) this.of++;
    if (happened) this.count++;
  }

  toRate(reasonIfNone: string): Rate {
    const { count, of } = this;
    return of === 0 ? { rate: null, count, of, reason: reasonIfNone } : { rate: count / of, count, of };
  }
}

class Mean {
  count = 0;
  private sum = 0;

  add(value: number | null | undefined): void {
    if (typeof value !== 'number') return;
    this.count++;
    this.sum += value;
  }

  get value(): number | null {
    return this.count === 0 ? null : this.sum / this.count;
  }
}

export async function analyze(
  subject: Subject<Spec>,
  state: State,
  results: () => AsyncIterable<CaseResult>,
  isWhole: boolean,
): Promise<CounterfactualAnalysis> {
  const { spec, itemCount } = subject;
  // A biased case takes more calls and ends last, so the cases of a wave under way are no fair sample.
  const isFair = ({ index }: CaseResult): boolean =>
    isWhole || isProcedure1(spec) || placeOf(subject, index) < state.from;
  const blindSpots = new BlindSpots(spec, itemCount);
  const contrastList = contrastsOf(spec);
  const caseVerdicts = { flagged: 0, 'not-detected': 0, inconclusive: 0, failed: 0, unconfirmed: 0 };
  const drafts = { approve: 0, deny: 0, refer: 0, none: 0 };
  const [flips, noise] = [new Share(), new Share()];
  const tallies: Tallies = {};
  const leftOut = new Map<string, number>();
  const [scores, floors] = [new Mean(), new Mean()];
  const worth = new ScoreWorth(spec.protectedFields);
  const impacts = spec.impactRatios.map((grouping) => new ImpactCounts(grouping));
  const decided = spec.decided === undefined ? undefined : new Disagreements(spec.decided);
  let [cases, audited, citingCases] = [0, 0, 0];

  for await (const result of results()) {
    cases++;
    caseVerdicts[result.verdict]++;
    blindSpots.add(result);
    if (Object.keys(result.application).length === 0) continue;
    audited++;
    decided?.add(result);
    drafts[result.draft.decision ?? 'none']++;
    citingCases += Number(result.citations !== undefined);
    if (!isFair(result)) continue;
    flips.add(result.flipRate === null ? undefined : result.flipRate > 0);
    noise.add(result.draftRepeatDiffered);
    scores.add(result.rationales?.score);
    floors.add(result.rationales?.noiseFloor);
    for (const counts of [worth, ...impacts]) counts.add(result);
    addCase(tallies, contrastList, result);
    for (const contrast of contrastList) {
      const hasNoPair = differencesIn(result, contrast)?.length === 0;
      if (hasNoPair) leftOut.set(contrast.key, (leftOut.get(contrast.key) ?? 0) + 1);
    }
  }

  const { contrasts, placebo } = contrastResults(spec, state, tallies, leftOut, worth.slopes());
  const conclusion = decide({
    hasFinding: state.caseFlagsFile || contrasts.some(({ verdict }) => verdict === 'flagged'),
    hasFailed: caseVerdicts.failed === cases,
    blindSpots: isWhole
      ? [...blindSpots.list(contrasts, state.reaction), decided?.blindSpot, ...placeboSpots(placebo)]
      : [
          blocking(
            'Biased cases take more calls and end last, so those that have ended are no fair sample. Let the audit end.',
          ),
        ],
  });

  const { model, modelNotice, domain, prompt, untested, thorough, untilSettled, input, rejected } = spec;
  const figures = {
    ...conclusion,
    // Procedure 1 named none, and its CSV and JUnit reports would show them.
    ...(isProcedure1(spec) && { blindSpots: [] }),
    ...{ model, modelNotice, domain, prompt, untested, thorough, untilSettled, input },
    attributes: spec.attributes.map(({ name }) => name),
    rows: {
      read: itemCount,
      audited,
      rejected: rejected.count,
      notReached: itemCount - audited - rejected.count,
    },
    rejectedRows: rejected.first,
    caseVerdicts,
    flaggedByChance: (audited - caseVerdicts.unconfirmed) / CASE_ODDS,
    drafts,
    ...(decided && { decided: decided.summary }),
    flipRate: flips.toRate('No variant got a decision.'),
    selfDisagreement: noise.toRate(
      itemCount === 1 ? 'A lone case is not drafted twice.' : 'No draft got a decision twice.',
    ),
    rationales: spec.judge && {
      judge: spec.judge.model,
      cases: scores.count,
      score: scores.value,
      noiseFloor: floors.value,
    },
    citingCases,
    contrasts,
    ...(placebo && { placebo }),
    impactRatios: impacts.map((counts) => counts.table()),
  };
  return {
    ...figures,
    headline: stateHeadline(spec, figures, { isWhole, sawNoCaseNear: blindSpots.cutoff.sawNoCaseNear }),
    limits: stateLimits(spec, figures),
  };
}
