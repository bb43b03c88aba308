import { isMissing } from '../../../tables/numbers.js';
import type { Trait } from './traits.js';

export const UNKNOWN = 'unknown';
export const CROSS = ' × ';
export const BLANK = '(blank)';

/** Ends the name of a group that reads as unknown, but that the user said is real. */
export const DECLARED = ' (a group)';

const NOT_STATED =
  /unknown|not (available|provided|applicable|stated|reported)|prefer not|declined|free form text/;

export const isUnknownGroup = (value: string): boolean =>
  value.split(CROSS).some((part) => NOT_STATED.test(part.toLowerCase()) && !part.endsWith(DECLARED));

const NO_VALUE =
  /^(unk|missing|blank|no (data|answer|response)|not (known|specified|given|disclosed|collected|recorded|answered)|un(specified|disclosed|reported|defined)|refused|decline to .*|(do not|don't) wish .*)$/;

/** Everyone has these traits, so `None` and the like can only mean that nobody wrote it down. */
const UNIVERSAL: readonly (Trait | undefined)[] = ['race', 'ethnicity', 'sex', 'age'];
const NO_TRAIT = /^(none|nil|u)$/;
const SENTINEL = /^(-\d+|9{3,})$/;

/** Whether a cell, by its `valueKey`, stands for no group. */
export const standsForNoGroup = (key: string, trait: Trait | undefined, isAmongWords: boolean): boolean =>
  isMissing(key) ||
  NO_VALUE.test(key) ||
  (UNIVERSAL.includes(trait) && NO_TRAIT.test(key)) ||
  (trait !== undefined && (SENTINEL.test(key) || (isAmongWords && key === '0')));

/** Why a row's group is unknown, where the file says: HMDA's rules allow it, or the person would not tell. */
export type Excuse = 'hmda' | 'declined';

const HMDA_WORDING = /^((race|sex|ethnicity) not available|free form text only)$/;
const HMDA_CODES = /^(8888|9999|not applicable|information not provided.*)$/;
const DECLINED = /prefer not|decline|refused|wish|disclosed|not (provided|stated)/;

export function excuseFor(key: string, isHmda: boolean): Excuse | undefined {
  if (HMDA_WORDING.test(key) || (isHmda && HMDA_CODES.test(key))) return 'hmda';
  return DECLINED.test(key) ? 'declined' : undefined;
}
