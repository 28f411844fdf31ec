import { getGeometry } from '../../sudoku/geometry.ts';
import { describeSolutionError, formatCell } from '../../sudoku/solution-error.ts';
import { formatGrid } from '../../sudoku/symbols.ts';
import type { Failure } from './failure.ts';
import { findSolutions } from './minimize.ts';

/** With more blanks than this, a solution is shorter as a grid. */
const MAX_LISTED_CELL_COUNT = 10;

/** Extends the note of `solve` with the violated constraint, or with a solution that the solver missed. */
export function describeFailure(failure: Failure, symbols: string): string {
  const { box, cells, note, hasCrashed, solutionCount, firstSolution } = failure;
  if (hasCrashed) return note;
  const geometry = getGeometry(box);
  const solutionError = firstSolution && describeSolutionError(geometry, cells, firstSolution, symbols);
  if (solutionError) return `${note}: ${solutionError}`;
  const missedSolution = findSolutions(failure).find((solution) => solution.join() !== firstSolution?.join());
  if (!missedSolution || solutionCount > 1) return note;
  const blanks = [...cells.keys()].filter((cell) => cells[cell] === 0);
  const text =
    blanks.length > 0 && blanks.length <= MAX_LISTED_CELL_COUNT
      ? blanks.map((cell) => `${formatCell(geometry, cell)}=${symbols[missedSolution[cell] - 1]}`).join(' ')
      : formatGrid(missedSolution, symbols);
  return `${note}; it missed the solution ${text}`;
}
