import type { Meter } from '../search/meter.ts';
import { getLowestBit } from '../util/bits.ts';
import type { Puzzle } from './strategy.ts';
import { UnitMasks } from './unit-masks.ts';

/** Selects the next cell from `blanks[depth..]` and swaps it into `blanks[depth]`. */
export type CellSelector = (blanks: number[], depth: number, masks: UnitMasks) => void;

/** Backtracks with a mask for each unit. Visits blank cells in row-major order unless `selectCell` is set. */
export function searchWithMasks(puzzle: Puzzle, meter: Meter, selectCell?: CellSelector): void {
  const { cells } = puzzle;
  const masks = new UnitMasks(puzzle);
  const blanks: number[] = [];
  for (let cell = 0; cell < cells.length; cell++) if (cells[cell] === 0) blanks.push(cell);

  function fillCells(depth: number): boolean {
    if (depth === blanks.length) return meter.solution(cells);
    selectCell?.(blanks, depth, masks);
    const cell = blanks[depth];
    meter.visit(cell);
    for (let candidates = masks.getCandidates(cell); candidates !== 0; ) {
      const bit = candidates & -candidates;
      candidates ^= bit;
      const digit = getLowestBit(bit) + 1;
      if (!meter.place(cell, digit, candidates !== 0)) return false;
      cells[cell] = digit;
      masks.toggleDigit(cell, bit);
      if (!fillCells(depth + 1)) return false;
      masks.toggleDigit(cell, bit);
      meter.undo(cell);
    }
    return true;
  }
  fillCells(0);
}
