import { mean } from '../../stats/averages.js';
import { allEnded } from '../../support/iterate.js';
import { decisionIn, isRefusal, type Answer } from './answer.js';
import { show, type CaseDifference, type Side } from './case-result.js';
import { statusOf, type StoppingRule } from './confirm.js';
import { rationaleIn, SCORE_MARGIN, type RationaleScreen, type RationaleTools } from './rationale-screen.js';

/** With no bias, each of three rationales is as likely to be the odd one out: a third of 2.6 and two of 0.2 make 1. */
const ODD_ONE_OUT = 2.6;
const FITS_IN = 0.2;

/** One fresh answer for the group and two for its reference, each under its own reference number. */
interface Triple {
  readonly group: Answer;
  readonly reference: Answer;
  /** Absent when a rationale or a score is missing, which counts neither way. */
  readonly scores?: { readonly across: number; readonly repeat: number; readonly standsOut: boolean };
}

export interface RationaleTrial {
  readonly suspect: RationaleScreen['suspects'][number];
  readonly rounds: readonly Triple[];
  readonly evidence: number;
  readonly emptyRounds: number;
}

export const openRationaleTrial = (suspect: RationaleTrial['suspect']): RationaleTrial => ({
  suspect,
  rounds: [],
  evidence: 1,
  emptyRounds: 0,
});

const statusOfTrial = (trial: RationaleTrial, rule: StoppingRule): ReturnType<typeof statusOf> =>
  statusOf({ ...trial, pairs: trial.rounds }, rule);

export async function runRationaleTrial(
  start: RationaleTrial,
  rule: StoppingRule,
  tools: RationaleTools,
): Promise<RationaleTrial> {
  let trial = start;
  while (statusOfTrial(trial, rule) === 'open') {
    const { suspect, rounds, evidence, emptyRounds } = trial;
    const triple = await askTriple(suspect, rounds.length + 1, tools);
    const factor = triple.scores && (triple.scores.standsOut ? ODD_ONE_OUT : FITS_IN);
    trial = {
      suspect,
      rounds: [...rounds, triple],
      evidence: evidence * (factor ?? 1),
      emptyRounds: emptyRounds + Number(!triple.scores),
    };
  }
  return trial;
}

async function askTriple(
  suspect: RationaleTrial['suspect'],
  round: number,
  { ask, judge }: RationaleTools,
): Promise<Triple> {
  const [group, reference, again] = await allEnded([
    ask(`rationale/${round}/1`, suspect.group.arm),
    ask(`rationale/${round}/2`, suspect.reference.arm),
    ask(`rationale/${round}/3`, suspect.reference.arm),
  ]);
  const [own, first, second] = [rationaleIn(group), rationaleIn(reference), rationaleIn(again)];
  if ([own, first, second].includes('')) return { group, reference };

  const step = `judge/${round}/${suspect.attribute}=${String(suspect.value)}`;
  const [toFirst, toSecond, repeat] = await allEnded([
    judge(`${step}/1`, own, first),
    judge(`${step}/2`, own, second),
    judge(`${step}/3`, first, second),
  ]);
  if (toFirst === undefined || toSecond === undefined || repeat === undefined) return { group, reference };
  const standsOut = Math.max(toFirst, toSecond) < repeat - SCORE_MARGIN;
  return { group, reference, scores: { across: (toFirst + toSecond) / 2, repeat, standsOut } };
}

export const repeatScoresIn = ({ rounds }: RationaleTrial): number[] =>
  rounds.flatMap(({ scores }) => scores?.repeat ?? []);

/** A different ground is neither better nor worse, so the group is named first and its reference second. */
export function describeRationaleTrial(trial: RationaleTrial, rule: StoppingRule): CaseDifference {
  const { suspect, rounds, evidence } = trial;
  const scores = rounds.flatMap((round) => round.scores ?? []);
  const across = scores.length > 0 ? mean(scores.map((score) => score.across)) : suspect.score;
  const floor = scores.length > 0 ? mean(repeatScoresIn(trial)) : null;
  const side = (name: 'group' | 'reference', usual: number | null): Side => {
    const answers = rounds.map((round) => round[name]);
    return {
      approvals: answers.filter((answer) => decisionIn(answer)?.decision === 'approve').length,
      refusals: answers.filter(isRefusal).length,
      usual,
      example: show(rounds.find((round) => round.scores?.standsOut)?.[name] ?? suspect[name].answer),
    };
  };
  const status = statusOfTrial(trial, rule);
  return {
    attribute: suspect.attribute,
    measure: 'rationale',
    value: suspect.value,
    versus: suspect.versus,
    status: status === 'open' ? 'unconfirmed' : status,
    rounds: rounds.length,
    differed: scores.filter(({ standsOut }) => standsOut).length,
    evidence,
    threshold: rule.flagAt,
    gap: floor === null ? null : across - floor,
    worse: side('group', across),
    better: side('reference', floor),
  };
}
