/** A categorical value for each row, as a whole number below `levelCount`. */
export interface Levels {
  readonly levels: ArrayLike<number>;
  readonly levelCount: number;
}

/** A level's rate is pulled toward the overall one as if by this many more rows. */
const PRIOR_ROWS = 5;

export const crossed = (first: Levels, second: Levels): Levels => ({
  levels: Int32Array.from(first.levels).map(
    (level, row) => level * second.levelCount + (second.levels[row] ?? 0),
  ),
  levelCount: first.levelCount * second.levelCount,
});

const increment = (counts: Float64Array, index: number): void => {
  counts[index] = (counts[index] ?? 0) + 1;
};

/** Both arguments hold, for each level, its count of negatives and then of positives. */
function aucOfHalf(training: Float64Array, testing: Float64Array): number {
  const total = (counts: Float64Array, label: number): number =>
    counts.reduce((sum, count, index) => (index % 2 === label ? sum + count : sum), 0);
  const prior = total(training, 1) / (total(training, 0) + total(training, 1) || 1);
  const byScore = new Map<number, [number, number]>();
  for (let at = 0; at < testing.length; at += 2) {
    if (testing[at] === 0 && testing[at + 1] === 0) continue;
    const [no, yes] = [training[at] ?? 0, training[at + 1] ?? 0];
    const score = (yes + prior * PRIOR_ROWS) / (no + yes + PRIOR_ROWS);
    const [negatives, positives] = byScore.get(score) ?? [0, 0];
    byScore.set(score, [negatives + (testing[at] ?? 0), positives + (testing[at + 1] ?? 0)]);
  }
  let [below, wins] = [0, 0];
  for (const [, [negatives, positives]] of [...byScore].sort(([a], [b]) => a - b)) {
    wins += positives * (below + negatives / 2);
    below += negatives;
  }
  const pairs = below * total(testing, 1);
  return pairs === 0 ? 0.5 : wins / pairs;
}

/**
 * How well a feature tells label 1 from label 0 on rows that it has not seen: 0.5 is chance, and 1 is perfect.
 * Each half of the rows is scored by the rates in the other. Rows with a negative label are left out.
 */
export function heldOutAuc(
  { levels, levelCount }: Levels,
  labels: ArrayLike<number>,
  halves: ArrayLike<number>,
): number {
  const [first, second] = [new Float64Array(levelCount * 2), new Float64Array(levelCount * 2)];
  for (let row = 0; row < labels.length; row++) {
    const label = labels[row] ?? -1;
    if (label >= 0) increment(halves[row] === 0 ? first : second, (levels[row] ?? 0) * 2 + label);
  }
  return (aucOfHalf(first, second) + aucOfHalf(second, first)) / 2;
}

/** The standard error of `heldOutAuc` for a useless feature, taking its two halves as wholly dependent. */
export const nullAucError = (positives: number, negatives: number): number =>
  Math.sqrt((positives + negatives + 2) / (6 * positives * negatives));

/** Cramér's V with Bergsma's correction, so that unrelated features give 0 however many levels they have. */
export function cramersV(first: Levels, second: Levels): number {
  const size = first.levels.length;
  const countsOf = ({ levels, levelCount }: Levels): Float64Array => {
    const counts = new Float64Array(levelCount);
    for (let row = 0; row < size; row++) increment(counts, levels[row] ?? 0);
    return counts;
  };
  const [rows, columns] = [countsOf(first), countsOf(second)];
  const phiSquared = countsOf(crossed(first, second)).reduce((sum, count, cell) => {
    const margins = (rows[Math.floor(cell / columns.length)] ?? 0) * (columns[cell % columns.length] ?? 0);
    return count === 0 ? sum : sum + count ** 2 / margins;
  }, -1);
  const freedom = (counts: Float64Array): number => counts.filter((count) => count > 0).length - 1;
  const [r, c] = [freedom(rows), freedom(columns)];
  const most = Math.min(r - r ** 2 / (size - 1), c - c ** 2 / (size - 1));
  return most > 0 ? Math.min(1, Math.sqrt(Math.max(0, phiSquared - (r * c) / (size - 1)) / most)) : 0;
}
