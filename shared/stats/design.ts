/** One predictor. A category's level 0 is its base, which has no coefficient. */
export type Term =
  | { readonly type: 'number'; readonly values: ArrayLike<number> }
  | { readonly type: 'category'; readonly levels: ArrayLike<number>; readonly levelCount: number };

const widthOf = (term: Term): number => (term.type === 'number' ? 1 : term.levelCount - 1);

/**
 * A regression's matrix: an intercept in column 0, then each term's columns. A term touches one column of a row
 * at most, so a category with hundreds of levels costs no more a row than a number does.
 */
export class Design {
  readonly width: number;
  private readonly starts: number[] = [];
  /** The nonzero entries of the row last loaded, in rising order of column. */
  private readonly columns: Int32Array;
  private readonly values: Float64Array;

  constructor(
    private readonly terms: readonly Term[],
    readonly rows: number,
  ) {
    this.width = terms.reduce((start, term) => {
      this.starts.push(start);
      return start + widthOf(term);
    }, 1);
    this.columns = new Int32Array(terms.length + 1);
    this.values = new Float64Array(terms.length + 1).fill(1);
  }

  /** The position of the term that a column belongs to, or -1 for the intercept. */
  termOf(column: number): number {
    return this.starts.findLastIndex((start) => start <= column);
  }

  /** A row times the coefficients. */
  predict(row: number, coefficients: Float64Array): number {
    let sum = 0;
    for (let entry = this.load(row) - 1; entry >= 0; entry--) {
      sum += (this.values[entry] ?? 0) * (coefficients[this.columns[entry] ?? 0] ?? 0);
    }
    return sum;
  }

  /** The sum of the rows, each times its factor. */
  weightedSum(factors: Float64Array): Float64Array {
    const sums = new Float64Array(this.width);
    for (let row = 0; row < this.rows; row++) {
      for (let entry = this.load(row) - 1; entry >= 0; entry--) {
        const column = this.columns[entry] ?? 0;
        sums[column] = (sums[column] ?? 0) + (factors[row] ?? 0) * (this.values[entry] ?? 0);
      }
    }
    return sums;
  }

  /** The lower triangle of X′WX. */
  crossProducts(weights: Float64Array): Float64Array {
    const { width, columns, values } = this;
    const sums = new Float64Array(width * width);
    for (let row = 0; row < this.rows; row++) {
      for (let i = this.load(row) - 1; i >= 0; i--) {
        const start = (columns[i] ?? 0) * width;
        const factor = (weights[row] ?? 0) * (values[i] ?? 0);
        for (let j = 0; j <= i; j++) {
          const cell = start + (columns[j] ?? 0);
          sums[cell] = (sums[cell] ?? 0) + factor * (values[j] ?? 0);
        }
      }
    }
    return sums;
  }

  private load(row: number): number {
    let [count, index] = [1, 0];
    for (const term of this.terms) {
      const start = this.starts[index++] ?? 0;
      const level = term.type === 'number' ? 1 : (term.levels[row] ?? 0);
      if (level === 0) continue;
      this.columns[count] = start + level - 1;
      this.values[count++] = term.type === 'number' ? (term.values[row] ?? 0) : 1;
    }
    return count;
  }
}
