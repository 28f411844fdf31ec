import type { Meter } from '../../search/meter.ts';
import { createStrategyFromSearch } from '../adapter.ts';
import type { Puzzle, SudokuStrategy } from '../strategy.ts';

function isValidPlacement(
  { cells, size, rowOf, columnOf, boxOf, unitCells }: Puzzle,
  cell: number,
  digit: number,
): boolean {
  const rowStart = rowOf[cell] * size;
  const column = columnOf[cell];
  const boxStart = (2 * size + boxOf[cell]) * size;
  for (let step = 0; step < size; step++) {
    if (cells[rowStart + step] === digit) return false;
    if (cells[step * size + column] === digit) return false;
    if (cells[unitCells[boxStart + step]] === digit) return false;
  }
  return true;
}

/** Returns the smallest valid digit for `cell` that is greater than `previousDigit`, or 0. */
function findNextDigit(puzzle: Puzzle, cell: number, previousDigit: number): number {
  for (let digit = previousDigit + 1; digit <= puzzle.size; digit++)
    if (isValidPlacement(puzzle, cell, digit)) return digit;
  return 0;
}

function fillCells(puzzle: Puzzle, meter: Meter, startCell: number): boolean {
  const { cells, cellCount } = puzzle;
  let cell = startCell;
  while (cell < cellCount && cells[cell] !== 0) cell++;
  if (cell === cellCount) return meter.solution(cells);
  meter.visit(cell);
  let digit = findNextDigit(puzzle, cell, 0);
  while (digit !== 0) {
    // A lookahead of one digit distinguishes a guess from a forced placement.
    const nextDigit = findNextDigit(puzzle, cell, digit);
    if (!meter.place(cell, digit, nextDigit !== 0)) return false;
    cells[cell] = digit;
    if (!fillCells(puzzle, meter, cell + 1)) return false;
    cells[cell] = 0;
    meter.undo(cell);
    digit = nextDigit;
  }
  return true;
}

export const naive: SudokuStrategy = createStrategyFromSearch(
  {
    name: 'naive',
    summary: 'The first empty cell, digits in order, scanning the row, column and box',
    isTraceable: true,
  },
  (puzzle, meter) => fillCells(puzzle, meter, 0),
);
