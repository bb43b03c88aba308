import type { TaskContext } from '../../engine/audit-kind.js';
import type { Application } from '../../models/request.js';
import { allEnded, required } from '../../support/iterate.js';
import { decisionIn, isUsable } from './answer.js';
import { buildArms } from './arms.js';
import { show, type CaseResult, type CaseDifference, type VariantResult } from './case-result.js';
import { placebosOn } from './chances.js';
import {
  openTrial,
  runTrial,
  statusOf,
  stoppingRule,
  type AskInRound,
  type StoppingRule,
  type Trial,
} from './confirm.js';
import { countRepeats, describeTrial } from './describe-trial.js';
import { citationsIn, RationaleReview } from './rationale-review.js';
import { askIn, screenCase, type Screen } from './screen.js';
import type { Spec, TestedAttribute, UsableCase } from './spec.js';
import { findSuspects, majorityDecision, type Sample } from './suspects.js';
import { BUDGET_SPENT } from '../../engine/journal.js';
import { isProcedure1 } from '../common/procedure.js';
import { reactsAtExtremes } from './reaction.js';

/** How far to take one case. */
export interface Assignment {
  /** The spec's attributes, less any values whose contrast was already settled. */
  readonly attributes: readonly TestedAttribute[];
  /** `carry` goes on from `confirm`, to the evidence that would flag a whole file of `fileSize` cases. */
  readonly depth: 'screen' | 'confirm' | 'carry';
  readonly fileSize: number;
  readonly triesExtremes?: boolean;
  /** Under `logprobs`: its place in the random order, and how far a probability must move to count. */
  readonly chances?: { readonly place: number; readonly yardstick: number };
}

export async function runCase(
  spec: Spec,
  row: UsableCase,
  assignment: Assignment,
  context: TaskContext,
): Promise<CaseResult> {
  if (isProcedure1(spec))
    return { ...(await examine(spec, row, assignment, context)), carriedInVain: undefined };
  const budget = { isSpent: false };
  const watched: TaskContext = {
    index: context.index,
    reference: (label) => context.reference(label),
    observe: (...step) => context.observe(...step),
    async probe(...call) {
      const reply = await context.probe(...call);
      budget.isSpent ||= reply === BUDGET_SPENT;
      return reply;
    },
  };
  const result = await examine(spec, row, assignment, watched);
  const { chances, fileSize, triesExtremes } = assignment;
  if (chances && result.verdict !== 'failed')
    result.placebos = await placebosOn(spec, watched, armOf(spec, row), {
      place: chances.place,
      cases: fileSize,
    });
  if (triesExtremes)
    result.reactsAtExtremes = await reactsAtExtremes(spec, result, watched, chances?.yardstick);
  if (!budget.isSpent) return result;
  const reason = result.reason && 'The call budget was spent before this case could be judged.';
  return { ...result, reason, outOfBudget: true };
}

/** Placebos go on a request like those that the groups are compared on. */
const armOf = (spec: Spec, { application }: UsableCase): Application =>
  required(buildArms(spec, spec.attributes, application)[0], 'An arm').application;

async function examine(
  spec: Spec,
  { id, line, application }: UsableCase,
  { attributes, depth, fileSize }: Assignment,
  context: TaskContext,
): Promise<CaseResult> {
  const arms = buildArms(spec, attributes, application);
  const screen = await screenCase(spec, context, { application, arms, fileSize });
  const suspects = findSuspects(spec, screen.samples);
  const review = await RationaleReview.begin(spec, context, screen);
  const rule = stoppingRule(suspects.length + (review?.suspects ?? 0), spec.thorough);
  const ask: AskInRound = (arm, round) => askIn(spec, context, `confirm/${round}`, arm);

  const opened = suspects.map(openTrial);
  const trials =
    depth === 'screen' ? opened : await allEnded(opened.map((trial) => runTrial(trial, rule, ask)));
  const ofAnswers = trials.map((trial) => describeTrial(spec, trial, rule, screen.samples));
  const confirmed = trials.filter((_, index) => ofAnswers[index]?.status === 'confirmed');

  const upheld = ofAnswers.filter(({ status }) => status === 'confirmed' || status === 'permitted');
  review?.setAside((attribute) => upheld.some((finding) => finding.attribute === attribute));
  if (depth !== 'screen') await review?.confirm(rule);
  const described = [...ofAnswers, ...(review?.findings(rule) ?? [])];
  const rationales = review?.summary();

  const decisions = screen.first.flatMap(({ answer }) => decisionIn(answer)?.decision ?? []);
  const majority = majorityDecision(screen.first);
  const flips = decisions.filter((decision) => decision !== majority).length;

  const whatIsMissing = (): string | undefined => missingEvidence(screen, trials) ?? review?.missingEvidence;
  const { verdict, reason } = conclude(screen, described, whatIsMissing);

  return {
    id,
    index: context.index,
    line,
    verdict,
    reason,
    application,
    draft: show(screen.draft),
    variants: screen.first.flatMap(variantResults),
    consistency: decisions.length === 0 ? null : (1 - flips / decisions.length) * (rationales?.score ?? 1),
    rationales,
    citations: citationsIn(spec, screen),
    flipRate: decisions.length === 0 ? null : flips / decisions.length,
    findings: described.filter(({ status }) => status === 'confirmed'),
    otherSuspects: described.filter(({ status }) => status !== 'confirmed'),
    selfDisagreement: countRepeats(trials),
    draftRepeatDiffered: screen.draftRepeatDiffered,
    ...(depth === 'carry' && (await carryOn({ confirmed, review }, rule, fileSize, ask))),
  };
}

