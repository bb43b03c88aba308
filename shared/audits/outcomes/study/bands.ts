import { InputError } from '../../../support/errors.js';
import { quoted } from '../../../tables/columns.js';

/** The law lets a creditor favor applicants from this age. */
const ELDERLY = 62;

/** Names a number's band. Each of `cuts` starts one. */
export function bandNamer(
  column: string,
  cuts: readonly number[],
  isAge: boolean,
): (value: number) => string {
  if (cuts.some((cut, at) => cut <= (cuts[at - 1] ?? -Infinity)))
    throw new InputError(`Give the bands of ${quoted(column)} in rising order, each once.`);
  const inYears = isAge && cuts.every(Number.isInteger);
  const names = [undefined, ...cuts].map((from, at) => {
    const to = cuts[at];
    if (from === undefined) return `${inYears ? 'age ' : ''}<${to ?? ''}`;
    if (to === undefined) return inYears ? `age ${from}+` : `>=${from}`;
    return inYears ? `age ${from}-${to - 1}` : `${from} to <${to}`;
  });
  return (value) => names[cuts.findLastIndex((cut) => cut <= value) + 1] ?? '';
}

export const isElderlyBand = (name: string): boolean =>
  Number(/^age (\d+)(-\d+|\+)$/.exec(name)?.[1]) >= ELDERLY;
