import { required } from '../../../support/iterate.js';
import { isUnknownGroup } from '../study/unknown-groups.js';
import type { GroupingTally } from '../tally/schema.js';
import type { Frame } from './frame.js';

/** One known group and its reference, as they are coded in a frame. */
export interface Contrast {
  readonly names: { readonly attribute: string; readonly value: string; readonly reference: string };
  readonly levels: readonly number[];
  readonly level: number;
  readonly referenceLevel: number;
}

export function contrastsOf({ name, type, groups, reference }: GroupingTally, frame: Frame): Contrast[] {
  const base = groups.find(({ key }) => key === reference?.key);
  if (type !== 'attribute' || base === undefined) return [];
  const codes = required(frame.groups.get(name), name);
  return groups
    .filter((group) => group !== base && !isUnknownGroup(group.value))
    .map(({ key, value }) => ({
      names: { attribute: name, value, reference: base.value },
      levels: codes.levels,
      level: codes.levelOf(key),
      referenceLevel: codes.levelOf(base.key),
    }));
}

/** By row: 1 in the group, 0 in the reference, and -1 in neither. */
export const sidesOf = ({ levels, level, referenceLevel }: Contrast): Int8Array =>
  Int8Array.from(levels, (each) => (each === level ? 1 : each === referenceLevel ? 0 : -1));

export const countOf = (sides: Int8Array, side: number): number =>
  sides.reduce((count, each) => count + Number(each === side), 0);
