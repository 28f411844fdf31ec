import { sliceRows } from '../../io/rows.ts';
import type { Rows } from '../../io/types.ts';
import { getGeometry } from '../../sudoku/geometry.ts';
import { selectStrategy } from '../../sudoku/registry.ts';
import { computeStatuses, type Outcomes, STATUS_CODE } from '../../sudoku/status.ts';
import type { BatchLimits } from '../../sudoku/strategy.ts';

export interface SolvedRows extends Outcomes {
  /** The rows that were finished before `limits.sliceEnd`. */
  rows: Rows;
  /** A grid for each row, valid where its status has a solution. The next search overwrites it. */
  solutions: Uint8Array;
}

/** Solves `rows` with the default strategy, and verifies the solutions. */
export function solveRows(rows: Rows, limits: BatchLimits): SolvedRows {
  const answers = selectStrategy(getGeometry(rows.batch.box).size).solve(rows.batch, limits);
  const finishedRows = sliceRows(rows, 0, answers.done);
  const { codes, notes } = computeStatuses(finishedRows.batch, answers, limits, rows.symbols);
  if (codes.includes(STATUS_CODE.error)) throw new Error(notes.get(codes.indexOf(STATUS_CODE.error)));
  for (const [row, reason] of finishedRows.unreadable) {
    codes[row] = STATUS_CODE.unreadable;
    notes.set(row, reason);
  }
  return { rows: finishedRows, solutions: answers.grids, codes, notes };
}
