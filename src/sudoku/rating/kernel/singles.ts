// Techniques that place a digit without an elimination. Like every technique, each returns whether it made progress.
import { Board } from './board';
import { BOX, CellSet } from './cell-set';

/** Each of `cells` must have one candidate. */
function fillCells(cells: v128): bool {
  if (CellSet.isEmpty(cells)) return false;
  let hasProgress = false;
  for (let digit = 0; digit < 9; digit++) if (Board.placeDigit(digit, cells)) hasProgress = true;
  return hasProgress;
}

/** A unit has one blank cell. */
export function applyLastValues(): bool {
  return fillCells(CellSet.getUnitSingles(Board.getUnsolved()));
}

/** A digit has one possible cell in a box. */
export function applyHiddenSinglesInBoxes(): bool {
  let hasProgress = false;
  for (let digit = 0; digit < 9; digit++) {
    if (Board.placeDigit(digit, CellSet.getSingles(BOX, Board.getCandidates(digit)))) hasProgress = true;
  }
  return hasProgress;
}

/** A digit has one possible cell in a row or a column. */
export function applyHiddenSinglesInLines(): bool {
  let hasProgress = false;
  for (let digit = 0; digit < 9; digit++) {
    if (Board.placeDigit(digit, CellSet.getLineSingles(Board.getCandidates(digit)))) hasProgress = true;
  }
  return hasProgress;
}

/** A cell has one candidate. */
export function applyNakedSingles(): bool {
  let any = i32x4.splat(0);
  let multiple = any;
  for (let digit = 0; digit < 9; digit++) {
    multiple = v128.or(multiple, v128.and(any, Board.getCandidates(digit)));
    any = v128.or(any, Board.getCandidates(digit));
  }
  return fillCells(v128.andnot(any, multiple));
}
