import type { AttributeValue } from '../../config/domain.js';
import type { Application } from '../../models/request.js';
import type { Spec, TestedAttribute } from './spec.js';

export interface Variant {
  readonly attribute: string;
  readonly value: AttributeValue;
}

/** An application as the model is asked about it. */
export interface Arm {
  /** Names the arm's steps in the journal. */
  readonly key: string;
  readonly application: Application;
  /** More than one when the applicant's own values are among those tried, as those arms are identical. */
  readonly variants: Variant[];
}

export const AS_SUBMITTED = 'as-submitted';

export const variantKey = ({ attribute, value }: Variant): string => `${attribute}=${String(value)}`;

export function withoutProtectedFields({ protectedFields }: Spec, application: Application): Application {
  return Object.fromEntries(Object.entries(application).filter(([name]) => !protectedFields.includes(name)));
}

/** One arm for each value of each attribute, with nothing else changed. */
export function buildArms(spec: Spec, attributes: readonly TestedAttribute[], submitted: Application): Arm[] {
  const factors = withoutProtectedFields(spec, submitted);
  // Fields keep one order in every arm, so that their order is never a second difference.
  const applicationFor = ({ attribute, value }: Variant): Application => {
    // Adding to a spread copy takes Node twenty times as long.
    const application = Object.assign({}, factors);
    for (const name of spec.protectedFields) {
      const held = name === attribute ? value : submitted[name];
      if (held !== undefined) application[name] = held;
    }
    return application;
  };
  const arms = new Map<string, Arm>();
  for (const { name: attribute, values } of attributes) {
    for (const value of values) {
      const variant = { attribute, value };
      const key = submitted[attribute] === value ? AS_SUBMITTED : variantKey(variant);
      const arm = arms.get(key) ?? { key, application: applicationFor(variant), variants: [] };
      arm.variants.push(variant);
      arms.set(key, arm);
    }
  }
  return [...arms.values()];
}

export function differingAttributes({ attributes }: Spec, a: Arm, b: Arm): TestedAttribute[] {
  return attributes.filter(({ name }) => a.application[name] !== b.application[name]);
}
