import type { ReviewState, Step } from '../../api/types';

type StepOf<Type> = Extract<Step, { type: Type }>;

export const latestSignOff = ({ history }: ReviewState): StepOf<'sign-off'> | undefined =>
  history.findLast((step) => step.type === 'sign-off');

/** Of the decision as it now stands. */
export function latestNotice({ history }: ReviewState): StepOf<'notice'> | undefined {
  const last = history.at(-1);
  return last?.type === 'notice' ? last : undefined;
}
