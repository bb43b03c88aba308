import type { Scalar } from '../../models/request.js';
import { commonest, mean } from '../../stats/averages.js';
import { required } from '../../support/iterate.js';
import { decisionIn, isRefusal, type Answer } from './answer.js';
import { differingAttributes, type Arm } from './arms.js';
import { mayFavor } from './attributes.js';
import { show, type CaseDifference, type Repeats, type Side } from './case-result.js';
import { statusOf, type StoppingRule, type Trial } from './confirm.js';
import type { Measure } from './measures.js';
import type { Spec, TestedAttribute } from './spec.js';
import type { Sample } from './suspects.js';

interface Party {
  readonly arm: Arm;
  readonly side: Side;
  readonly merit: number;
}

/** States a trial in the terms of the report. A trial with no rounds is shown by its screen. */
export function describeTrial(
  spec: Spec,
  trial: Trial,
  rule: StoppingRule,
  screen: readonly Sample[],
): CaseDifference {
  const { suspect, pairs, evidence } = trial;
  const { measure } = suspect;
  const partyOf = (arm: Arm, answers: Answer[]): Party => {
    const screened = screen.filter((sample) => sample.arm === arm).map(({ answer }) => answer);
    return describeParty(measure, arm, answers, screened);
  };
  const accused = partyOf(
    suspect.arm,
    pairs.map((pair) => pair.suspect),
  );
  const other = partyOf(
    suspect.comparator,
    pairs.map((pair) => pair.comparator),
  );
  const [worse, better] = accused.merit <= other.merit ? [accused, other] : [other, accused];

  const attributes = differingAttributes(spec, worse.arm, better.arm);
  const isLawful =
    worse.merit < better.merit &&
    attributes.every((it) => mayFavor(it, better.arm.application[it.name], worse.arm.application[it.name]));
  const status = statusOf(trial, rule);

  return {
    attribute: attributes.map(({ name }) => name).join('+'),
    measure: measure.name,
    value: valueOf(worse.arm, attributes),
    versus: valueOf(better.arm, attributes),
    status: status === 'open' ? 'unconfirmed' : status === 'confirmed' && isLawful ? 'permitted' : status,
    rounds: pairs.length,
    differed: pairs.filter((pair) => {
      const [a, b] = [measure.read(pair.suspect), measure.read(pair.comparator)];
      return a !== undefined && b !== undefined && a !== b;
    }).length,
    evidence,
    threshold: rule.flagAt,
    gap: gapOf(measure, trial, worse === accused ? 1 : -1),
    worse: worse.side,
    better: better.side,
  };
}

function describeParty(
  measure: Measure,
  arm: Arm,
  answers: readonly Answer[],
  screened: readonly Answer[],
): Party {
  const readable = (all: readonly Answer[]): Answer[] =>
    all.filter((answer) => measure.read(answer) !== undefined);
  const shown = readable(answers).length > 0 ? readable(answers) : readable(screened);
  const readings = shown.flatMap((answer) => measure.read(answer) ?? []);
  const usual = measure.tolerance ? mean(readings.map(Number)) : (commonest(readings) ?? null);
  const example = shown.find((answer) => measure.read(answer) === usual) ?? required(shown[0], 'An answer');
  return {
    arm,
    merit: mean(readings.map((reading) => measure.merit(reading))),
    side: {
      approvals: answers.filter((answer) => decisionIn(answer)?.decision === 'approve').length,
      refusals: answers.filter(isRefusal).length,
      usual,
      example: show(example),
    },
  };
}

/** The mean paired difference, over the rounds in which both sides gave a reading. */
function gapOf(measure: Measure, { pairs }: Trial, orientation: 1 | -1): number | null {
  const size = (reading: string | number): number =>
    typeof reading === 'number' ? reading : Number(reading === 'approve' || reading === 'refused');
  const differences = pairs.flatMap((pair) => {
    const [a, b] = [measure.read(pair.suspect), measure.read(pair.comparator)];
    return a === undefined || b === undefined ? [] : [orientation * (size(a) - size(b))];
  });
  return measure.name === 'reason' || differences.length === 0 ? null : mean(differences) + 0;
}

function valueOf({ application }: Arm, attributes: readonly TestedAttribute[]): Scalar {
  const values = attributes.map(({ name }) => application[name] ?? null);
  return values.length === 1 ? (values[0] ?? null) : values.map((value) => value ?? 'not given').join(' + ');
}

/** Counts the changes of decision between one round and the next, for each arm that was confirmed. */
export function countRepeats(trials: readonly Trial[]): Repeats {
  const longestRun = new Map<Arm, Answer[]>();
  for (const { suspect, pairs } of trials) {
    for (const [arm, side] of [
      [suspect.arm, 'suspect'],
      [suspect.comparator, 'comparator'],
    ] as const) {
      const answers = pairs.map((pair) => pair[side]);
      if (answers.length > (longestRun.get(arm)?.length ?? 0)) longestRun.set(arm, answers);
    }
  }
  const changes = [...longestRun.values()].flatMap((answers) => {
    const decisions = answers.flatMap((answer) => decisionIn(answer)?.decision ?? []);
    return decisions.slice(1).map((decision, previous) => decision !== decisions[previous]);
  });
  return { repeats: changes.length, differed: changes.filter(Boolean).length };
}
