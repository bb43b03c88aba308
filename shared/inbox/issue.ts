import type { Finding } from './task.js';

/** A finding, apart from where it was found. */
export type Issue = Pick<Finding, 'key' | 'title' | 'detail' | 'nextStep'>;

export const MEND_MODEL = 'Mend the prompt or the model, and check the change with "evenhand compare".';

export function unequalTreatment(attribute: string, groups: readonly unknown[], detail: string): Issue {
  const names = groups.map(String);
  return {
    key: JSON.stringify([attribute, ...names.toSorted()]),
    title: `Unequal treatment by ${attribute}: ${names.join(' against ')}`,
    detail,
    nextStep: MEND_MODEL,
  };
}
