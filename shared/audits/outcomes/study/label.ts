import { InputError } from '../../../support/errors.js';
import { listed, nameKey, quoted } from '../../../tables/columns.js';
import { isMissing } from '../../../tables/numbers.js';
import type { Cells } from '../../../tables/table.js';
import type { Variable } from '../../../tables/variable.js';
import type { OutcomesOptions } from '../options.js';
import { BAD_WORDS, GOOD_WORDS, meansNoDecision, NO, outcomeKey, YES } from './outcome-words.js';
import { remembering, valueKey, type Source } from './source.js';

/** A row that is left out. A fault is a flaw in the file, and is reported with its line. */
export interface Exclusion {
  readonly cause: string;
  readonly fault?: string;
  /** No decision was made, as in a withdrawal, so none is missing. */
  readonly isUndecided?: boolean;
  /** It is no part of what was asked about, so nothing else is read of it. */
  readonly isOutside?: boolean;
}

export interface Reading {
  /** The cell, as it is written. */
  readonly text: string;
  readonly meaning: boolean | Exclusion;
  /** Nobody said what the value means, and it is no plain word. */
  readonly isAssumed?: boolean;
}

/** A column of yes and no: the decision, or the truth. */
export interface Label {
  readonly variable: Variable;
  /** The values that the user named, of which one must occur. */
  readonly named: readonly string[];
  /** It is read by HMDA's codes, on the strength of its name. */
  readonly isHmdaAction: boolean;
  keyOf(text: string): string;
  read(cells: Cells): Reading;
}

type Choices = Partial<Pick<OutcomesOptions, 'favorable' | 'unfavorable' | 'leaveOut' | 'blank'>>;
type Rule = (key: string) => Omit<Reading, 'text'>;

export const OUTCOME_COLUMNS = [
  'action_taken',
  'decision',
  'outcome',
  'approved',
  'hired',
  'admitted',
  'selected',
];

export const NO_OUTCOME: Exclusion = { cause: 'no outcome' };
const LEFT_OUT: Exclusion = { cause: 'left out on request', isUndecided: true };

const HMDA_ACTIONS = new Map<string, boolean | Exclusion>([
  ...['1', '2', '8'].map((code) => [code, true] as const),
  ...['3', '7'].map((code) => [code, false] as const),
  ['4', { cause: 'withdrawn by the applicant', isUndecided: true }],
  ['5', { cause: 'closed as incomplete', isUndecided: true }],
  ['6', { cause: 'a purchased loan', isUndecided: true }],
]);

const isHmdaAction = (source: Source, variable: Variable): boolean =>
  nameKey(variable.name) === 'actiontaken' &&
  source.sampleOf(variable).some((value) => HMDA_ACTIONS.has(valueKey(value)));

/** The column of HMDA's actions, if the table has one. */
export function hmdaActionColumn(source: Source): Variable | undefined {
  const variable = source.firstOf(['action_taken']);
  return variable && isHmdaAction(source, variable) ? variable : undefined;
}

/** What a value means with no option given: an HMDA code, or a word that cannot be mistaken. */
export function plainMeanings(
  source: Source,
  variable: Variable,
): (key: string) => boolean | Exclusion | undefined {
  if (isHmdaAction(source, variable)) return (key) => HMDA_ACTIONS.get(key);
  const yesIsGood = GOOD_WORDS.test(nameKey(variable.name));
  return (key) => {
    if (GOOD_WORDS.test(key) || (yesIsGood && YES.has(key))) return true;
    return BAD_WORDS.test(key) || (yesIsGood && NO.has(key)) ? false : undefined;
  };
}

function plainRule(source: Source, variable: Variable): Rule {
  const meaningOf = plainMeanings(source, variable);
  const { name } = variable;
  // In a file of one's own, 2 is as likely to be a denial as HMDA's "approved, but not accepted".
  const mayBeRecoded = source.dialect === undefined || source.dialect === 'hmda-extract';
  return (key) => ({
    meaning: meaningOf(key) ?? {
      cause: `an unknown value of ${name}`,
      fault: `${name} ${quoted(key)} is neither favorable nor unfavorable`,
    },
    isAssumed: mayBeRecoded && key === '2',
  });
}

/** For a value that is in no list. With one list it belongs to the other side, and with both to neither. */
function ruleForOthers(source: Source, variable: Variable, { favorable, unfavorable }: Choices): Rule {
  const actions = isHmdaAction(source, variable) ? HMDA_ACTIONS : undefined;
  return (key) => {
    const action = actions?.get(key);
    if (typeof action === 'object') return { meaning: action };
    if (favorable === undefined) return { meaning: true, isAssumed: !GOOD_WORDS.test(key) };
    if (unfavorable === undefined) return { meaning: false, isAssumed: !BAD_WORDS.test(key) };
    return { meaning: { cause: 'neither favorable nor unfavorable', isUndecided: meansNoDecision(key) } };
  };
}

function chosenMeanings(choices: Choices, keyOf: Label['keyOf']): Map<string, boolean | Exclusion> {
  const meanings = new Map<string, boolean | Exclusion>();
  const lists = [
    [choices.favorable, true],
    [choices.unfavorable, false],
    [choices.leaveOut, LEFT_OUT],
  ] as const;
  for (const [values = [], meaning] of lists) {
    for (const key of values.map((value) => keyOf(String(value)))) {
      if ((meanings.get(key) ?? meaning) !== meaning) {
        const sides = meaning === LEFT_OUT ? 'counted and left out' : 'favorable and unfavorable';
        throw new InputError(`${quoted(key)} cannot be both ${sides}.`);
      }
      meanings.set(key, meaning);
    }
  }
  return meanings;
}

export function labelOf(source: Source, variable: Variable, choices: Choices, option: string): Label {
  const keyOf = source.isProcedure1 ? valueKey : outcomeKey;
  const chosen = chosenMeanings(choices, keyOf);
  const named = (choices.favorable ?? choices.unfavorable ?? []).map(String);
  const rule = named.length > 0 ? ruleForOthers(source, variable, choices) : plainRule(source, variable);
  const readText = remembering((text): Reading => {
    const key = keyOf(text);
    const meaning = chosen.get(key);
    if (meaning !== undefined) return { text, meaning };
    if (!isMissing(text)) return { text, ...rule(key) };
    return { text, meaning: choices.blank === undefined ? NO_OUTCOME : choices.blank === 'favorable' };
  });

  const byHmdaCodes = named.length === 0 && isHmdaAction(source, variable);
  const seen = [...new Set(source.sampleOf(variable).map(valueKey))];
  if (!byHmdaCodes && seen.some((text) => isFault(readText(text)))) {
    throw new InputError(
      `Say which values of ${quoted(variable.name)} are favorable, with ${option}. It has ${listed(seen)}.`,
    );
  }
  return {
    ...{ variable, named, keyOf, isHmdaAction: byHmdaCodes },
    read: (cells) => readText(source.textOf(variable, cells)),
  };
}

export const isFault = ({ meaning }: Reading): boolean =>
  typeof meaning === 'object' && meaning.fault !== undefined;

export const outcomeColumn = (source: Source, outcome: string | undefined): Variable | undefined =>
  outcome === undefined ? source.firstOf(OUTCOME_COLUMNS) : source.variable(outcome);

export function truthLabel(source: Source, { truth, truthFavorable }: OutcomesOptions): Label | undefined {
  if (truth === undefined && truthFavorable !== undefined)
    throw new InputError('--truth-favorable needs --truth.');
  if (truth === undefined) return undefined;
  return labelOf(source, source.variable(truth), { favorable: truthFavorable }, '--truth-favorable');
}
