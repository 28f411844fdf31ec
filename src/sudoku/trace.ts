import type { Square, Trace, TraceEvent } from '../search/trace.ts';
import { recordTarget, type TraceLimits, type TraceTarget } from '../search/trace-target.ts';
import { SUDOKU_STRATEGIES } from './registry.ts';
import { describeSolutionError } from './solution-error.ts';
import type { Puzzle, SudokuStrategy } from './strategy.ts';
import { formatGrid } from './symbols.ts';

export const TRACEABLE_STRATEGIES: readonly SudokuStrategy[] = SUDOKU_STRATEGIES.filter(
  ({ isTraceable }) => isTraceable,
);

export function traceSudoku(strategy: SudokuStrategy, puzzle: Puzzle, symbols: string, limits: TraceLimits): Trace {
  const sudoku = { box: puzzle.box, givens: [...puzzle.cells], symbols };
  const recording = recordTarget(createTraceTarget(strategy, puzzle, symbols), limits);
  return { strategy: strategy.name, size: puzzle.size, sudoku, ...recording };
}

function createTraceTarget(strategy: SudokuStrategy, puzzle: Puzzle, symbols: string): TraceTarget<TraceEvent> {
  const { cells, size, rowOf, columnOf, boxOf, unitCells } = puzzle;
  // A search need not clear a cell when it backtracks, so the trace maintains its own grid.
  const grid = [...cells];
  const getSquare = (cell: number): Square => ({ row: rowOf[cell] + 1, column: columnOf[cell] + 1 });
  return {
    minValue: 1,
    maxValue: size,
    slotCount: cells.length,
    runSearch: (meter) => strategy.search?.({ ...puzzle, cells: cells.slice() }, meter),
    areConflicting: (first, second) =>
      first.value === second.value &&
      [rowOf, columnOf, boxOf].some((unitOf) => unitOf[first.slot] === unitOf[second.slot]),
    describeSolutionError: (digits) => describeSolutionError(puzzle, cells, digits, symbols),
    createPlaceEvent(cell, digit) {
      grid[cell] = digit;
      return { event: 'place', ...getSquare(cell), digit };
    },
    createRejectEvent(cell, digit) {
      const units = [
        ['row', rowOf[cell]],
        ['column', size + columnOf[cell]],
        ['box', 2 * size + boxOf[cell]],
      ] as const;
      for (const [reason, unit] of units) {
        const conflictingCell = unitCells.subarray(unit * size, (unit + 1) * size).find((peer) => grid[peer] === digit);
        if (conflictingCell !== undefined)
          return { event: 'reject', ...getSquare(cell), digit, reason, by: getSquare(conflictingCell) };
      }
      return undefined;
    },
    createUndoEvent(cell) {
      const digit = grid[cell];
      grid[cell] = 0;
      return { event: 'undo', ...getSquare(cell), digit };
    },
    createSolutionEvent: (digits) => ({ event: 'solution', solution: formatGrid(digits, symbols) }),
  };
}
