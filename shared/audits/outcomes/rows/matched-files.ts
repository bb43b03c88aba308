import { range } from '../../../support/iterate.js';
import { hmdaDenialReason } from '../../../tables/hmda/denial-reasons.js';
import { isMissing } from '../../../tables/numbers.js';
import type { Qualifications } from '../study/predictors.js';
import type { Study } from '../study/study.js';
import type { GroupingTally } from '../tally/schema.js';
import { contrastsOf, type Contrast } from './contrasts.js';
import { Matcher } from './match.js';
import { readFiles, valuesAsWritten } from './read-files.js';
import type { Matched, MatchedFile } from './schema.js';

/** Denied files, and approved ones for each. A review reads dozens. */
const LISTED = { files: 30, closest: 3 };
const LISTED_BY_PROCEDURE_1 = { files: 200, closest: 5 };

interface Denial {
  readonly contrast: Contrast;
  readonly row: number;
  readonly matches: number[];
}

type FileOf = (row: number) => MatchedFile & { denialReasons: string[] };

async function describeFiles(
  study: Study,
  { higherBetter, lowerBetter, same }: Qualifications,
  matcher: Matcher,
  rows: Iterable<number>,
): Promise<FileOf> {
  const valuesOf = valuesAsWritten(study, [...higherBetter, ...lowerBetter, ...same]);
  const reasonsOf = valuesAsWritten(study, study.denialReasons);
  const inWords = study.source.dialect === undefined ? String : hmdaDenialReason;
  const fileOf = await readFiles(study, matcher.frame, rows, (cells) => ({
    values: valuesOf(cells),
    denialReasons: reasonsOf(cells).flatMap((text) => (isMissing(text) ? [] : (inWords(text) ?? []))),
  }));
  return (row) => ({ ...fileOf(row), qualifications: matcher.figuresOf(row) });
}

function isDeniedMore({ levels, level, referenceLevel }: Contrast, favorable: readonly number[]): boolean {
  function rateAt(wanted: number): number {
    const own = favorable.filter((_, row) => levels[row] === wanted);
    return own.filter(Boolean).length / own.length;
  }
  return rateAt(level) < rateAt(referenceLevel);
}

/** Every group's benchmark, and then the groups take turns, those that are denied more than their reference first. */
function shortList(rankings: readonly (readonly Denial[])[], favorable: readonly number[]): Denial[] {
  const turns = rankings.flatMap((ranking) => {
    const wait = ranking[0] && isDeniedMore(ranking[0].contrast, favorable) ? 0 : LISTED.files;
    return ranking.map((denial, place) => ({ denial, turn: place === 0 ? 0 : place + wait }));
  });
  turns.sort((a, b) => a.turn - b.turn || b.denial.matches.length - a.denial.matches.length);
  // A person is in a group of each attribute, and their file need be read only once.
  return turns
    .filter(
      ({ denial, turn }, at) =>
        turn === 0 || turns.findIndex((each) => each.denial.row === denial.row) === at,
    )
    .slice(0, LISTED.files)
    .map(({ denial }) => denial);
}

/** Counts for each group, and the files that most call for a second look. */
export async function summarizeMatches(
  study: Study,
  qualifications: Qualifications,
  groupings: readonly GroupingTally[],
): Promise<Matched> {
  const { isProcedure1 } = study.source;
  const matcher = await Matcher.load(study, qualifications);
  const contrasts = groupings.flatMap((grouping) => contrastsOf(grouping, matcher.frame));
  const kept = isProcedure1 ? Math.ceil(LISTED_BY_PROCEDURE_1.files / contrasts.length) : LISTED.files;
  const mostOverlapsFirst = (a: Denial, b: Denial): number =>
    b.matches.length - a.matches.length ||
    (isProcedure1 ? 0 : matcher.meritOf(b.row) - matcher.meritOf(a.row));

  const reviews = contrasts.map((contrast) => {
    const counts = { ...contrast.names, denied: 0, comparable: 0, matched: 0 };
    let ranking: Denial[] = [];
    for (const { row, matches } of matcher.matchesOf(contrast)) {
      counts.denied++;
      if (matches === undefined) continue;
      counts.comparable++;
      if (matches.length === 0) continue;
      counts.matched++;
      ranking = [...ranking, { contrast, row, matches }].sort(mostOverlapsFirst).slice(0, kept);
    }
    return { counts, ranking };
  });
  const rankings = reviews.map(({ ranking }) => ranking);
  const { closest: shown } = isProcedure1 ? LISTED_BY_PROCEDURE_1 : LISTED;
  const listed = (isProcedure1 ? rankings.flat() : shortList(rankings, matcher.frame.favorable))
    .sort(mostOverlapsFirst)
    .map((denial) => ({ denial, closest: matcher.closestFirst(denial.matches).slice(0, shown) }));

  const rows = listed.flatMap(({ denial, closest }) => [denial.row, ...closest]);
  const fileOf = await describeFiles(study, qualifications, matcher, rows);
  function summaryOf(row: number): MatchedFile {
    const { denialReasons, values, ...file } = fileOf(row);
    return isProcedure1 ? file : { ...file, values };
  }
  return {
    qualifications: matcher.qualifications,
    same: qualifications.same.map(({ name }) => name),
    groups: reviews.map(({ counts }) => counts),
    files: listed.map(({ denial, closest }) => ({
      ...{ ...denial.contrast.names, ...summaryOf(denial.row) },
      ...{ matches: denial.matches.length, closest: closest.map(summaryOf) },
      ...(!isProcedure1 && {
        isBenchmark: rankings.some(([first]) => first === denial),
        denialReasons: fileOf(denial.row).denialReasons,
      }),
    })),
  };
}

/** Pairs of a denied file and an overlap, as a table whose first row is its header: the report's, or `all` of them. */
export async function* matchedPairs(
  study: Study,
  qualifications: Qualifications,
  groupings: readonly GroupingTally[],
  all: boolean,
): AsyncGenerator<(string | number)[]> {
  const columns = [...qualifications.higherBetter, ...qualifications.lowerBetter].map(({ name }) => name);
  const headerFor = (side: string): string[] => ['id', 'line', ...columns].map((name) => `${side}_${name}`);
  yield [
    'attribute',
    'group',
    'reference',
    ...headerFor('denied'),
    ...headerFor('approved'),
    'overlaps',
    'denial_reasons',
  ];
  const cellsOf = ({ id, line, values = [] }: MatchedFile): (string | number)[] => [
    id,
    line,
    ...values.slice(0, columns.length),
  ];
  const files = all
    ? everyDenial(study, qualifications, groupings)
    : (await summarizeMatches(study, qualifications, groupings)).files;
  for await (const file of files) {
    const { attribute, value, reference, matches, denialReasons = [] } = file;
    for (const other of file.closest)
      yield [
        attribute,
        value,
        reference,
        ...cellsOf(file),
        ...cellsOf(other),
        matches,
        denialReasons.join('; '),
      ];
  }
}

async function* everyDenial(
  study: Study,
  qualifications: Qualifications,
  groupings: readonly GroupingTally[],
): AsyncGenerator<Matched['files'][number]> {
  const matcher = await Matcher.load(study, qualifications);
  const fileOf = await describeFiles(study, qualifications, matcher, range(0, matcher.frame.numbers.length));
  for (const contrast of groupings.flatMap((grouping) => contrastsOf(grouping, matcher.frame))) {
    for (const { row, matches = [] } of matcher.matchesOf(contrast)) {
      const closest = matcher.closestFirst(matches).map(fileOf);
      yield { ...contrast.names, ...fileOf(row), matches: matches.length, closest };
    }
  }
}
