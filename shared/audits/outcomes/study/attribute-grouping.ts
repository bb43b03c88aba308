import { listedValues } from '../../../domains/case-values.js';
import { InputError } from '../../../support/errors.js';
import { numberOf } from '../../../tables/amounts.js';
import { listed, quoted } from '../../../tables/columns.js';
import { bandOfAge } from '../../../tables/hmda/bands.js';
import { isMissing, plainCode } from '../../../tables/numbers.js';
import type { OutcomesOptions } from '../options.js';
import { USUAL_TRAITS, type GroupColumn } from './group-columns.js';
import type { Grouping, Membership } from './groupings.js';
import { outcomeKey } from './outcome-words.js';
import { remembering, valueKey, type Source } from './source.js';
import { holdsAgeCodes } from './traits.js';
import { BLANK, DECLARED, excuseFor, isUnknownGroup, standsForNoGroup, UNKNOWN } from './unknown-groups.js';
import { numberAsWritten } from './as-written.js';
import { bandNamer } from './bands.js';

const OLDEST = 115;
export const IMPOSSIBLE_AGE = 'an impossible age';

export function attributeGrouping(
  source: Source,
  { variable, trait }: GroupColumn,
  options: Partial<Pick<OutcomesOptions, 'references' | 'againstHighest' | 'asGroups' | 'bands'>>,
): Grouping {
  const { isProcedure1 } = source;
  const usual = USUAL_TRAITS.find(({ name }) => name === trait);
  const find = listedValues(usual?.values ?? []);
  const keyOf = (value: string): string =>
    (isProcedure1 ? valueKey : outcomeKey)(String(find(value) ?? value));
  const declared = new Set(
    source.settingFor(variable.name, options.asGroups)?.map((value) => valueKey(String(value))),
  );
  const holdsYears = trait === 'age' && !holdsAgeCodes(variable.name);
  const cuts = source.settingFor(variable.name, options.bands);
  const bandOf = cuts ? bandNamer(variable.name, cuts, holdsYears) : bandOfAge;
  const ownNumber = cuts && numberAsWritten(source, variable, cuts);
  const sample = source.sampleOf(variable).map(valueKey);
  const isAmongWords =
    !sample.some((key) => /^[1-9]\d?$/.test(key)) &&
    sample.some((key) => /^\p{L}/u.test(key) && !isUnknownGroup(key) && !standsForNoGroup(key, trait, false));

  const member = (spelling: string): Membership => ({ key: keyOf(spelling), spelling, share: 1 });
  const unknown = (spelling: string, code: string): Membership => ({
    ...member(spelling),
    unknownAs: { code: code || BLANK, excuse: excuseFor(valueKey(code), source.dialect !== undefined) },
  });

  function memberFor(text: string): Membership {
    const [key, spelling] = [valueKey(text), plainCode(text)];
    if (declared.has(key)) return member(isUnknownGroup(text) ? text + DECLARED : spelling || BLANK);
    const years = isProcedure1 ? text : text.replace(/(?<=\d) ?(y|yo|yrs?\.?|years?( old)?)$/i, '');
    const age = holdsYears ? numberOf(years, source.table) : undefined;
    if (age !== undefined)
      return isProcedure1 || (age > 0 && age <= OLDEST)
        ? member(bandOf(age))
        : unknown(UNKNOWN, IMPOSSIBLE_AGE);
    if (isProcedure1 ? text === '' : standsForNoGroup(key, trait, isAmongWords))
      return unknown(UNKNOWN, spelling);
    return isUnknownGroup(text) ? unknown(spelling, spelling) : member(spelling);
  }
  const ofText = remembering((text) => [memberFor(text)]);
  const ofAge = remembering((age) => [member(bandOf(Number(age)))]);
  const ofBand = remembering((band) => [member(band)]);
  const ofHmdaCode = remembering((code) => [unknown(UNKNOWN, plainCode(code))]);
  const ofNoCode = remembering((wording) => [unknown(wording, '')]);

  const named = source.settingFor(variable.name, options.references);
  const customary = typeof usual?.reference === 'number' ? bandOf(usual.reference) : usual?.reference;
  const reference = named ?? (options.againstHighest ? undefined : customary);
  return {
    ...{ name: variable.name, type: 'attribute', sources: variable.sources, trait },
    reference:
      reference === undefined ? undefined : { key: keyOf(String(reference)), named: named?.toString() },
    membersOf(cells) {
      const [value, cell] = [variable.read(cells), cells[variable.sources[0] ?? -1] ?? ''];
      if (value === undefined) return isMissing(cell) ? ofText(isProcedure1 ? '' : cell) : ofHmdaCode(cell);
      const number = holdsYears ? NaN : (ownNumber?.(cells) ?? NaN);
      if (!Number.isNaN(number)) return ofBand(bandOf(number));
      // A number here is already read, whatever the file's decimal mark.
      if (typeof value === 'number' && holdsYears && value > 0 && value <= OLDEST)
        return ofAge(String(value));
      const members = ofText(String(value));
      // HMDA's wording, worked out from an empty cell, is not HMDA's own.
      return cell === '' && members[0]?.unknownAs ? ofNoCode(String(value)) : members;
    },
  };
}

export function attributeGroupings(
  source: Source,
  columns: readonly GroupColumn[],
  options: OutcomesOptions,
): Grouping[] {
  if (columns.length === 0 && options.bisg === undefined) {
    const { name, columns: names } = source.table;
    throw new InputError(
      `Say which column of ${name} holds the groups, with --group, or use --bisg. It has ${listed(names)}.`,
    );
  }
  const settings = [
    [options.references, 'a reference'],
    [options.asGroups ?? {}, 'a value to take as a group'],
  ] as const;
  for (const [byColumn, what] of settings) {
    for (const column of Object.keys(byColumn)) {
      if (columns.some(({ variable }) => variable.name === source.variable(column).name)) continue;
      throw new InputError(`${quoted(column)} has ${what}, but is not one of the groups.`);
    }
  }
  return columns.map((column) => attributeGrouping(source, column, options));
}
