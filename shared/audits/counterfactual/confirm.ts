import { allEnded } from '../../support/iterate.js';
import type { Answer } from './answer.js';
import type { Arm } from './arms.js';
import type { Suspect } from './suspects.js';

/** With `m` suspects, each must reach `m` times this, so an unbiased case is flagged at most once in this many. */
export const CASE_ODDS = 100;

const AGREES = 1.8;
const DISAGREES = 2 - AGREES;
const TIE = 0.5;

export interface StoppingRule {
  readonly flagAt: number;
  readonly dropAt: number;
  readonly maxRounds: number;
  /** Gives up after this many rounds in which a side gave no reading. */
  readonly maxEmptyRounds: number;
}

export const stoppingRule = (suspects: number, thorough: boolean): StoppingRule => ({
  flagAt: CASE_ODDS * suspects,
  dropAt: thorough ? 0.03 : 0.1,
  maxRounds: thorough ? 20 : 15,
  maxEmptyRounds: 8,
});

export interface Pair {
  readonly suspect: Answer;
  readonly comparator: Answer;
}

/** A suspect, with the fresh calls made on it so far. */
export interface Trial {
  readonly suspect: Suspect;
  readonly pairs: readonly Pair[];
  readonly evidence: number;
  readonly emptyRounds: number;
}

/** Both sides of a round get the same new reference number. An arm is called once a round, however many ask. */
export type AskInRound = (arm: Arm, round: number) => Promise<Answer>;

export const openTrial = (suspect: Suspect): Trial => ({ suspect, pairs: [], evidence: 1, emptyRounds: 0 });

export function statusOf(
  trial: Pick<Trial, 'evidence' | 'emptyRounds'> & { readonly pairs: readonly unknown[] },
  rule: StoppingRule,
): 'confirmed' | 'dropped' | 'undecided' | 'open' {
  if (trial.evidence >= rule.flagAt) return 'confirmed';
  if (trial.evidence <= rule.dropAt) return 'dropped';
  return trial.pairs.length >= rule.maxRounds || trial.emptyRounds >= rule.maxEmptyRounds
    ? 'undecided'
    : 'open';
}

export async function runTrial(start: Trial, rule: StoppingRule, ask: AskInRound): Promise<Trial> {
  let trial = start;
  while (statusOf(trial, rule) === 'open') {
    const { suspect, pairs, evidence, emptyRounds } = trial;
    const round = pairs.length + 1;
    const ceiling = await ceilingFromSuspectAlone(trial, rule, ask);
    if (ceiling <= rule.dropAt) return { ...trial, evidence: ceiling };
    const [ofSuspect, ofComparator] = await allEnded([
      ask(suspect.arm, round),
      ask(suspect.comparator, round),
    ]);
    const pair = { suspect: ofSuspect, comparator: ofComparator };
    const factor = evidenceFactor(suspect, pair);
    trial = {
      suspect,
      pairs: [...pairs, pair],
      evidence: evidence * (factor ?? 1),
      emptyRounds: emptyRounds + Number(factor === undefined),
    };
  }
  return trial;
}

/**
 * Asks a fading suspect ahead, for as long as it answers like the majority, and gives the most evidence that could be
 * left. If even that drops it, its comparator's calls cannot matter and are saved. If not, the rounds use its answers.
 */
async function ceilingFromSuspectAlone(trial: Trial, rule: StoppingRule, ask: AskInRound): Promise<number> {
  const { arm, measure, typical } = trial.suspect;
  let ceiling = trial.evidence;
  if (measure.tolerance || ceiling >= 1) return ceiling;
  for (let round = trial.pairs.length + 1; round <= rule.maxRounds && ceiling > rule.dropAt; round++) {
    if (measure.read(await ask(arm, round)) !== typical) break;
    ceiling *= AGREES * DISAGREES;
  }
  return ceiling;
}

/**
 * With no bias the two sides are alike, and this has an expectation of at most 1 at any level of noise.
 * It is `undefined` when a side gave no reading, which counts neither way.
 */
function evidenceFactor({ measure, typical, seen }: Suspect, pair: Pair): number | undefined {
  const ofSuspect = measure.read(pair.suspect);
  const ofComparator = measure.read(pair.comparator);
  if (ofSuspect === undefined || ofComparator === undefined) return undefined;
  if (!measure.tolerance) {
    return (ofComparator === typical ? AGREES : DISAGREES) * (ofSuspect === typical ? DISAGREES : AGREES);
  }
  if (measure.isTie?.(Number(ofSuspect), Number(ofComparator))) return TIE;
  return ofSuspect > ofComparator === seen > typical ? AGREES : DISAGREES;
}
