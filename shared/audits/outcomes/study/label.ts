import { InputError } from '../../../support/errors.js';
import { listed, nameKey, quoted } from '../../../tables/columns.js';
import type { Variable } from '../../../tables/variable.js';
import type { OutcomesOptions } from '../options.js';
import { valueKey, type Source } from './source.js';

/** A row that is left out. A fault is a flaw in the file, and is reported with its line. */
export interface Exclusion {
  readonly cause: string;
  readonly fault?: string;
}

/** A column of yes and no: the decision, or the truth. */
export interface Label {
  readonly variable: Variable;
  /** The values that the user called favorable, which must occur. */
  readonly named: readonly string[];
  read(key: string): boolean | Exclusion;
}

const OUTCOME_COLUMNS = ['action_taken', 'decision', 'outcome', 'approved', 'hired', 'admitted', 'selected'];
const GOOD_WORDS = /^(approved?|accept(ed)?|admit(ted)?|hired?|selected|granted|originated|repaid)$/;
const BAD_WORDS = /^(den(y|ied)|reject(ed)?|declined?|refer(red)?|counteroffer|default(ed)?)$/;
const YES = new Set(['1', 'true', 'yes', 'y']);
const NO = new Set(['0', 'false', 'no', 'n']);

const HMDA_ACTIONS = new Map<string, boolean | Exclusion>([
  ...['1', '2', '8'].map((code) => [code, true] as const),
  ...['3', '7'].map((code) => [code, false] as const),
  ['4', { cause: 'withdrawn by the applicant' }],
  ['5', { cause: 'closed as incomplete' }],
  ['6', { cause: 'a purchased loan' }],
]);

const isHmdaAction = (source: Source, variable: Variable): boolean =>
  nameKey(variable.name) === 'actiontaken' &&
  source.sampleOf(variable).some((value) => HMDA_ACTIONS.has(valueKey(value)));

const unexpected = ({ name }: Variable, key: string): Exclusion => ({
  cause: `an unknown value of ${name}`,
  fault: `${name} ${quoted(key)} is neither favorable nor unfavorable`,
});

function namedLabel(
  source: Source,
  variable: Variable,
  favorable: readonly string[],
  unfavorable?: readonly string[],
): Label {
  const [good, bad] = [new Set(favorable.map(valueKey)), unfavorable && new Set(unfavorable.map(valueKey))];
  const both = [...good].filter((key) => bad?.has(key));
  if (both.length > 0) throw new InputError(`${listed(both)} cannot be both favorable and unfavorable.`);
  const actions = isHmdaAction(source, variable) ? HMDA_ACTIONS : undefined;
  return {
    variable,
    named: favorable,
    read(key) {
      if (good.has(key)) return true;
      if (bad?.has(key)) return false;
      const action = actions?.get(key);
      if (typeof action === 'object') return action;
      return bad === undefined ? false : { cause: 'neither favorable nor unfavorable' };
    },
  };
}

/** Without a list of favorable values, only words that cannot be mistaken are read. */
function obviousLabel(source: Source, variable: Variable, option: string): Label {
  if (isHmdaAction(source, variable)) {
    return { variable, named: [], read: (key) => HMDA_ACTIONS.get(key) ?? unexpected(variable, key) };
  }
  const yesIsGood = GOOD_WORDS.test(nameKey(variable.name));
  const meaning = (key: string): boolean | undefined => {
    if (GOOD_WORDS.test(key) || (yesIsGood && YES.has(key))) return true;
    return BAD_WORDS.test(key) || (yesIsGood && NO.has(key)) ? false : undefined;
  };
  const seen = [...new Set(source.sampleOf(variable).map(valueKey))];
  if (seen.some((key) => meaning(key) === undefined)) {
    throw new InputError(
      `Say which values of ${quoted(variable.name)} are favorable, with ${option}. It has ${listed(seen)}.`,
    );
  }
  return { variable, named: [], read: (key) => meaning(key) ?? unexpected(variable, key) };
}

export function outcomeLabel(source: Source, { outcome, favorable, unfavorable }: OutcomesOptions): Label {
  const variable = outcome === undefined ? source.firstOf(OUTCOME_COLUMNS) : source.variable(outcome);
  if (variable === undefined) {
    const { name, columns } = source.table;
    throw new InputError(
      `Say which column of ${name} holds the decision, with --outcome. It has ${listed(columns)}.`,
    );
  }
  if (favorable !== undefined)
    return namedLabel(source, variable, favorable.map(String), unfavorable?.map(String));
  if (unfavorable !== undefined) throw new InputError('--unfavorable needs --favorable.');
  return obviousLabel(source, variable, '--favorable');
}

export function truthLabel(source: Source, { truth, truthFavorable }: OutcomesOptions): Label | undefined {
  if (truth === undefined && truthFavorable !== undefined)
    throw new InputError('--truth-favorable needs --truth.');
  if (truth === undefined) return undefined;
  const variable = source.variable(truth);
  return truthFavorable === undefined
    ? obviousLabel(source, variable, '--truth-favorable')
    : namedLabel(source, variable, truthFavorable.map(String));
}
