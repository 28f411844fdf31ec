// A solver for timing `shrink`. It reports no solution, which is wrong for every solvable puzzle.
import type { SudokuPlugin } from 'backtrack-bench';

export default { problem: 'sudoku', search() {} } satisfies SudokuPlugin;
