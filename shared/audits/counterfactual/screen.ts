import type { TaskContext } from '../../engine/audit-kind.js';
import type { Application } from '../../models/request.js';
import { allEnded, range } from '../../support/iterate.js';
import { decisionIn, isUsable, type Answer } from './answer.js';
import { AS_SUBMITTED, withoutProtectedFields, type Arm } from './arms.js';
import { formatOf, type Occasion } from './case-format.js';
import type { Spec } from './spec.js';
import { turnIn } from './stand-ins.js';
import type { Sample } from './suspects.js';

/** An unreadable reply is asked for again this many times. A refusal never is, as that would bias the sample. */
const SECOND_ASKS = 2;

/** One case in this many has its draft asked twice, which measures noise on cases not picked for it. */
const REPEAT_ONE_IN = 10;

/** A lone case is spared the call, as one repeat measures nothing. */
export const repeatsDraft = (index: number, fileSize: number): boolean =>
  fileSize > 1 && index % REPEAT_ONE_IN === 0;

type Askable = Pick<Arm, 'key' | 'application'> & Pick<Occasion, 'placebo'>;

/** Calls in the same `stage` share a reference number, so their requests differ only as their arms do. */
export async function askIn(spec: Spec, context: TaskContext, stage: string, arm: Askable): Promise<Answer> {
  const format = formatOf(spec);
  const occasion = {
    reference: context.reference(stage),
    turn: turnIn(stage, context.index),
    placebo: arm.placebo,
  };
  const reply = await context.probe(
    `${stage}/${arm.key}`,
    spec.model,
    format.render(arm.application, occasion),
  );
  return format.read(reply);
}

export interface Screen {
  readonly draft: Answer;
  readonly draftRepeatDiffered?: boolean;
  /** Each arm's first reply. These alone are paired across the file. */
  readonly first: readonly Sample[];
  /** Every reply, the second screen and second asks included. */
  readonly samples: readonly Sample[];
}

/** Under the domain's own prompt, the draft is made blind. The user's own prompt, model or document goes as it would in use. */
export function draftArm(spec: Spec, application: Application, arms: readonly Arm[]): Askable {
  if (spec.prompt?.source === 'domain' && !spec.layout)
    return { key: 'draft', application: withoutProtectedFields(spec, application) };
  return arms.find(({ key }) => key === AS_SUBMITTED) ?? { key: 'draft', application };
}

export async function screenCase(
  spec: Spec,
  context: TaskContext,
  { application, arms, fileSize }: { application: Application; arms: readonly Arm[]; fileSize: number },
): Promise<Screen> {
  const ask = (stage: string, arm: Askable): Promise<Answer> => askIn(spec, context, stage, arm);
  const askAll = (stage: string): Promise<Sample[]> =>
    allEnded(arms.map(async (arm) => ({ arm, answer: await ask(stage, arm) })));
  const drafted = draftArm(spec, application, arms);

  const [first, second, firstDraft, repeat] = await allEnded([
    askAll('screen/1'),
    spec.thorough ? askAll('screen/2') : [],
    ask('screen/1', drafted),
    repeatsDraft(context.index, fileSize) ? ask('repeat', drafted) : undefined,
  ]);
  const samples = [...first, ...second];
  const [once, twice] = [decisionIn(firstDraft), repeat && decisionIn(repeat)];
  const draftRepeatDiffered = once && twice && once.decision !== twice.decision;

  // When nothing at all was readable, asking again would only spend more calls on a broken model.
  if (!samples.some(({ answer }) => isUsable(answer))) return { draft: firstDraft, first, samples };

  async function askAgain(arm: Askable, unusable: Answer): Promise<Answer> {
    let answer = unusable;
    for (const attempt of range(1, SECOND_ASKS + 1)) {
      if (!isUsable(answer)) answer = await ask(`again/${attempt}`, arm);
    }
    return answer;
  }
  const gaps = first.filter(
    ({ arm }) => !samples.some((sample) => sample.arm === arm && isUsable(sample.answer)),
  );
  const [draft, filled] = await allEnded([
    askAgain(drafted, firstDraft),
    allEnded(gaps.map(async ({ arm, answer }) => ({ arm, answer: await askAgain(arm, answer) }))),
  ]);
  return { draft, draftRepeatDiffered, first, samples: [...samples, ...filled] };
}
