import type { Domain } from '../../../config/domain.js';
import type { Application } from '../../../models/request.js';
import { InputError } from '../../../support/errors.js';
import { nameKey, quoted } from '../../../tables/columns.js';
import type { Spec } from '../spec.js';
import type { Lever, Site } from './spec.js';

const MOST_LEVERS = 12;
/** Past this, a field's values are kept with fewer digits, so that memory does not grow with the file. */
const MOST_VALUES = 2000;
/** A lever that is not whole moves in round steps of about this share of its range. */
const FINEST_SHARE = 1 / 500;
/** A number that only names something has no cutoff. */
const NAMES_A_THING =
  /(^|[^a-z])(id|number|code|zip|year|date|phone|ssn|tract)$|[a-z](Id|Number|Code|Year|Date)$/;

class ValueCounts {
  counts = new Map<number, number>();
  areWhole = true;
  private digits = 8;

  add(value: number): void {
    this.areWhole &&= Number.isInteger(value);
    this.count(value, 1);
    while (this.counts.size > MOST_VALUES && this.digits > 1) {
      const finer = this.counts;
      [this.counts, this.digits] = [new Map<number, number>(), this.digits - 1];
      for (const [each, times] of finer) this.count(each, times);
    }
  }

  private count(value: number, times: number): void {
    const kept = Number(value.toPrecision(this.digits));
    this.counts.set(kept, (this.counts.get(kept) ?? 0) + times);
  }
}

/** With no stated range, half as much again as the file spans on each side, and never across zero. */
function rangeAround(values: readonly number[]): [number, number] {
  const [least, most] = [Math.min(...values), Math.max(...values)];
  const room = (most - least) / 2 || Math.abs(most) || 1;
  return [least >= 0 ? Math.max(0, least - room) : least - room, most + room];
}

/** Learns from a file's cases which numbers the search could move, and how far. */
export class LeverFinder {
  private readonly numbers = new Map<string, ValueCounts>();

  add(application: Application): void {
    for (const [name, value] of Object.entries(application)) {
      if (typeof value !== 'number') continue;
      if (!this.numbers.has(name)) this.numbers.set(name, new ValueCounts());
      this.numbers.get(name)?.add(value);
    }
  }

  /** Ratios and scores come before amounts, since one cutoff in those means the same for every applicant. */
  levers(spec: Spec, domain: Domain, wanted: string | undefined): Lever[] {
    const all = [...this.numbers]
      .filter(([name]) => !spec.protectedFields.includes(name))
      .map(([name, counts]) => describe(name, counts, domain));
    if (wanted !== undefined) return [named(all, domain, wanted)];
    const rank = ({ name, unit = '' }: Lever): number =>
      spec.ranges?.[name] ? Number(unit.startsWith('US dollars')) : 2;
    const usable = all.filter(({ name }) => !NAMES_A_THING.test(name));
    return usable.sort((a, b) => rank(a) - rank(b)).slice(0, MOST_LEVERS);
  }
}

function describe(name: string, { counts, areWhole }: ValueCounts, { fields }: Domain): Lever {
  const field = fields.find((it) => it.name === name);
  const { range, min = -Infinity, max = Infinity } = field?.type === 'number' ? field : {};
  const ends = range ? [range.worst, range.best] : rangeAround([...counts.keys()]);
  const [low, high] = [Math.max(min, Math.min(...ends)), Math.min(max, Math.max(...ends))];
  const finest = 10 ** Math.floor(Math.log10((high - low) * FINEST_SHARE));
  const grain = areWhole ? Math.max(1, finest) : finest;
  return { name, label: field?.label ?? name, unit: field?.unit, low, high, grain, values: [...counts] };
}

function named(levers: readonly Lever[], { fields }: Domain, wanted: string): Lever {
  const spellings = ({ name, label }: Lever): string[] => [
    name,
    label,
    ...(fields.find((field) => field.name === name)?.aliases ?? []),
  ];
  const found = levers.find((lever) => spellings(lever).map(nameKey).includes(nameKey(wanted)));
  if (found) return found;
  const choices = levers.map(({ name }) => name).join(', ') || 'none';
  throw new InputError(
    `The lever ${quoted(wanted)} is no legitimate number that these cases have. They have: ${choices}.`,
  );
}

type Direction = Pick<Site, 'higherIsBetter'>;

/** The lever's value at a position, before any rounding. */
export const exactValueAt = (
  { low, high }: Lever,
  { higherIsBetter }: Direction,
  position: number,
): number => (higherIsBetter ? low + position * (high - low) : high - position * (high - low));

export const rounded = ({ grain }: Lever, value: number): number =>
  Number((Math.round(value / grain) * grain).toPrecision(12));

export const valueAt = (lever: Lever, direction: Direction, position: number): number =>
  rounded(lever, exactValueAt(lever, direction, Math.min(1, Math.max(0, position))));

/** The lever's grain, as a share of its range. */
export const grainShare = ({ low, high, grain }: Lever): number => grain / (high - low);
