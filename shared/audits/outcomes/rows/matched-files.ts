import type { Qualifications } from '../study/predictors.js';
import type { Study } from '../study/study.js';
import type { GroupingTally } from '../tally/schema.js';
import { contrastsOf } from './contrasts.js';
import { Matcher } from './match.js';
import type { Matched } from './schema.js';

const FILES_LISTED = 200;
const CLOSEST_LISTED = 5;

/** Counts for each group, and the files that most call for a second look. */
export async function summarizeMatches(
  study: Study,
  qualifications: Qualifications,
  groupings: readonly GroupingTally[],
): Promise<Matched> {
  const matcher = await Matcher.load(study, qualifications);
  const contrasts = groupings.flatMap((grouping) => contrastsOf(grouping, matcher.frame));
  const share = Math.ceil(FILES_LISTED / contrasts.length);
  const files: Matched['files'] = [];
  const groups = contrasts.map((contrast) => {
    const counts = { ...contrast.names, denied: 0, comparable: 0, matched: 0 };
    let top: { row: number; matches: number[] }[] = [];
    for (const { row, matches } of matcher.matchesOf(contrast)) {
      counts.denied++;
      if (matches === undefined) continue;
      counts.comparable++;
      if (matches.length === 0) continue;
      counts.matched++;
      top = [...top, { row, matches }].sort((a, b) => b.matches.length - a.matches.length).slice(0, share);
    }
    for (const { row, matches } of top) {
      const closest = matcher
        .closestFirst(matches)
        .slice(0, CLOSEST_LISTED)
        .map((other) => matcher.fileOf(other));
      files.push({ ...contrast.names, ...matcher.fileOf(row), matches: matches.length, closest });
    }
    return counts;
  });
  return {
    qualifications: matcher.qualifications,
    same: qualifications.same.map(({ name }) => name),
    groups,
    files: files.sort((a, b) => b.matches - a.matches),
  };
}

/** Every pair of a denied file and a match, as a table whose first row is its header. */
export async function* matchedPairs(
  study: Study,
  qualifications: Qualifications,
  groupings: readonly GroupingTally[],
): AsyncGenerator<(string | number | null)[]> {
  const matcher = await Matcher.load(study, qualifications);
  const headerFor = (side: string): string[] =>
    ['id', 'line', ...matcher.qualifications.map(({ column }) => column)].map((name) => `${side}_${name}`);
  const cellsOf = (row: number): (string | number | null)[] => Object.values(matcher.fileOf(row)).flat();
  yield ['attribute', 'group', 'reference', ...headerFor('denied'), ...headerFor('approved')];
  for (const contrast of groupings.flatMap((grouping) => contrastsOf(grouping, matcher.frame))) {
    const { attribute, value, reference } = contrast.names;
    for (const { row, matches = [] } of matcher.matchesOf(contrast)) {
      for (const other of matcher.closestFirst(matches))
        yield [attribute, value, reference, ...cellsOf(row), ...cellsOf(other)];
    }
  }
}
