import type { Meter } from '../../search/meter.ts';
import { countBits, getLowestBit } from '../../util/bits.ts';
import { getAttackMask } from '../board.ts';
import type { Board, QueensStrategy } from '../strategy.ts';

/** Returns the topmost of `openRows` with the fewest free squares. The mask of row r is `free[start + r]`. */
function findMostConstrainedRow(free: Uint32Array, start: number, openRows: number): number {
  let bestRow = 0;
  let minCount = 33;
  for (let rows = openRows; rows !== 0 && minCount > 0; rows &= rows - 1) {
    const row = getLowestBit(rows);
    const count = countBits(free[start + row] | 0);
    if (count < minCount) {
      minCount = count;
      bestRow = row;
    }
  }
  return bestRow;
}

function searchSolutions({ n, allowed }: Board, meter: Meter): void {
  const columns = new Uint8Array(n);
  // Each depth has its own copy of the masks, so backtracking needs no undo.
  const free = new Uint32Array(n * (n + 1));
  free.set(allowed);

  function searchRows(start: number, openRows: number): boolean {
    if (openRows === 0) return meter.solution(columns);
    const row = findMostConstrainedRow(free, start, openRows);
    const otherRows = openRows ^ (1 << row);
    meter.visit(row);
    for (let untried = free[start + row] | 0; untried !== 0; ) {
      const bit = untried & -untried;
      untried ^= bit;
      const column = getLowestBit(bit);
      if (!meter.place(row, column, untried !== 0)) return false;
      columns[row] = column;
      for (let rows = otherRows; rows !== 0; rows &= rows - 1) {
        const other = getLowestBit(rows);
        free[start + n + other] = free[start + other] & ~getAttackMask(bit, Math.abs(other - row));
      }
      if (!searchRows(start + n, otherRows)) return false;
      meter.undo(row);
    }
    return true;
  }
  searchRows(0, (2 ** n - 1) | 0);
}

export const mrv = {
  name: 'mrv',
  summary: 'Masks, taking the row with the fewest free squares',
  search: searchSolutions,
  selectBranch({ free, openRows }) {
    const row = findMostConstrainedRow(free, 0, openRows);
    return { row, squares: free[row] };
  },
  isTraceable: true,
  sizeCountedPerMinute: 16.4,
} satisfies QueensStrategy;
