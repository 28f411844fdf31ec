import { selectRows } from '../../../io/rows.ts';
import { ANSWER_GRID, type Rows } from '../../../io/types.ts';
import type { Limits } from '../../../search/limits.ts';
import { checkSolutions } from '../../../sudoku/checker.ts';
import { getGeometry } from '../../../sudoku/geometry.ts';
import { STATUS_CODE } from '../../../sudoku/status.ts';
import { solveRows } from '../solve-rows.ts';

/** Uses the supplied solutions that are valid, and solves the other rows. `codes` covers the finished rows. */
export function findSolutions(
  rows: Rows,
  limits: Limits,
  sliceEnd: number,
): { solutions: Uint8Array; codes: Uint8Array; isSuppliedValid: Uint8Array } {
  const { batch, answers } = rows;
  if (!answers) {
    const { solutions, codes } = solveRows(rows, { ...limits, sliceEnd });
    return { solutions, codes, isSuppliedValid: new Uint8Array(batch.count) };
  }
  const { cellCount } = getGeometry(batch.box);
  const isSuppliedValid = checkSolutions(batch, answers.cells);
  const unsolvedRows: number[] = [];
  for (let row = 0; row < batch.count; row++) {
    if (answers.states[row] !== ANSWER_GRID) isSuppliedValid[row] = 0;
    if (!isSuppliedValid[row]) unsolvedRows.push(row);
  }
  const codes = new Uint8Array(batch.count).fill(STATUS_CODE.solved);
  if (unsolvedRows.length === 0) return { solutions: answers.cells, codes, isSuppliedValid };
  const solutions = new Uint8Array(answers.cells);
  const solved = solveRows(selectRows(rows, unsolvedRows), { ...limits, sliceEnd });
  for (const [index, code] of solved.codes.entries()) {
    codes[unsolvedRows[index]] = code;
    solutions.set(
      solved.solutions.subarray(index * cellCount, (index + 1) * cellCount),
      unsolvedRows[index] * cellCount,
    );
  }
  return { solutions, codes: codes.subarray(0, unsolvedRows[solved.codes.length]), isSuppliedValid };
}
