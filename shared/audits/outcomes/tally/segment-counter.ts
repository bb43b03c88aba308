import { InputError } from '../../../support/errors.js';
import { paired } from '../../../support/iterate.js';
import { whole } from '../../../support/wording.js';
import { quoted } from '../../../tables/columns.js';
import type { Cells } from '../../../tables/table.js';
import type { Grouping } from '../study/groupings.js';
import type { Segmentation } from '../study/segments.js';
import { GroupCounter, type GroupSums, type Layout } from './group-counter.js';
import type { SegmentTally } from './schema.js';

const MAX_SEGMENTS = 2000;

export type SegmentSums = readonly { key: string; value: string; groupings: readonly GroupSums[] }[];

/** The sums of each grouping, within each value of one column. */
export class SegmentCounter {
  private readonly segments = new Map<string, { value: string; counters: GroupCounter[] }>();

  constructor(
    private readonly by: Segmentation,
    private readonly groupings: readonly Grouping[],
    private readonly layout: Layout,
  ) {}

  /** Those of the row's segment, in the order of the groupings. */
  countersFor(cells: Cells): readonly GroupCounter[] {
    const { key, spelling } = this.by.segmentOf(cells);
    return this.countersOf(key, spelling);
  }

  get sums(): SegmentSums {
    return [...this.segments].map(([key, { value, counters }]) => ({
      key,
      value,
      groupings: counters.map(({ sums }) => sums),
    }));
  }

  merge(others: SegmentSums): void {
    for (const { key, value, groupings } of others)
      for (const [counter, sums] of paired(this.countersOf(key, value), groupings)) counter.merge(sums);
  }

  private countersOf(key: string, spelling: string): readonly GroupCounter[] {
    const segment = this.segments.get(key) ?? { value: spelling, counters: this.open() };
    if (spelling < segment.value) segment.value = spelling;
    this.segments.set(key, segment);
    return segment.counters;
  }

  finish(minGroupSize: number): SegmentTally[] {
    return [...this.segments]
      .sort(([a], [b]) => (a < b ? -1 : 1))
      .map(([key, { value, counters }]) => ({
        ...{ by: this.by.name, key, value },
        groupings: counters.map((counter) => counter.finish(minGroupSize)),
      }));
  }

  private open(): GroupCounter[] {
    if (this.segments.size === MAX_SEGMENTS) {
      throw new InputError(
        `${quoted(this.by.name)} has over ${whole(MAX_SEGMENTS)} different values, too many for segments. Narrow the ` +
          'file with --where, or give --bands.',
      );
    }
    const layout = { ...this.layout, scoreBands: 0, isSegment: true };
    return this.groupings.map((grouping) => new GroupCounter(grouping, layout));
  }
}
