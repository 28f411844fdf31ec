// Expected values for the queens tests, computed without the code under test.

/** OEIS A000170 and A002562, from n = 1. */
export const TOTALS = [1, 0, 0, 2, 10, 4, 40, 92, 352, 724, 2680, 14200, 73712, 365596, 2279184, 14772512];
export const FUNDAMENTALS = [1, 0, 0, 1, 2, 1, 6, 12, 46, 92, 341, 1787, 9233, 45752, 285053, 1846955];

export const createRange = (last) => Array.from({ length: last }, (_, index) => index + 1);

/** `columns` is 1-based. */
export function isSolution(columns) {
  const n = columns.length;
  const areLinesDistinct = (getLine) => new Set(Array.from(columns, getLine)).size === n;
  return (
    columns.every((column) => Number.isInteger(column) && column >= 1 && column <= n) &&
    areLinesDistinct((column) => column) &&
    areLinesDistinct((column, row) => column + row) &&
    areLinesDistinct((column, row) => column - row)
  );
}

/** Every solution in lexicographic order. */
export function listSolutions(n, prefix = []) {
  if (prefix.length === n) return [prefix];
  return createRange(n)
    .filter((column) =>
      prefix.every((other, row) => other !== column && Math.abs(other - column) !== prefix.length - row),
    )
    .flatMap((column) => listSolutions(n, [...prefix, column]));
}

export function listOrientations(columns) {
  const rotateBoard = (board) => createRange(board.length).map((row) => board.length - board.indexOf(row));
  const rotations = [
    columns,
    rotateBoard(columns),
    rotateBoard(rotateBoard(columns)),
    rotateBoard(rotateBoard(rotateBoard(columns))),
  ];
  return [...rotations, ...rotations.map((board) => board.toReversed())];
}

/** Returns a plugin's source. `body` runs first, and may replace the search or override `report`. */
export function createPluginSource(body = '', fields = '') {
  return `export default { problem: 'queens', ${fields} search({ n, allowed }, meter) {
    let report = (columns) => meter.solution(columns);
    ${body}
    const columns = [];
    const searchRow = (row) => {
      if (row === n) return report(columns);
      for (let column = n - 1; column >= 0; column--) {
        if (!((allowed[row] >>> column) & 1)) continue;
        let safe = true;
        for (let at = 0; at < row && safe; at++) safe = columns[at] !== column && Math.abs(columns[at] - column) !== row - at;
        if (!safe) continue;
        columns[row] = column;
        if (!meter.place(row, column, true) || !searchRow(row + 1)) return false;
      }
      return true;
    };
    searchRow(0);
  } };`;
}
