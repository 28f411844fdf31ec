/** One solution, read in chunks to bound memory. Returns the 0-based columns of the rows in [`from`, `to`). */
export type SolutionReader = (from: number, to: number) => Uint32Array;

/** The 1-based columns `first`, `first` + 2, ... up to `last`. */
type ColumnSequence = [first: number, last: number];

/** The even columns followed by the odd columns are a solution, except that n mod 6 = 2 or 3 needs reordering. */
function getColumnSequences(n: number): ColumnSequence[] {
  const createSingleton = (column: number): ColumnSequence => [column, column];
  if (n % 6 === 2) return [[2, n], createSingleton(3), createSingleton(1), [7, n], createSingleton(5)];
  if (n % 6 === 3) return [[4, n], createSingleton(2), [5, n], createSingleton(1), createSingleton(3)];
  return [
    [2, n],
    [1, n],
  ];
}

/** Returns a closed-form solution. `n` must not be 2 or 3. */
export function constructSolution(n: number): SolutionReader {
  return (from, to) => {
    const columns = new Uint32Array(to - from);
    let startRow = 0;
    for (const [first, last] of getColumnSequences(n)) {
      const endRow = startRow + ((last - first) >> 1) + 1;
      const end = Math.min(to, endRow);
      for (let row = Math.max(from, startRow); row < end; row++) columns[row - from] = first - 1 + 2 * (row - startRow);
      startRow = endRow;
    }
    return columns;
  };
}
