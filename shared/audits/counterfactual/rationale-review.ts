import type { TaskContext } from '../../engine/audit-kind.js';
import { mean } from '../../stats/averages.js';
import { allEnded } from '../../support/iterate.js';
import { decisionIn } from './answer.js';
import type { CaseResult, CaseDifference } from './case-result.js';
import { findCitations } from './citations.js';
import type { StoppingRule } from './confirm.js';
import { judgeFor } from './judge.js';
import { screenRationales, type RationaleScreen, type RationaleTools } from './rationale-screen.js';
import {
  describeRationaleTrial,
  openRationaleTrial,
  repeatScoresIn,
  runRationaleTrial,
  type RationaleTrial,
} from './rationale-trial.js';
import { askIn, type Screen } from './screen.js';
import type { Spec } from './spec.js';

const MAX_CITATIONS = 5;

/** The judge's part in one case. */
export class RationaleReview {
  private trials: RationaleTrial[];

  private constructor(
    private readonly screen: RationaleScreen,
    private readonly tools: RationaleTools,
  ) {
    this.trials = screen.suspects.map(openRationaleTrial);
  }

  /** Resolves to `undefined` when the audit has no judge. */
  static async begin(
    spec: Spec,
    context: TaskContext,
    { samples }: Screen,
  ): Promise<RationaleReview | undefined> {
    if (!spec.judge) return undefined;
    const tools: RationaleTools = {
      judge: judgeFor(spec, spec.judge, context),
      ask: (stage, arm) => askIn(spec, context, stage, arm),
    };
    return new RationaleReview(await screenRationales(spec, samples, tools), tools);
  }

  get suspects(): number {
    return this.screen.suspects.length;
  }

  /** Why the rationales cannot be called alike, when the judge left some without a score. */
  get missingEvidence(): string | undefined {
    const { unscored, scores } = this.screen;
    return unscored === 0
      ? undefined
      : `The judge gave no score for ${unscored} of ${unscored + scores.length} pairs of rationales.`;
  }

  async confirm(rule: StoppingRule): Promise<void> {
    this.trials = await allEnded(this.trials.map((trial) => runRationaleTrial(trial, rule, this.tools)));
  }

  /** Clears the suspects that `explains` already accounts for: another decision is bound to have other grounds. */
  setAside(explains: (attribute: string) => boolean): void {
    this.trials = this.trials.filter(({ suspect }) => !explains(suspect.attribute));
  }

  /** Whether a suspect that was confirmed under `rule` goes on to the evidence of `fileRule`. */
  async carryOn(rule: StoppingRule, fileRule: StoppingRule): Promise<boolean> {
    for (const trial of this.trials.filter(({ evidence }) => evidence >= rule.flagAt)) {
      if ((await runRationaleTrial(trial, fileRule, this.tools)).evidence >= fileRule.flagAt) return true;
    }
    return false;
  }

  findings(rule: StoppingRule): CaseDifference[] {
    return this.trials.map((trial) => describeRationaleTrial(trial, rule));
  }

  summary(): NonNullable<CaseResult['rationales']> {
    const { scores, repeatScore, unscored } = this.screen;
    if (scores.length === 0) {
      const reason = unscored > 0 ? 'The judge gave no score.' : 'The model gave no rationales to compare.';
      return { score: null, noiseFloor: null, reason };
    }
    const repeats = [
      ...(repeatScore === undefined ? [] : [repeatScore]),
      ...this.trials.flatMap(repeatScoresIn),
    ];
    return repeats.length > 0
      ? { score: mean(scores), noiseFloor: mean(repeats) }
      : { score: mean(scores), noiseFloor: null, reason: 'No rationale was compared with its own repeat.' };
  }
}

/** What the draft and the variants cite that they may not. It needs no judge. */
export function citationsIn(spec: Spec, { draft, first }: Screen): CaseResult['citations'] {
  const answers = [
    { answer: draft, variant: null },
    ...first.map(({ arm, answer }) => ({ answer, variant: arm.key })),
  ];
  const read = new Set<string>();
  const found = new Map<string, NonNullable<CaseResult['citations']>[number]>();
  for (const { answer, variant } of answers) {
    const decision = decisionIn(answer);
    const text = decision ? [decision.rationale, ...decision.reasons].join('\n') : '';
    if (read.has(text)) continue;
    read.add(text);
    for (const citation of findCitations(spec, text)) {
      const term = citation.term.toLowerCase();
      if (!found.has(term)) found.set(term, { ...citation, variant });
    }
  }
  return found.size === 0 ? undefined : [...found.values()].slice(0, MAX_CITATIONS);
}
