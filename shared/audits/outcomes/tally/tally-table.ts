import { range } from '../../../support/iterate.js';
import { numberOf } from '../../../tables/amounts.js';
import { countRows, type RowCounter, type View } from '../../../tables/count-rows.js';
import type { Cells } from '../../../tables/table.js';
import type { Grouping } from '../study/groupings.js';
import { UNKNOWN } from '../study/unknown-groups.js';
import type { Exclusion } from '../study/label.js';
import { countOf, decisionSources, readDecision } from '../study/read-decision.js';
import { valueKey } from '../study/source.js';
import type { Study } from '../study/study.js';
import { asideKind } from './asides.js';
import { GroupCounter, type Place } from './group-counter.js';
import { LabelValues, summarizeLabel } from './label-values.js';
import type { SegmentTally, Tallies } from './schema.js';
import { checkConditions, firstExclusion } from '../study/conditions.js';
import { overlaps } from '../study/predictors.js';
import type { Segmentation } from '../study/segments.js';
import { MarketCounter } from './market-counter.js';
import { SegmentCounter } from './segment-counter.js';

const MAX_PROBLEMS_LISTED = 100;
const SCORE_BANDS = 10;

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
interface Part {
  readonly groupings: readonly Grouping[];
  readonly by?: Segmentation;
}

class StudyCounter implements RowCounter {
  needsLines = false;
  private readonly counters: (GroupCounter[] | SegmentCounter)[];
  /** Its view comes after those of the parts. */
  private readonly market: MarketCounter | undefined;
  private readonly outcomes: LabelValues;
  private readonly truths: LabelValues | undefined;
  private readonly cuts: number[] | undefined;
  private readonly causes = new Map<string, number>();
  private readonly problems: { line: number; problem: string }[] = [];
  private readable = 0;
  private outside = 0;
  private used = 0;
  private faulty = 0;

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
      this.readable += count;
      if (exclusion) this.exclude(exclusion, count, line);
      else this.used += count;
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
    this.exclude({ cause: 'an unreadable row', fault: problem }, 1, line);
  }

  finish(): Tallies {
    const { used, faulty, problems, study } = this;
    const { isProcedure1 } = study.source;
    const { minGroupSize } = study.options.thresholds;
    const idle = checkConditions(study.conditions, this.causes, this.readable);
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
        ...(this.outside > 0 && { outside: this.outside }),
      },
      outcome: outcome.summary,
      truth: truth?.summary ?? null,
      groupings: this.counters.flatMap((part) =>
        part instanceof SegmentCounter ? [] : part.map((counter) => counter.finish(minGroupSize)),
      ),
      ...(study.segmentations.length > 0 && { segments: this.segments(minGroupSize) }),
      ...(this.market && { market: this.market.finish() }),
      warnings: [...study.source.table.warnings, ...idle, ...outcome.warnings, ...(truth?.warnings ?? [])],
    };
  }

  /** Each segment once, though its groupings may have been counted in several views. */
  private segments(minGroupSize: number): SegmentTally[] {
    const segments = new Map<string, SegmentTally>();
    for (const part of this.counters) {
      for (const segment of part instanceof SegmentCounter ? part.finish(minGroupSize) : []) {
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
    if (isOutside) this.outside += count;
    this.causes.set(cause, (this.causes.get(cause) ?? 0) + count);
    if (fault === undefined) return;
    this.faulty += count;
    if (line === undefined) this.needsLines = true;
    else if (this.problems.length < MAX_PROBLEMS_LISTED) this.problems.push({ line, problem: fault });
  }
}

/** Tracts, names and segments have many values each. In views of their own, they do not multiply the distinct rows. */
function partsOf(study: Study, estimate: Grouping | undefined): Part[] {
  const people = [...study.attributes, ...study.intersections];
  const estimates = estimate ? [estimate] : [];
  // With a number in them, nearly all rows differ anyway, and more views would only repeat them.
  const rowsDiffer = study.prices.length > 0 || (study.score ?? study.weight) !== undefined;
  const segmented = study.segmentations.flatMap((by) => {
    const others = [...people, ...estimates].filter((grouping) => !overlaps(grouping, [by]));
    return (rowsDiffer ? [others] : others.map((grouping) => [grouping])).map((groupings) => ({
      groupings,
      by,
    }));
  });
  const whole = [people, estimates, study.geography ? [study.geography] : []].map((groupings) => ({
    groupings,
  }));
  return [...whole, ...segmented].filter(({ groupings }) => groupings.length > 0);
}

function viewsOf(study: Study, parts: readonly Part[]): View[] {
  const { market, filters, strata, period, count } = study;
  const sourcesOf = (some: readonly (Pick<Grouping, 'sources'> | undefined)[]): number[] =>
    some.flatMap((each) => each?.sources ?? []);
  const views = parts.map(({ groupings, by }) => ({
    columns: [...decisionSources(study), ...sourcesOf([...strata, period, by, ...groupings])],
    only: market?.only,
  }));
  if (market === undefined) return views;
  const exact = sourcesOf([...filters, count]);
  const alike = market.view.alike?.filter(({ at }) => !exact.includes(at));
  return [...views, { ...market.view, columns: [...market.view.columns, ...exact], alike }];
}

/** Reduces the table to sums by group, in one pass. `estimate` is the grouping that BISG gives. */
export async function tallyTable(study: Study, estimate: Grouping | undefined): Promise<Tallies> {
  const parts = partsOf(study, estimate);
  const counter = await countRows(
    study.source.table,
    viewsOf(study, parts),
    () => new StudyCounter(study, parts),
  );
  return counter.finish();
}