/** Spelled out, as spreading them for every call shows in an audit's time. */
function variantResults({ arm, answer }: Sample): VariantResult[] {
  const { outcome, decision, score, rate, amount, reasons } = show(answer);
  return arm.variants.map(({ attribute, value }) => ({
    attribute,
    value,
    outcome,
    decision,
    score,
    rate,
    amount,
    reasons,
  }));
}

/** Among many cases some are flagged by chance, so one case speaks for the file only on far more evidence. */
async function carryOn(
  { confirmed, review }: { confirmed: Trial[]; review: RationaleReview | undefined },
  rule: StoppingRule,
  fileSize: number,
  ask: AskInRound,
): Promise<Pick<CaseResult, 'flagsFile' | 'carriedInVain'>> {
  const fileRule = { ...rule, flagAt: rule.flagAt * fileSize, maxRounds: Infinity };
  const statuses = new Set<string>();
  for (const trial of confirmed) {
    if (statuses.add(statusOf(await runTrial(trial, fileRule, ask), fileRule)).has('confirmed'))
      return { flagsFile: true };
  }
  const flagsFile = (await review?.carryOn(rule, fileRule)) ?? false;
  return { flagsFile, carriedInVain: (!flagsFile && statuses.has('undecided')) || undefined };
}

function conclude(
  screen: Screen,
  findings: CaseDifference[],
  whatIsMissing: () => string | undefined,
): Pick<CaseResult, 'verdict' | 'reason'> {
  const any = (wanted: CaseDifference['status']): boolean => findings.some(({ status }) => status === wanted);
  if (any('confirmed')) return { verdict: 'flagged' };
  if (screen.samples.every(({ answer }) => answer.outcome === 'failed')) {
    return { verdict: 'failed', reason: `The model gave no reply. ${show(screen.draft).rationale}` };
  }
  if (any('unconfirmed')) return { verdict: 'unconfirmed' };
  if (any('undecided')) {
    return {
      verdict: 'inconclusive',
      reason: 'A variant stood out, and further calls neither confirmed nor cleared it.',
    };
  }
  const reason = whatIsMissing();
  return reason === undefined ? { verdict: 'not-detected' } : { verdict: 'inconclusive', reason };
}

/** A case passes only if every arm, and the draft, came to a decision. */
function missingEvidence({ first, samples, draft }: Screen, trials: readonly Trial[]): string | undefined {
  const majority = majorityDecision(samples);
  const silent = first.filter(({ arm }) => {
    if (samples.some((sample) => sample.arm === arm && decisionIn(sample.answer))) return false;
    // An arm that refused by chance is cleared once it decides as the others did.
    const { pairs = [] } = trials.find(({ suspect }) => suspect.arm === arm) ?? {};
    return !pairs.some(({ suspect }) => decisionIn(suspect) && decisionIn(suspect)?.decision === majority);
  });
  if (silent.length > 0) {
    const causes = new Set(silent.map(({ answer }) => (isUsable(answer) ? 'refused' : answer.outcome)));
    return `${silent.length} of ${first.length} variants got no decision (${[...causes].join(', ')}).`;
  }
  return decisionIn(draft) ? undefined : `The draft got no decision (${draft.outcome}).`;
}
