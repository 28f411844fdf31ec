// One level of trial and error: a candidate is eliminated if placing it leads singles to a contradiction.
import { BOARD, BOARD_BYTES, Board, copyBoard } from './board';
import { BOX, CellSet, COLUMN, ROW, VECTOR } from './cell-set';
import { applyNakedSingles } from './singles';

const SAVED_BOARD = memory.data(BOARD_BYTES, VECTOR);
/** By digit, the cells placed in trials without a contradiction. Their own trials would place a subset of those. */
const IRREFUTABLE = memory.data(9 * VECTOR, VECTOR);

/** Applies singles until none is left. Returns false at a contradiction. */
function propagateSingles(): bool {
  for (let hasProgress = true; hasProgress; ) {
    hasProgress = applyNakedSingles();
    let fillable = i32x4.splat(0);
    for (let digit = 0; digit < 9; digit++) {
      const candidates = Board.getCandidates(digit);
      fillable = v128.or(fillable, candidates);
      if (Board.placeDigit(digit, CellSet.getUnitSingles(candidates))) hasProgress = true;
    }
    if (!CellSet.isEmpty(v128.andnot(Board.getUnsolved(), fillable))) return false;
  }
  for (let digit = 0; digit < 9; digit++) if (!isDigitConsistent(digit)) return false;
  return true;
}

/** Whether every unit has a cell for `digit`, and none has it twice, which simultaneous placements can cause. */
function isDigitConsistent(digit: i32): bool {
  const placed = Board.getPlaced(digit);
  const cells = v128.or(placed, Board.getCandidates(digit));
  const inLines = v128.and(CellSet.getUnits(ROW, cells), CellSet.getUnits(COLUMN, cells));
  const uncovered = v128.andnot(CellSet.getAll(), v128.and(inLines, CellSet.getUnits(BOX, cells)));
  const repeatedInLines = v128.or(
    CellSet.getUnitsWithMultiple(ROW, placed),
    CellSet.getUnitsWithMultiple(COLUMN, placed),
  );
  return CellSet.isEmpty(v128.or(uncovered, v128.or(repeatedInLines, CellSet.getUnitsWithMultiple(BOX, placed))));
}

function isRefuted(digit: i32, cell: v128): bool {
  copyBoard(SAVED_BOARD, BOARD);
  Board.placeDigit(digit, cell);
  const isConsistent = propagateSingles();
  for (let other = 0; isConsistent && other < 9; other++) {
    v128.store(other * VECTOR, v128.or(v128.load(other * VECTOR, IRREFUTABLE), Board.getPlaced(other)), IRREFUTABLE);
  }
  copyBoard(BOARD, SAVED_BOARD);
  return !isConsistent;
}

/** Returns whether the board is solved. */
export function solveByTrialAndError(): bool {
  propagateSingles();
  for (let hasProgress = true; hasProgress; ) {
    hasProgress = false;
    // An elimination can make a skipped candidate refutable, but it also causes another pass.
    memory.fill(IRREFUTABLE, 0, 9 * VECTOR);
    for (let digit = 0; digit < 9; digit++) {
      while (true) {
        const untried = v128.andnot(Board.getCandidates(digit), v128.load(digit * VECTOR, IRREFUTABLE));
        if (CellSet.isEmpty(untried)) break;
        const cell = CellSet.fromCell(CellSet.getLastCell(untried));
        if (!isRefuted(digit, cell)) continue;
        Board.eliminateDigit(digit, cell);
        propagateSingles();
        hasProgress = true;
      }
    }
  }
  return Board.isSolved();
}
