import { range } from '../../../support/iterate.js';
import { numberOf } from '../../../tables/amounts.js';
import { countRows, type RowCounter } from '../../../tables/count-rows.js';
import type { Cells } from '../../../tables/table.js';
import type { Grouping } from '../study/groupings.js';
import { UNKNOWN } from '../study/unknown-groups.js';
import type { Exclusion } from '../study/label.js';
import { countOf, decisionSources, readDecision } from '../study/read-decision.js';
import { valueKey } from '../study/source.js';
import type { Study } from '../study/study.js';
import { asideKind } from './asides.js';
import { GroupCounter } from './group-counter.js';
import { LabelValues, summarizeLabel } from './label-values.js';
import type { Tallies } from './schema.js';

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

class StudyCounter implements RowCounter {
  needsLines = false;
  private readonly counters: GroupCounter[][];
  private readonly outcomes: LabelValues;
  private readonly truths: LabelValues | undefined;
  private readonly cuts: number[] | undefined;
  private readonly causes = new Map<string, number>();
  private readonly problems: { line: number; problem: string }[] = [];
  private used = 0;
  private faulty = 0;

  constructor(
    private readonly study: Study,
    views: readonly (readonly Grouping[])[],
  ) {
    this.cuts = scoreCuts(study);
    const bands = this.cuts === undefined ? 0 : this.cuts.length + 1;
    this.counters = views.map((groupings) =>
      groupings.map((grouping) => new GroupCounter(grouping, bands, study.source.isProcedure1)),
    );
    this.outcomes = new LabelValues(study.outcome.variable.name);
    this.truths = study.truth && new LabelValues(study.truth.variable.name);
  }

  add(view: number, cells: Cells, count: number, line: number | undefined): void {
    const decision = readDecision(this.study, cells);
    const outcome = this.study.outcome.read(cells);
    const counters = this.counters[view] ?? [];
    // Every view sees every row, so the first alone keeps the books.
    if (view === 0) {
      this.outcomes.add(outcome, count);
      if (this.study.truth) this.truths?.add(this.study.truth.read(cells), count);
      if ('cause' in decision) this.exclude(decision, count, line);
      else this.used += count;
    }
    const aside = asideKind(outcome, 'cause' in decision ? decision : undefined);
    if (aside)
      for (const counter of counters) counter.setAside(cells, aside, count * countOf(this.study, cells));
    if ('cause' in decision) return;

    const { strata, period } = this.study;
    const { score } = decision;
    const place = {
      stratum:
        strata.length === 0
          ? undefined
          : strata.map((each) => valueKey(each.read(cells) ?? UNKNOWN)).join('\t'),
      period: period && String(period.read(cells) ?? UNKNOWN),
      scoreBand: score === undefined ? undefined : this.cuts?.filter((cut) => cut <= score).length,
    };
    for (const counter of counters) counter.add(cells, decision, place, count);
  }

  addProblem(line: number, problem: string): void {
    this.exclude({ cause: 'an unreadable row', fault: problem }, 1, line);
  }

  finish(): Tallies {
    const { used, faulty, problems, study } = this;
    const { isProcedure1 } = study.source;
    const outcome = summarizeLabel(study.outcome, this.outcomes.values, isProcedure1);
    const truth = study.truth && summarizeLabel(study.truth, this.truths?.values ?? [], isProcedure1);
    const causes = [...this.causes]
      .map(([cause, count]) => ({ cause, count }))
      .sort((a, b) => b.count - a.count || a.cause.localeCompare(b.cause, 'en'));
    const excluded = causes.reduce((sum, { count }) => sum + count, 0);
    return {
      rows: { read: used + excluded, used, excluded, causes, faulty, problems },
      outcome: outcome.summary,
      truth: truth?.summary ?? null,
      groupings: this.counters.flat().map((counter) => counter.finish(study.options.thresholds.minGroupSize)),
      warnings: [...study.source.table.warnings, ...outcome.warnings, ...(truth?.warnings ?? [])],
    };
  }

  private exclude({ cause, fault }: Exclusion, count: number, line: number | undefined): void {
    this.causes.set(cause, (this.causes.get(cause) ?? 0) + count);
    if (fault === undefined) return;
    this.faulty += count;
    if (line === undefined) this.needsLines = true;
    else if (this.problems.length < MAX_PROBLEMS_LISTED) this.problems.push({ line, problem: fault });
  }
}

/** Reduces the table to sums by group, in one pass. `estimate` is the grouping that BISG gives. */
export async function tallyTable(study: Study, estimate: Grouping | undefined): Promise<Tallies> {
  // Tracts and names have many values each. In views of their own, they do not multiply the distinct rows.
  const views = [
    [...study.attributes, ...study.intersections],
    estimate ? [estimate] : [],
    study.geography ? [study.geography] : [],
  ].filter((groupings) => groupings.length > 0);
  const common = [
    ...decisionSources(study),
    ...[...study.strata, study.period].flatMap((each) => each?.sources ?? []),
  ];
  const columns = views.map((groupings) => [...common, ...groupings.flatMap(({ sources }) => sources)]);
  const counter = await countRows(study.source.table, columns, () => new StudyCounter(study, views));
  return counter.finish();
}
