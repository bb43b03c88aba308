import type { Proportion } from './proportions.js';

/** Tables that are equally likely must count as such, whatever the rounding. */
const TIE = 1 + 1e-7;
const NEGLIGIBLE = 1e-300;

/** Fisher's exact test, two-sided. Counts that are not whole are rounded. */
export function fisherExact(first: Proportion, second: Proportion): number {
  const [size, otherSize] = [Math.round(first.trials), Math.round(second.trials)];
  const observed = Math.round(first.successes);
  const successes = observed + Math.round(second.successes);
  const mode = Math.floor(((size + 1) * (successes + 1)) / (size + otherSize + 2));
  const stepUp = (k: number): number =>
    ((size - k) * (successes - k)) / ((k + 1) * (otherSize - successes + k + 1));

  // Likelihoods relative to the mode's need no factorials, and die out within some 40 standard deviations.
  function forEachTable(visit: (k: number, likelihood: number) => void): void {
    for (let k = mode, value = 1; value > NEGLIGIBLE; value *= stepUp(k++)) visit(k, value);
    for (let k = mode - 1, value = 1 / stepUp(k); k >= 0 && value > NEGLIGIBLE; value /= stepUp(--k))
      visit(k, value);
  }

  let [limit, asExtreme, total] = [0, 0, 0];
  forEachTable((k, likelihood) => {
    total += likelihood;
    if (k === observed) limit = likelihood * TIE;
  });
  forEachTable((_, likelihood) => {
    if (likelihood <= limit) asExtreme += likelihood;
  });
  return asExtreme / total;
}
