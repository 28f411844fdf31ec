import type { Puzzle, SudokuStrategy } from '../../sudoku/strategy.ts';
import { TRACEABLE_STRATEGIES, traceSudoku } from '../../sudoku/trace.ts';
import type { Tracer } from '../definition.ts';

export const sudokuTracer: Tracer<SudokuStrategy, { puzzle: Puzzle; symbols: string }> = {
  strategies: TRACEABLE_STRATEGIES,
  // `list` loads the tracer too, and needs no readers.
  loadInstance: async (input: string, options) => (await import('./read-puzzle.ts')).readPuzzle(input, options),
  recordTrace: (strategy, { puzzle, symbols }, limits) => traceSudoku(strategy, puzzle, symbols, limits),
};
