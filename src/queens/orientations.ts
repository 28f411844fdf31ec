const ORIENTATION_COUNT = 8;
const [MIRROR, FLIP, TRANSPOSE] = [1, 2, 4];
const rowOfColumn = new Uint8Array(32);

/**
 * If `columns` is the lexicographically smallest of its rotations and reflections, returns the number of distinct
 * boards among them: 8, 4, 2 or 1. Otherwise returns 0.
 */
export function getCanonicalOrbitSize(columns: ArrayLike<number>): number {
  const last = columns.length - 1;
  for (let row = 0; row <= last; row++) rowOfColumn[columns[row]] = row;
  let stabilizerSize = 1;
  for (let orientation = 1; orientation < ORIENTATION_COUNT; orientation++) {
    const source = orientation & TRANSPOSE ? rowOfColumn : columns;
    let difference = 0;
    for (let row = 0; row <= last && difference === 0; row++) {
      const column = source[orientation & FLIP ? last - row : row];
      difference = (orientation & MIRROR ? last - column : column) - columns[row];
    }
    if (difference < 0) return 0;
    if (difference === 0) stabilizerSize++;
  }
  return ORIENTATION_COUNT / stabilizerSize;
}
