import { InputError } from '../../../support/errors.js';
import { numberOf } from '../../../tables/amounts.js';
import { quoted } from '../../../tables/columns.js';
import type { View } from '../../../tables/count-rows.js';
import type { Cells } from '../../../tables/table.js';
import type { OutcomesOptions } from '../options.js';
import type { Source } from './source.js';
import type { Trait } from './traits.js';
import { CROSS, UNKNOWN, type Excuse } from './unknown-groups.js';
import type { Variable } from '../../../tables/variable.js';

export interface Membership {
  /** The same for every spelling of the group. */
  readonly key: string;
  readonly spelling: string;
  /** The chance that the row belongs to the group, which is 1 unless the group is estimated. */
  readonly share: number;
  /** For an unknown group: what the file has in its place. */
  readonly unknownAs?: { readonly code: string; readonly excuse?: Excuse };
}

/** A way of dividing the rows into groups. */
export interface Grouping {
  readonly name: string;
  readonly type: 'attribute' | 'intersection' | 'geography' | 'estimate';
  readonly sources: readonly number[];
  readonly trait?: Trait;
  readonly alike?: View['alike'];
  /** The reference group. One that the user named must occur; a customary one is used if it does. */
  readonly reference?: { readonly key: string; readonly named?: string };
  membersOf(cells: Cells): readonly Membership[];
}

const TRACT_BANDS = [
  { band: '<20%', below: 20 },
  { band: '20%-<50%', below: 50 },
  { band: '50%-<80%', below: 80 },
  { band: '80%-100%', below: 100.01 },
];

/** The inside of each band. A share at an edge is left as it is written. */
const TRACT_RANGES = TRACT_BANDS.map(({ below }, index) => ({
  low: TRACT_BANDS[index - 1]?.below ?? 0,
  high: Math.min(below - 0.01, 100),
}));

function intersection(first: Grouping, second: Grouping): Grouping {
  return {
    name: first.name + CROSS + second.name,
    type: 'intersection',
    sources: [...first.sources, ...second.sources],
    reference: first.reference &&
      second.reference && { key: first.reference.key + CROSS + second.reference.key },
    membersOf: (cells) =>
      first.membersOf(cells).flatMap((a) =>
        second.membersOf(cells).map((b) => ({
          key: a.key + CROSS + b.key,
          spelling: a.spelling + CROSS + b.spelling,
          share: a.share * b.share,
        })),
      ),
  };
}

/** Every pair of attributes. */
export function intersectionGroupings(attributes: readonly Grouping[]): Grouping[] {
  if (attributes.length < 2) throw new InputError('Intersections need at least two groups.');
  return attributes.flatMap((first, index) =>
    attributes.slice(index + 1).map((second) => intersection(first, second)),
  );
}

export function tractMinorityVariable(
  source: Source,
  { tractMinority }: OutcomesOptions,
): Variable | undefined {
  const variable =
    tractMinority === undefined ? source.hmda.tractMinorityShare : source.quantity(tractMinority);
  if (variable === undefined) return undefined;
  const sample = source.sampleOf(variable).map((value) => numberOf(value, source.table) ?? 0);
  if (tractMinority !== undefined && sample.every((share) => share <= 1)) {
    throw new InputError(
      `${quoted(variable.name)} is read in percent, but looks like a fraction. Write 42 for 42%.`,
    );
  }
  return variable;
}

export function geographyGrouping(source: Source, options: OutcomesOptions): Grouping | undefined {
  const variable = tractMinorityVariable(source, options);
  if (variable === undefined) return undefined;
  return {
    name: variable.name,
    type: 'geography',
    sources: variable.sources,
    alike: variable.sources.flatMap((at) => TRACT_RANGES.map((range) => ({ at, ...range }))),
    reference: { key: '<20%' },
    membersOf(cells) {
      const share = numberOf(variable.read(cells) ?? '', source.table) ?? -1;
      const band = (share < 0 ? undefined : TRACT_BANDS.find(({ below }) => share < below)?.band) ?? UNKNOWN;
      return [{ key: band, spelling: band, share: 1 }];
    },
  };
}
