import { paired, range } from '../../../support/iterate.js';
import { numberOf } from '../../../tables/amounts.js';
import type { RowCounter } from '../../../tables/count-rows.js';
import type { Cells } from '../../../tables/table.js';
import type { Grouping } from '../study/groupings.js';
import { UNKNOWN } from '../study/unknown-groups.js';
import type { Exclusion } from '../study/label.js';
import { countOf, readDecision } from '../study/read-decision.js';
import { valueKey } from '../study/source.js';
import type { Study } from '../study/study.js';
import { asideKind } from './asides.js';
import { GroupCounter, type GroupSums } from './group-counter.js';
import type { Place } from './group-tally.js';
import { LabelValues, summarizeLabel, type SeenValue } from './label-values.js';
import type { SegmentTally, Tallies } from './schema.js';
import { checkConditions, firstExclusion } from '../study/conditions.js';
import type { Segmentation } from '../study/segments.js';
import { MarketCounter, type MarketSums } from './market-counter.js';
import { SegmentCounter, type SegmentSums } from './segment-counter.js';

const MAX_PROBLEMS_LISTED = 100;
const SCORE_BANDS = 10;
const ROW_COUNTS = ['readable', 'unreadable', 'outside', 'used', 'faulty'] as const;

/** Where each band of score ends: tenths for a probability, and otherwise tenths of the first rows. */
function scoreCuts({ source, score, truth }: Study): number[] | undefined {
  if (score === undefined || truth === undefined) return undefined;
  const scores = source.sampleOf(score).flatMap((value) => numberOf(value, source.table) ?? []);
  const tenths = range(1, SCORE_BANDS).map((band) => band / SCORE_BANDS);
  if (scores.every((value) => value >= 0 && value <= 1)) return tenths;
  scores.sort((a, b) => a - b);
  return [...new Set(tenths.map((share) => scores[Math.floor(share * scores.length)] ?? 0))];
}

/** Groupings that are counted in one view: over the whole file, or within the segments of a column. */
export interface Part {
  readonly groupings: readonly Grouping[];
  readonly by?: Segmentation;
}

/** All that a counter holds, as plain data, for another counter of the same study to merge. */
export interface StudySums {
  readonly groupings: readonly GroupSums[];
  readonly segments: readonly SegmentSums[];
  readonly market: MarketSums | undefined;
  readonly outcomes: readonly SeenValue[];
  readonly truths: readonly SeenValue[];
  readonly causes: ReadonlyMap<string, number>;
  readonly problems: Tallies['rows']['problems'];
  readonly rows: Readonly<Record<(typeof ROW_COUNTS)[number], number>>;
}

export class StudyCounter implements RowCounter {
  needsLines = false;
  private readonly counters: (GroupCounter[] | SegmentCounter)[];
  /** Its view comes after those of the parts. */
  private readonly market: MarketCounter | undefined;
  private readonly outcomes: LabelValues;
  private readonly truths: LabelValues | undefined;
  private readonly cuts: number[] | undefined;
  private readonly causes = new Map<string, number>();
  private readonly problems: { line: number; problem: string }[] = [];
  private readonly rows = { readable: 0, unreadable: 0, outside: 0, used: 0, faulty: 0 };

  constructor(
    private readonly study: Study,
    parts: readonly Part[],
  ) {
    this.cuts = scoreCuts(study);
    const layout = {
      prices: study.prices.length,
      scoreBands: this.cuts === undefined ? 0 : this.cuts.length + 1,
      isProcedure1: study.source.isProcedure1,
    };
    this.counters = parts.map(({ groupings, by }) =>
      by
        ? new SegmentCounter(by, groupings, layout)
        : groupings.map((each) => new GroupCounter(each, layout)),
    );
    this.market = study.market && new MarketCounter(study.market);
    this.outcomes = new LabelValues(study.outcome.variable.name);
    this.truths = study.truth && new LabelValues(study.truth.variable.name);
  }

  add(view: number, cells: Cells, count: number, line: number | undefined): void {
    const { study } = this;
    const part = this.counters[view];
    if (part === undefined) {
      if (firstExclusion(study.filters, cells) === undefined)
        this.market?.add(cells, count * countOf(study, cells));
      return;
    }
    const decision = readDecision(study, cells);
    const exclusion = 'cause' in decision ? decision : undefined;
    // Every view sees every row, so the first alone keeps the books.
    if (view === 0) {
      this.rows.readable += count;
      if (exclusion) this.exclude(exclusion, count, line);
      else this.rows.used += count;
    }
    if (exclusion?.isOutside) return;
    const outcome = study.outcome.read(cells);
    if (view === 0) {
      this.outcomes.add(outcome, count);
      if (study.truth) this.truths?.add(study.truth.read(cells), count);
    }
    const isSegment = part instanceof SegmentCounter;
    const counters = isSegment ? part.countersFor(cells) : part;
    const aside = asideKind(outcome, exclusion);
    if (aside) for (const counter of counters) counter.setAside(cells, aside, count * countOf(study, cells));
    if ('cause' in decision) return;
    const place = this.placeOf(cells, decision.score);
    for (const counter of counters)
      counter.add(cells, decision, isSegment ? { stratum: place.stratum } : place, count);
  }

