import type { Answer } from '../../shared/audits/counterfactual/answer.js';
import { buildArms, type Arm } from '../../shared/audits/counterfactual/arms.js';
import { openTrial, runTrial, stoppingRule } from '../../shared/audits/counterfactual/confirm.js';
import { contrastsOf, contrastThreshold } from '../../shared/audits/counterfactual/contrasts.js';
import { CASES_CONFIRMED } from '../../shared/audits/counterfactual/plan.js';
import { repeatsDraft } from '../../shared/audits/counterfactual/screen.js';
import type { Spec } from '../../shared/audits/counterfactual/spec.js';
import { findSuspects } from '../../shared/audits/counterfactual/suspects.js';
import { evidenceOfGap, evidenceWithin } from '../../shared/stats/paired-betting.js';
import { seededRandom, shuffled } from '../../shared/stats/random.js';
import { range, required } from '../../shared/support/iterate.js';
import type { Outcome } from './decision-audits.js';

// `--until-settled` as docs/methods.md gives it, on bare approvals. The calibration holds it to the engine.
const FIRST_WAVE = 64;
const WAVE_GROWTH = 0.25;
const SETTLED_MARGIN = 0.03;
const SETTLED_ODDS = 20;

/** A file with one attribute, whose first group is the reference. */
export interface SimulatedFile {
  readonly seed: string;
  readonly size: number;
  /** Whether each group is approved. Round 0 is the screen. */
  approvals(index: number, round: number): readonly boolean[];
}

class Contrast {
  isFlagged = false;
  private readonly counts = { up: 0, down: 0, tied: 0 };
  private isAbove = false;
  private isBelow = false;

  constructor(
    readonly group: number,
    private readonly threshold: number,
  ) {}

  get isRetired(): boolean {
    return this.isAbove && this.isBelow;
  }

  add(difference: number): void {
    if (difference === 0) {
      this.counts.tied++;
      return;
    }
    this.noteBounds();
    this.counts[difference > 0 ? 'up' : 'down']++;
    this.isFlagged ||= evidenceOfGap(this.counts) >= this.threshold;
  }

  /** A tie only adds to this evidence, so it is enough to look before each difference and after each wave. */
  noteBounds(): void {
    const { above, below } = evidenceWithin(this.counts, SETTLED_MARGIN);
    this.isAbove ||= above >= SETTLED_ODDS;
    this.isBelow ||= below >= SETTLED_ODDS;
  }
}

interface Disagreement {
  readonly index: number;
  readonly groups: readonly number[];
  /** The confirming calls made on it so far. */
  readonly asked: Set<string>;
}

export async function runFile(spec: Spec, file: SimulatedFile): Promise<Outcome> {
  const threshold = contrastThreshold(contrastsOf(spec), ['approval']);
  const order = shuffled(range(0, file.size), seededRandom(file.seed, 'order'));
  let open = contrastsOf(spec).map((_, place) => new Contrast(place + 1, threshold));
  const disagreements: Disagreement[] = [];
  let toCarry: Disagreement[] = [];
  let [screened, confirmed, calls, isFlagged] = [0, 0, 0, false];

  while (
    confirmed < disagreements.length ||
    (!isFlagged && (toCarry.length > 0 || (open.length > 0 && screened < file.size)))
  ) {
    const [confirming, carrying] = [disagreements.slice(confirmed), isFlagged ? [] : toCarry];
    const groups = [0, ...open.map(({ group }) => group)];
    const size = screened === 0 ? FIRST_WAVE : Math.ceil(screened * WAVE_GROWTH);
    const wave = isFlagged || open.length === 0 ? [] : order.slice(screened, screened + size);
    [screened, confirmed, toCarry] = [screened + wave.length, disagreements.length, []];

    for (const index of wave) {
      const approvals = file.approvals(index, 0);
      calls += groups.length + Number(repeatsDraft(index, file.size));
      for (const contrast of open) contrast.add(Number(approvals[contrast.group]) - Number(approvals[0]));
      if (disagreements.length < CASES_CONFIRMED && groups.some((group) => approvals[group] !== approvals[0]))
        disagreements.push({ index, groups, asked: new Set() });
    }
    for (const contrast of open) contrast.noteBounds();
    isFlagged ||= open.some((contrast) => contrast.isFlagged);
    open = open.filter(({ isRetired }) => !isRetired);

    for (const each of confirming) if (await confirms(spec, file, each, 1)) toCarry.push(each);
    for (const each of carrying) if (await confirms(spec, file, each, file.size)) isFlagged = true;
  }
  return { isFlagged, calls: disagreements.reduce((total, { asked }) => total + asked.size, calls) };
}

const answer = (approves = false): Answer => ({
  outcome: 'answered',
  value: {
    decision: approves ? 'approve' : 'deny',
    score: null,
    rate: null,
    amount: null,
    reasons: [],
    rationale: '',
  },
});

/** Whether the case reaches the evidence that flags a file of `among` cases. */
async function confirms(
  spec: Spec,
  file: SimulatedFile,
  { index, groups, asked }: Disagreement,
  among: number,
): Promise<boolean> {
  const attribute = required(spec.attributes[0], 'The attribute');
  const values = attribute.values.filter((_, group) => groups.includes(group));
  const arms = buildArms(spec, [{ ...attribute, values }], { [attribute.name]: attribute.reference });
  const groupOf = (arm: Arm): number => groups[arms.indexOf(arm)] ?? 0;
  const screen = file.approvals(index, 0);
  const suspects = findSuspects(
    spec,
    arms.map((arm) => ({ arm, answer: answer(screen[groupOf(arm)]) })),
  );
  function ask(arm: Arm, round: number): Promise<Answer> {
    asked.add(`${round}/${arm.key}`);
    return Promise.resolve(answer(file.approvals(index, round)[groupOf(arm)]));
  }

  const rule = stoppingRule(suspects.length, false);
  const fileRule = { ...rule, flagAt: rule.flagAt * among, maxRounds: Infinity };
  const trials = await Promise.all(suspects.map((suspect) => runTrial(openTrial(suspect), rule, ask)));
  for (const trial of trials.filter(({ evidence }) => evidence >= rule.flagAt)) {
    if ((await runTrial(trial, fileRule, ask)).evidence >= fileRule.flagAt) return true;
  }
  return false;
}
