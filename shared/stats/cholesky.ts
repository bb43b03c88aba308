/** A column counts as dependent when the earlier ones leave no more than this share of it unexplained. */
const DEPENDENT = 1e-10;

export interface Factored {
  /** Whether each column is a combination of those before it. Solutions hold zero there. */
  readonly dependent: readonly boolean[];
  solve(vector: ArrayLike<number>): Float64Array;
}

/** Factors a symmetric, positive semi-definite matrix, of which only the lower triangle is read, row by row. */
export function cholesky(matrix: Float64Array, size: number): Factored {
  const lower = new Float64Array(size * size);
  const at = (row: number, column: number): number => lower[row * size + column] ?? 0;
  const dependent: boolean[] = [];

  for (let row = 0; row < size; row++) {
    for (let column = 0; column <= row; column++) {
      const given = matrix[row * size + column] ?? 0;
      let rest = given;
      for (let k = 0; k < column; k++) rest -= at(row, k) * at(column, k);
      if (column === row) dependent.push(!(rest > given * DEPENDENT));
      if (dependent[column] === true) continue;
      lower[row * size + column] = column === row ? Math.sqrt(rest) : rest / at(column, column);
    }
  }

  function solve(vector: ArrayLike<number>): Float64Array {
    const solution = Float64Array.from(vector);
    const settle = (row: number, rest: number): void => {
      solution[row] = dependent[row] === true ? 0 : rest / at(row, row);
    };
    for (let row = 0; row < size; row++) {
      let rest = solution[row] ?? 0;
      for (let k = 0; k < row; k++) rest -= at(row, k) * (solution[k] ?? 0);
      settle(row, rest);
    }
    for (let row = size - 1; row >= 0; row--) {
      let rest = solution[row] ?? 0;
      for (let k = row + 1; k < size; k++) rest -= at(k, row) * (solution[k] ?? 0);
      settle(row, rest);
    }
    return solution;
  }
  return { dependent, solve };
}