  addProblem(line: number, problem: string): void {
    this.rows.unreadable++;
    this.exclude({ cause: 'an unreadable row', fault: problem }, 1, line);
  }

  get rowsRead(): number {
    return this.rows.readable + this.rows.unreadable;
  }

  get sums(): StudySums {
    const { causes, problems, rows } = this;
    return {
      ...{ causes, problems, rows },
      groupings: this.wholeCounters.map(({ sums }) => sums),
      segments: this.segmentCounters.map(({ sums }) => sums),
      market: this.market?.sums,
      outcomes: this.outcomes.values,
      truths: this.truths?.values ?? [],
    };
  }

  /** Takes in the next piece of the table, whose lines were counted from its own top. */
  merge(other: StudySums, linesBefore: number): void {
    for (const [counter, sums] of paired(this.wholeCounters, other.groupings)) counter.merge(sums);
    for (const [counter, sums] of paired(this.segmentCounters, other.segments)) counter.merge(sums);
    if (other.market) this.market?.merge(other.market);
    for (const value of other.outcomes) this.outcomes.merge(value);
    for (const value of other.truths) this.truths?.merge(value);
    for (const [cause, count] of other.causes) this.countCause(cause, count);
    for (const { line, problem } of other.problems) this.listProblem(linesBefore + line, problem);
    for (const name of ROW_COUNTS) this.rows[name] += other.rows[name];
  }

  finish(): Tallies {
    const { problems, study } = this;
    const { used, faulty } = this.rows;
    const { isProcedure1 } = study.source;
    const { minGroupSize } = study.options.thresholds;
    const idle = checkConditions(study.conditions, this.causes, this.rows.readable);
    const outcome = summarizeLabel(study.outcome, this.outcomes.values, isProcedure1);
    const truth = study.truth && summarizeLabel(study.truth, this.truths?.values ?? [], isProcedure1);
    const causes = [...this.causes]
      .map(([cause, count]) => ({ cause, count }))
      .sort((a, b) => b.count - a.count || a.cause.localeCompare(b.cause, 'en'));
    const excluded = causes.reduce((sum, { count }) => sum + count, 0);
    return {
      rows: {
        read: used + excluded,
        used,
        excluded,
        causes,
        faulty,
        problems,
        ...(this.rows.outside > 0 && { outside: this.rows.outside }),
      },
      outcome: outcome.summary,
      truth: truth?.summary ?? null,
      groupings: this.wholeCounters.map((counter) => counter.finish(minGroupSize)),
      ...(study.segmentations.length > 0 && { segments: this.segments(minGroupSize) }),
      ...(this.market && { market: this.market.finish() }),
      warnings: [...study.source.table.warnings, ...idle, ...outcome.warnings, ...(truth?.warnings ?? [])],
    };
  }

  private get wholeCounters(): GroupCounter[] {
    return this.counters.flatMap((part) => (part instanceof SegmentCounter ? [] : part));
  }

  private get segmentCounters(): SegmentCounter[] {
    return this.counters.filter((part) => part instanceof SegmentCounter);
  }

  /** Each segment once, though its groupings may have been counted in several views. */
  private segments(minGroupSize: number): SegmentTally[] {
    const segments = new Map<string, SegmentTally>();
    for (const part of this.segmentCounters) {
      for (const segment of part.finish(minGroupSize)) {
        const id = `${segment.by}\t${segment.key}`;
        segments.set(id, {
          ...segment,
          groupings: [...(segments.get(id)?.groupings ?? []), ...segment.groupings],
        });
      }
    }
    return [...segments.values()];
  }

  private placeOf(cells: Cells, score: number | undefined): Place {
    const { strata, period } = this.study;
    return {
      stratum:
        strata.length === 0
          ? undefined
          : strata.map((each) => valueKey(each.read(cells) ?? UNKNOWN)).join('\t'),
      period: period && String(period.read(cells) ?? UNKNOWN),
      scoreBand: score === undefined ? undefined : this.cuts?.filter((cut) => cut <= score).length,
    };
  }

  private exclude({ cause, fault, isOutside }: Exclusion, count: number, line: number | undefined): void {
    if (isOutside) this.rows.outside += count;
    this.countCause(cause, count);
    if (fault === undefined) return;
    this.rows.faulty += count;
    if (line === undefined) this.needsLines = true;
    else this.listProblem(line, fault);
  }

  private countCause(cause: string, count: number): void {
    this.causes.set(cause, (this.causes.get(cause) ?? 0) + count);
  }

  private listProblem(line: number, problem: string): void {
    if (this.problems.length < MAX_PROBLEMS_LISTED) this.problems.push({ line, problem });
  }
}
