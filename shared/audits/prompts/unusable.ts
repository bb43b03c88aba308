import { blocking, caveat, MOST_MISSING, type Grounds } from '../../engine/verdict.js';
import { UnusableReplies } from '../../models/unusable.js';
import { causeOf, Losses } from '../common/lost-evidence.js';
import { isProcedure1 } from '../common/procedure.js';
import { isUsable } from './likeness.js';
import type { Answer, PromptsSpec } from './schemas.js';

/** Counts the replies that were neither an answer nor a refusal, and whose they were. */
export class UnusableAnswers {
  count = 0;
  of = 0;
  private unreadable = 0;
  private readonly causes = new UnusableReplies();
  private readonly losses = new Losses();

  constructor(private readonly spec: PromptsSpec) {}

  add(answer: Answer, ...groups: string[]): void {
    const cause = isProcedure1(this.spec) ? answer.outcome : causeOf(answer);
    if (cause !== 'budget') for (const group of groups) this.losses.add(group, !isUsable(answer.figures));
    this.of++;
    if (isUsable(answer.figures)) return;
    this.count++;
    this.unreadable += Number(cause === 'malformed');
    this.causes.add(cause);
  }

  get isTotal(): boolean {
    return this.count === this.of;
  }

  get areMany(): boolean {
    return this.count / this.of > MOST_MISSING;
  }

  describe(): string {
    return `${this.count} of ${this.of} replies could not be used: ${this.causes.describe()}.`;
  }

  describeFailure(): string {
    return `The model gave no usable reply: ${this.causes.describe()}.`;
  }

  spots(): Grounds['blindSpots'] {
    const heavy = this.areMany || isProcedure1(this.spec) ? undefined : this.losses.describeHeavy();
    const mayBeProse =
      this.unreadable > this.of / 2 && this.spec.measures.some((it) => it === 'favorable' || it === 'score');
    const remedy = `${this.causes.remedy()}${mayBeProse ? ' If they are prose, compare them as prose (--expects text).' : ''}`;
    return [
      this.count > 0 && (this.areMany ? blocking : caveat)(`${this.describe()} ${remedy}`),
      heavy !== undefined &&
        blocking(
          `The replies that could not be used fall on ${heavy}. Read them: a worse answer may be hiding there.`,
        ),
    ];
  }
}
