/** What is wrong and what to do about it, apart from where it was found. It holds no applicant's data. */
export interface Problem {
  /** The same each time that this problem is found in one subject. */
  readonly key: string;
  readonly title: string;
  /** The latest figures. */
  readonly detail: string;
  readonly nextStep: string;
}

/** Something that needs a person. Those with the same source, subject and key are one. */
export interface Finding extends Problem {
  /** The kind of audit that found it, or `monitor`. */
  readonly source: string;
  /** The model, file or monitor. */
  readonly subject: string;
  /** Its evidence. */
  readonly auditId: string;
  readonly example: boolean;
}

export const MEND_MODEL = 'Mend the prompt or the model, and check the change with "evenhand compare".';

export function unequalTreatment(attribute: string, groups: readonly unknown[], detail: string): Problem {
  const names = groups.map(String);
  return {
    key: JSON.stringify([attribute, ...names.toSorted()]),
    title: `Unequal treatment by ${attribute}: ${names.join(' against ')}`,
    detail,
    nextStep: MEND_MODEL,
  };
}
