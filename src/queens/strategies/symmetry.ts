// Searches only for canonical solutions: the lexicographically smallest of the 8 orientations. In a canonical solution,
// the edge queen nearest to a corner is in the left half of the top row. `margin` is its column.

import type { Meter } from '../../search/meter.ts';
import { getLowestBit } from '../../util/bits.ts';
import { getCanonicalOrbitSize } from '../orientations.ts';
import type { Board, Branch, Position, QueensStrategy } from '../strategy.ts';
import { branchOnTopRow } from '../subproblems.ts';

/** Returns the squares of `row` that a canonical solution may use, given the queens in the previous rows. */
function getCanonicalSquares(n: number, row: number, columns: Uint8Array): number {
  const last = n - 1;
  if (row === 0) return (1 << Math.max(1, n >> 1)) - 1;
  const margin = columns[0];
  // With a corner queen only transposition remains, which swaps the queens of the second row and second column.
  if (margin === 0) return row > 1 && row < columns[1] ? ~2 : -1;
  const sides = row < margin || row > last - margin ? 1 | (1 << last) : 0;
  return row === last ? (-1 << margin) & (-1 >>> (31 - last + margin)) : ~sides;
}

function searchSolutions({ n, allowed }: Board, meter: Meter): void {
  const columns = new Uint8Array(n);
  const squares = new Int32Array(n);
  const sides = 1 | (1 << (n - 1));
  /** The last row in which an edge column may receive its queen. */
  let lastSideRow = n;

  /** The first two queens determine the allowed squares of all other rows. */
  function restrictSquares(firstRow: number): void {
    for (let row = firstRow; row < n; row++) squares[row] = allowed[row] & getCanonicalSquares(n, row, columns);
    lastSideRow = columns[0] > 0 ? n - 1 - columns[0] : n;
  }

  function searchRow(row: number, vertical: number, falling: number, rising: number): boolean {
    if (row === n) return meter.solution(columns);
    if (row <= 2) restrictSquares(row);
    let free = squares[row] & ~(vertical | falling | rising);
    if (row === lastSideRow && (vertical & sides) !== sides) free &= vertical & sides ? sides : 0;
    meter.visit(row);
    while (free !== 0) {
      const bit = free & -free;
      free ^= bit;
      const column = getLowestBit(bit);
      if (!meter.place(row, column, free !== 0)) return false;
      columns[row] = column;
      if (!searchRow(row + 1, vertical | bit, (falling | bit) << 1, (rising | bit) >>> 1)) return false;
      meter.undo(row);
    }
    return true;
  }
  searchRow(0, 0, 0, 0);
}

function selectBranch(position: Position): Branch {
  const { row, squares } = branchOnTopRow(position);
  return { row, squares: squares & getCanonicalSquares(position.n, row, position.columns) };
}

export const symmetry = {
  name: 'symmetry',
  summary: 'Masks, over about one eighth of the solutions, each counted for its rotations and reflections',
  search: searchSolutions,
  selectBranch,
  getSolutionWeight: getCanonicalOrbitSize,
  countOnly: true,
  sizeCountedPerMinute: 17.5,
} satisfies QueensStrategy;
