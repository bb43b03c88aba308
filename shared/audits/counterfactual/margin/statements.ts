import { counted, listed, whole } from '../../../support/wording.js';
import { inPoints } from '../../common/max-gap.js';
import { groupName } from '../group-name.js';
import type { Margin, Shift } from './analysis.js';

type Scale = Pick<Margin, 'unit' | 'grain' | 'label'>;

/** With as many decimals as the lever has, or as it takes not to show a difference as zero. */
export function inDigits({ grain = 1 }: Scale, value: number): string {
  const finest = value === 0 ? grain : Math.min(grain, Math.abs(value));
  const digits = Math.min(6, Math.max(0, Math.ceil(-Math.log10(finest) - 1e-9)));
  return (value + 0).toLocaleString('en-US', { maximumFractionDigits: digits });
}

const isDollars = ({ unit = '' }: Scale): boolean => unit.startsWith('US dollars');

/** A value of the lever, such as "37%". */
export function stateValue(scale: Scale, value: number): string {
  const digits = inDigits(scale, value);
  if (isDollars(scale)) return `$${digits}`;
  return scale.unit === 'percent' ? `${digits}%` : digits;
}

/** What a difference in the lever is counted in. */
export const stepsOf = (scale: Scale): string =>
  isDollars(scale)
    ? 'dollars'
    : scale.unit === undefined || /^(percent|out of)/.test(scale.unit)
      ? 'points'
      : scale.unit;

/** A label begins with a capital, which it loses inside a sentence unless it is an acronym. */
export const leverName = ({ label = '' }: Scale): string =>
  label.replace(/^\p{Lu}(?=\p{Ll})/u, (it) => it.toLowerCase());

export const shiftName = ({ attribute, value, reference }: Shift): string =>
  `${groupName(attribute, value)} against ${groupName(attribute, reference)}`;

function stateSize(margin: Margin, { shift, interval }: Shift): string {
  const [low = 0, high = 0] = (interval ?? [])
    .map((end) => end * Math.sign(shift ?? 1))
    .sort((a, b) => a - b);
  const size =
    low > 0 ? `${inDigits(margin, low)} to ${inDigits(margin, high)}` : `up to ${inDigits(margin, high)}`;
  return `a shift of ${size} ${stepsOf(margin)}`;
}

/** A flagged shift, in words for a board. */
export function stateShift(margin: Margin, found: Shift, rows: number): string {
  const { attribute, cutoff, referenceCutoff, casesBetween = 0, gap, chanceGap, reason } = found;
  const [group, other] = [found.value, found.reference].map((value) => groupName(attribute, value));
  if (cutoff === undefined || referenceCutoff === undefined || cutoff === referenceCutoff) {
    if (typeof chanceGap === 'number' && Math.abs(chanceGap) >= Math.abs(gap ?? 0)) {
      const where = margin.lever === null ? 'On the same applications' : "At the model's cutoff";
      return `${where}, the chance of approval is ${inPoints(Math.abs(chanceGap))} ${chanceGap < 0 ? 'lower' : 'higher'} for applicants who are ${group ?? ''} than for those who are ${other ?? ''}.`;
    }
    const points = (100 * Math.abs(gap ?? 0)).toFixed(0);
    return `At the model's cutoff, applicants who are ${group ?? ''} are approved ${points} points ${(gap ?? 0) < 0 ? 'less' : 'more'} often than those who are ${other ?? ''}.`;
  }
  const side = margin.higherIsBetter ? 'below' : 'above';
  const subject = (name = ''): string =>
    typeof found.value === 'string' && !/name|code/.test(name)
      ? `${name} applicants`
      : `applicants with ${name}`;
  const sentence =
    `${subject(group)} are denied ${side} ${stateValue(margin, cutoff)} ${leverName(margin)}, and ${subject(other)} ` +
    `${side} ${stateValue(margin, referenceCutoff)} (${stateSize(margin, found)}).`;
  const between = `${whole(casesBetween)} of your ${counted(rows, 'application')} ${casesBetween === 1 ? 'lies' : 'lie'} between.`;
  return [sentence.charAt(0).toUpperCase() + sentence.slice(1), reason, between].filter(Boolean).join(' ');
}

export function statePass(margin: Margin, attributes: readonly string[]): string {
  const largest = Math.max(...margin.shifts.flatMap(({ interval }) => interval?.map(Math.abs) ?? Infinity));
  const gap = Math.max(...margin.shifts.flatMap(({ gapInterval }) => gapInterval?.map(Math.abs) ?? 1));
  const open = Number.isFinite(largest)
    ? `A shift of up to ${inDigits(margin, largest)} ${largest === 1 ? stepsOf(margin).replace(/s$/, '') : stepsOf(margin)} in ${leverName(margin)} is not ruled out.`
    : `A gap of up to ${(100 * gap).toFixed(0)} points in approval there is not ruled out.`;
  return `No difference by ${listed(attributes)} was detected at the model's cutoff. ${open}`;
}

export const LIMITS = [
  "The search sees a bias that moves the model's cutoff. One that is confined to unusual cases, or to rates and amounts, takes an audit of each application.",
  "Its cases are invented: each is one of the file's, with one number moved and the others left as they were. None goes to review.",
  'A cutoff is the mean over the cases searched. Where the model weighs several fields, each application has its own.',
];
