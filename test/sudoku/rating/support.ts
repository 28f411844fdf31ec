import { LEVELS } from '../../../src/sudoku/rating/levels.ts';
import { getRatingKernel } from '../../../src/sudoku/rating/rater.ts';

export const { kernel, grid } = getRatingKernel();
export const MAX_LEVEL = LEVELS.length - 1;

export function loadPuzzle(cells) {
  grid.set(cells);
  kernel.loadBoard(kernel.getGridAddress());
}
