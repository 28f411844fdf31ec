/** Counts the solutions that are invariant under rotation by 360 / `rotationOrder` degrees. */
function countInvariantSolutions(n: number, rotationOrder: 2 | 4): number {
  const last = n - 1;
  // One flag per row, column, falling diagonal and rising diagonal.
  const occupiedLines = new Uint8Array(6 * n);
  const undoStack: number[] = [];

  function occupyLine(line: number): boolean {
    if (occupiedLines[line]) return false;
    occupiedLines[line] = 1;
    undoStack.push(line);
    return true;
  }

  /** Places a queen and its rotations. Returns false on a conflict. */
  function placeOrbit(firstRow: number, firstColumn: number): boolean {
    let row = firstRow;
    let column = firstColumn;
    do {
      if (
        !(
          occupyLine(n + column) &&
          occupyLine(3 * n + row - column) &&
          occupyLine(4 * n + row + column) &&
          occupyLine(row)
        )
      )
        return false;
      const previousRow = row;
      row = rotationOrder === 2 ? last - row : column;
      column = last - (rotationOrder === 2 ? column : previousRow);
    } while (row !== firstRow || column !== firstColumn);
    return true;
  }

  function countFromRow(row: number): number {
    if (row === n) return 1;
    if (occupiedLines[row]) return countFromRow(row + 1);
    const undoDepth = undoStack.length;
    let count = 0;
    for (let column = 0; column < n; column++) {
      if (placeOrbit(row, column)) count += countFromRow(row + 1);
      while (undoStack.length > undoDepth) occupiedLines[undoStack.pop() as number] = 0;
    }
    return count;
  }

  // In an invariant solution, the middle row's queen must be at the center.
  if (n % 2 === 1) placeOrbit(last / 2, last / 2);
  return countFromRow(0);
}

/** Returns the number of solutions that are distinct under rotation and reflection, by Burnside's lemma. */
export function computeFundamentalCount(n: number, total: bigint): bigint {
  // No solution is invariant under reflection, except for n = 1.
  if (n === 1) return total;
  return (total + BigInt(countInvariantSolutions(n, 2) + 2 * countInvariantSolutions(n, 4))) / 8n;
}
