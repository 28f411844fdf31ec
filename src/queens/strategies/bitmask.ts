import type { Meter } from '../../search/meter.ts';
import { getLowestBit } from '../../util/bits.ts';
import type { Board, QueensStrategy } from '../strategy.ts';

function searchSolutions({ n, allowed }: Board, meter: Meter): void {
  const columns = new Uint8Array(n);

  /** The masks are the squares of `row` that are attacked along a column, a falling diagonal and a rising diagonal. */
  function searchRow(row: number, vertical: number, falling: number, rising: number): boolean {
    if (row === n) return meter.solution(columns);
    meter.visit(row);
    for (let free = allowed[row] & ~(vertical | falling | rising); free !== 0; ) {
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

export const bitmask = {
  name: 'bitmask',
  summary: 'The order of naive, with the attacked squares of a row in three masks',
  search: searchSolutions,
  isTraceable: true,
  sizeCountedPerMinute: 16.7,
} satisfies QueensStrategy;
