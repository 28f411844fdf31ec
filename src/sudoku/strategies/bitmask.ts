import { createStrategyFromSearch } from '../adapter.ts';
import { searchWithMasks } from '../mask-search.ts';
import type { SudokuStrategy } from '../strategy.ts';

export const bitmask: SudokuStrategy = createStrategyFromSearch(
  { name: 'bitmask', summary: 'The order of naive, with a mask for each row, column and box', isTraceable: true },
  (puzzle, meter) => searchWithMasks(puzzle, meter),
);
