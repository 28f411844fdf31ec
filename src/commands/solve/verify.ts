// Verifies a strategy's answers, and assigns each row its status, note and verdict.
import { selectRows, sliceRows } from '../../io/rows.ts';
import { ANSWER_GRID, ANSWER_MISSING, type Rows } from '../../io/types.ts';
import { checkSolutions } from '../../sudoku/checker.ts';
import { findConflict } from '../../sudoku/conflict.ts';
import { getGeometry } from '../../sudoku/geometry.ts';
import { NO_VERDICT, type Results, VERDICT } from '../../sudoku/results.ts';
import { computeStatuses, STATUS_CODE } from '../../sudoku/status.ts';
import type { BatchResult, SudokuTask } from './transform.ts';

export interface VerifiedResults extends Results {
  symbols: string;
  suppliedAnswers?: Rows['answers'];
  batchResult: BatchResult;
}

export function verifyResults(rows: Rows, batchResult: BatchResult, task: SudokuTask): VerifiedResults {
  const { symbols } = rows;
  const { answers, puzzleIndices } = batchResult;
  const outputRows = puzzleIndices ? selectRows(rows, puzzleIndices) : sliceRows(rows, 0, answers.done);
  const { codes, notes, valid } = computeStatuses(outputRows.batch, answers, task.limits, symbols);
  if (task.count) {
    const note = `at least ${task.limits.solutions}`;
    for (let row = 0; row < answers.done; row++) {
      if (codes[row] !== STATUS_CODE.multiple || answers.found[row] < task.limits.solutions) continue;
      notes.set(row, notes.has(row) ? `${note}; ${notes.get(row)}` : note);
    }
  }
  noteTransposedBoxes(outputRows, codes, notes);
  const verdicts = outputRows.answers && computeVerdicts(outputRows, outputRows.answers, answers.grids, valid);
  for (const [row, reason] of outputRows.unreadable) {
    codes[row] = STATUS_CODE.unreadable;
    notes.set(row, reason);
    if (verdicts) verdicts[row] = NO_VERDICT;
  }
  const { batch: puzzles, lines, kept, answers: suppliedAnswers } = outputRows;
  return { puzzles, symbols, lines, answers, codes, notes, verdicts, kept, suppliedAnswers, batchResult };
}

/** The reader checks the box's orientation only in its sample. */
function noteTransposedBoxes({ batch }: Rows, codes: Uint8Array, notes: Map<number, string>): void {
  const [rows, columns] = batch.box;
  if (rows === columns) return;
  const geometry = getGeometry([columns, rows]);
  for (let row = 0; row < codes.length; row++) {
    if (codes[row] !== STATUS_CODE.invalid || findConflict(geometry, batch.cells.subarray(row * geometry.cellCount)))
      continue;
    notes.set(row, `${notes.get(row)}; the givens fit if the box option is ${columns}x${rows}`);
  }
}

/** `valid` is the checker's result for `checkedGrids`, which is reused if the supplied answers are identical. */
function computeVerdicts(
  { batch }: Rows,
  { states, cells }: NonNullable<Rows['answers']>,
  checkedGrids: Uint8Array,
  valid: Uint8Array,
): Uint8Array {
  const verdicts =
    Buffer.compare(cells, checkedGrids.subarray(0, cells.length)) === 0 ? valid : checkSolutions(batch, cells);
  for (let row = 0; row < batch.count; row++) {
    if (states[row] === ANSWER_GRID) verdicts[row] = verdicts[row] ? VERDICT.correct : VERDICT.wrong;
    else verdicts[row] = states[row] === ANSWER_MISSING ? VERDICT.missing : VERDICT.malformed;
  }
  return verdicts;
}
