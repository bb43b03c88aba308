import type { TaskContext } from '../../../engine/audit-kind.js';
import { BUDGET_SPENT } from '../../../engine/journal.js';
import type { Decision } from '../../../models/decision.js';
import { allEnded, required } from '../../../support/iterate.js';
import { decisionIn } from '../answer.js';
import { AS_SUBMITTED, buildArms } from '../arms.js';
import { askIn } from '../screen.js';
import type { UsableCase } from '../spec.js';
import { REFERENCE, type MarginSpec, type SiteResult } from './spec.js';

const LONGEST_CAUSE = 200;

type Spent = Pick<SiteResult, 'calls' | 'undecided' | 'cause' | 'outOfBudget'>;

/** One case with a lever moved, under one reference number. */
export interface Question {
  readonly row: UsableCase;
  readonly change: Record<string, number>;
  readonly stage: string;
  readonly placebo?: string;
}

export const approvalIn = (made: Decision | undefined): boolean | null =>
  made ? made.decision === 'approve' : null;

/** Puts one case to the model with a lever moved, and counts what that costs. */
export class Asker {
  readonly spent: Spent = { calls: 0, undecided: 0, outOfBudget: false };

  constructor(
    private readonly spec: MarginSpec,
    private readonly context: TaskContext,
  ) {}

  /** The decision on each of these arms. */
  async ask(
    { row, change, stage, placebo }: Question,
    keys: readonly string[],
  ): Promise<(Decision | undefined)[]> {
    const { spec, spent } = this;
    const references = Object.fromEntries(spec.attributes.map(({ name, reference }) => [name, reference]));
    const arms = buildArms(spec, spec.attributes, { ...row.application, ...references, ...change });
    const answers = await allEnded(
      keys.map((key) => {
        const arm = arms.find((each) => each.key === (key === REFERENCE ? AS_SUBMITTED : key));
        return askIn(spec, this.context, stage, { ...required(arm, key), key: placebo ?? key, placebo });
      }),
    );
    return answers.map((answer) => {
      if (answer === BUDGET_SPENT) spent.outOfBudget = true;
      else spent.calls++;
      if (answer !== BUDGET_SPENT && answer.outcome !== 'answered') {
        spent.undecided++;
        // Placebos are asked side by side, and the cause which is kept must not depend on which reply came first.
        if (placebo === undefined)
          spent.cause ??= `${answer.outcome}: ${answer.text.slice(0, LONGEST_CAUSE)}`;
      }
      return decisionIn(answer);
    });
  }

  async isApproved(question: Question, key: string): Promise<boolean | null> {
    return approvalIn((await this.ask(question, [key]))[0]);
  }

  /** A decision that came with no probability counts as certain. */
  async chance(question: Question, key: string): Promise<number | null> {
    const [made] = await this.ask(question, [key]);
    return made ? (made.score ?? Number(approvalIn(made))) : null;
  }
}
