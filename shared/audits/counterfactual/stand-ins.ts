import type { Application } from '../../models/request.js';
import { required } from '../../support/iterate.js';
import type { Spec, TestedAttribute } from './spec.js';

/** How many names, or the like, each of the attribute's groups has. One when the group is stated outright. */
export const turnsOf = ({ standIns }: TestedAttribute): number =>
  Object.values(standIns ?? {})[0]?.length ?? 1;

/**
 * An arm names its groups, such as "Black woman's name". This puts in their place what the model is to see, such
 * as one name. Each `turn` takes the next, so that no single name can carry a finding.
 */
export function asSent(
  { attributes }: Pick<Spec, 'attributes'>,
  application: Application,
  turn: number,
): Application {
  let sent = application;
  for (const { name, standIns } of attributes) {
    const group = String(application[name]);
    if (!standIns || !Object.hasOwn(standIns, group)) continue;
    const options = required(standIns[group], group);
    const rest = Object.entries(sent).filter(([field]) => field !== name);
    sent = { ...Object.fromEntries(rest), ...options[turn % options.length] };
  }
  return sent;
}

/** A case's screen takes the turn of the case's own number, and each fresh round after it the next. */
export function turnIn(stage: string, index: number): number {
  return index + Number(/^(?:confirm|rationale)\/(\d+)/.exec(stage)?.[1] ?? 0);
}
