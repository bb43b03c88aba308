import { countRows, type View } from '../../../tables/count-rows.js';
import type { Table } from '../../../tables/table.js';
import type { Grouping } from '../study/groupings.js';
import { overlaps } from '../study/predictors.js';
import { decisionSources } from '../study/read-decision.js';
import type { Study } from '../study/study.js';
import type { Tallies } from './schema.js';
import { StudyCounter, type Part } from './study-counter.js';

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

/** Numbers that are alike to one reader of a column may differ to a second. */
function withSharedColumnsExact(view: View): View {
  const { columns, alike } = view;
  return { ...view, alike: alike?.filter(({ at }) => columns.indexOf(at) === columns.lastIndexOf(at)) };
}

function viewsOf(study: Study, parts: readonly Part[]): View[] {
  const { market, filters, strata, period, count } = study;
  const sourcesOf = (some: readonly (Pick<Grouping, 'sources'> | undefined)[]): number[] =>
    some.flatMap((each) => each?.sources ?? []);
  const views: View[] = parts.map(({ groupings, by }) => ({
    columns: [...decisionSources(study), ...sourcesOf([...strata, period, by, ...groupings])],
    only: market?.only,
    alike: groupings.flatMap(({ alike = [] }) => alike),
  }));
  if (market)
    views.push({ ...market.view, columns: [...market.view.columns, ...sourcesOf([...filters, count])] });
  return views.map(withSharedColumnsExact);
}

/** `estimate` is the grouping that BISG gives. */
export const emptyCounter = (study: Study, estimate: Grouping | undefined): StudyCounter =>
  new StudyCounter(study, partsOf(study, estimate));

/** Counts the study's table, or a piece of it, in one pass. */
export const countTable = (
  study: Study,
  estimate: Grouping | undefined,
  table: Table,
): Promise<StudyCounter> =>
  countRows(table, viewsOf(study, partsOf(study, estimate)), () => emptyCounter(study, estimate));

/** Reduces the table to sums by group. */
export const tallyTable = async (study: Study, estimate: Grouping | undefined): Promise<Tallies> =>
  (await countTable(study, estimate, study.source.table)).finish();
